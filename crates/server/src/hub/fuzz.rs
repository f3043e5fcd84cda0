//! The hub under any messages from three clients, with no socket and no database.

use std::time::Duration;

use clap::{Args, FromArgMatches};
use tilefall_referee::online::Hello;
use tilefall_rules::Replay;
use tokio::sync::mpsc::{channel, unbounded_channel};

use super::Hub;
use crate::Limits;
use crate::accounts::Player;
use crate::clerk::Job;

/// Each line is a client's digit and then a message, a number of milliseconds to wait, or `!` to
/// drop and resume. `$` stands for a room's code.
///
/// # Panics
/// If a game is stored that does not verify, or the hub has a fault.
pub fn converse(text: &str) {
    let defaults = Limits::augment_args(clap::Command::new("")).get_matches_from([""]);
    let (jobs, mut queue) = unbounded_channel();
    let mut hub = Hub::new(
        Limits::from_arg_matches(&defaults).expect("defaults"),
        jobs,
        "secret".into(),
    );
    let connect = |hub: &mut Hub, name: usize, resume| {
        let (outlet, mail) = channel(256);
        let id = hub
            .greet(&Hello { version: 1, resume }, outlet)
            .expect("there is room");
        hub.sign_in(
            id,
            Player {
                id: name.min(1).to_string(),
                name: name.to_string(),
            },
        );
        (id, 0, Some(mail))
    };
    let mut clients = [0, 1, 2].map(|name| connect(&mut hub, name, None));
    for (who, said) in text.lines().filter_map(|line| line.split_at_checked(1)) {
        let name = usize::from(who.as_bytes()[0] % 3);
        let (id, sent, mail) = &mut clients[name];
        let said = said.replace('$', hub.rooms.keys().next().map_or("", |code| code));
        if let Ok(wait) = said.parse::<u16>() {
            hub.started = hub
                .started
                .checked_sub(Duration::from_millis(wait.into()))
                .unwrap_or(hub.started);
            hub.sweep();
        } else if said == "!" {
            mail.take();
            hub.hang_up(*id, false);
            let again = connect(&mut hub, name, Some((format!("{id:x}"), 0)));
            clients[name] = (again.0, if again.0 == *id { *sent } else { 0 }, again.2);
        } else if let Ok(message) = serde_json::from_str(&said) {
            *sent += 1;
            if let Ok(Some(message)) = hub.receive(*id, (*sent - 1, 0, message)) {
                let _ = hub.lobby(*id, message);
            }
        }
        while let Ok(job) = queue.try_recv() {
            match job {
                Job::Begin(entrant) => hub.begin(entrant, Ok(None)),
                Job::Keep(stored, _) => drop(
                    Replay::from_json(&stored.body)
                        .and_then(|own| own.verify())
                        .expect("a stored game passes"),
                ),
                Job::Wait(..) | Job::Stop => {}
            }
        }
    }
    hub.close();
}
