//! Matches on a server, over connections that lag, repeat themselves and drop.

use std::time::{Duration, Instant};

use tilefall_bots::{Chance, Level, Question};
use tilefall_referee::online::{Received, ToClient, ToServer};
use tilefall_referee::{GameStart, Reply, Request, Verdict};
use tilefall_rules::{Game, GameKind, Handling, Input, Millis, Replay};

use crate::host::{Client, Host};
use crate::pty::Pty;
use crate::verified;

fn room(host: &Host, games: [GameKind; 2], seed: u64) -> [Client; 2] {
    let [mut first, mut second] =
        [0, 1].map(|n| host.client(&host.register(&format!("{seed}.{n}"))));
    first.send(ToServer::Open {
        listed: false,
        seed: Some(seed.to_string()),
    });
    let code = first.until(|message| {
        if let ToClient::Room(room, _) = message {
            Some(room.code)
        } else {
            None
        }
    });
    first.send(ToServer::Ready(games[0], Handling::default()));
    second
        .send(ToServer::Join(code.to_lowercase()))
        .send(ToServer::Ready(games[1], Handling::default()));
    [first, second]
}

/// A bot behind a bad connection, with its own copy of its game and its own list of its inputs.
struct Side {
    client: Client,
    replay: Replay,
    game: Box<dyn Game>,
    verdict: Option<Verdict>,
    id: Option<String>,
}

impl Side {
    fn input(&mut self, at: Millis, input: Input) {
        self.game.advance(at, &mut |_, _| {});
        self.replay.push(at, input);
        self.game.input(input, &mut |_, _| {}).unwrap();
        self.client
            .link
            .send(ToServer::Game(Request::Input(at, input)));
    }

    /// Sends what has piled up, some of it twice, and takes in all that the server has said.
    fn exchange(&mut self, at: Millis, host: &Host, chance: &mut Chance) {
        if chance.below(4) == 0 {
            let texts = self.client.link.take_texts();
            texts
                .into_iter()
                .take(chance.below(5))
                .for_each(|text| self.client.socket.send(text.into()).unwrap());
            self.client.socket = host.socket();
            assert!(matches!(self.client.greet(), Received::Resumed));
        }
        self.client.link.send(ToServer::Game(Request::Tick(at)));
        self.client.link.send(ToServer::Ping);
        for text in self.client.link.take_texts() {
            (0..=chance.below(2))
                .for_each(|_| self.client.socket.send(text.clone().into()).unwrap());
        }
        loop {
            match self.client.until(Some) {
                ToClient::Pong(_) => break,
                ToClient::Game(Reply::Incoming(attack)) => self.input(at, attack),
                ToClient::Game(Reply::Decided(verdict)) => self.verdict = Some(verdict),
                ToClient::Counted(id) => self.id = Some(id),
                ToClient::Error(why) => panic!("{why}"),
                _ => {}
            }
        }
    }
}

#[test]
fn a_match_over_bad_connections_is_stored_as_both_played_it() {
    use GameKind::{Blocks, Chains};

    let host = Host::start("--message-rate 100000 --request-rate 100000");
    for (seed, games) in (1..).zip([[Blocks, Blocks], [Blocks, Chains], [Chains, Blocks]]) {
        let mut sides = room(&host, games, seed).map(|mut client| {
            let GameStart::Copy(replay) = client.dealt() else {
                panic!()
            };
            Side {
                client,
                game: replay.setup().start(),
                replay: *replay,
                verdict: None,
                id: None,
            }
        });
        let (start, mut chance) = (Instant::now(), Chance(seed));
        while sides.iter().any(|side| side.id.is_none()) {
            std::thread::sleep(Duration::from_millis(10));
            // The second player lags by two seconds.
            let seat = chance.below(2);
            let (side, at) = (
                &mut sides[seat],
                Millis(start.elapsed().as_millis() as u64) - Millis(2000 * seat as u64),
            );
            side.game.advance(at, &mut |_, _| {});
            let (rules, visible) = (side.replay.setup().rules().clone(), side.game.visible());
            let level = if games[seat] == Blocks && seat == 0 {
                Level::Hard
            } else {
                Level::Normal
            };
            let lines = Question::new(&rules, &visible, level)
                .answer()
                .unwrap_or_default();
            let route = lines
                .first()
                .and_then(|line| line.moves[0].inputs(&rules, &visible));
            route
                .into_iter()
                .flatten()
                .for_each(|input| side.input(at, input));
            if chance.below(3) == 0 {
                side.exchange(at, &host, &mut chance);
            }
        }
        let stored = host
            .get(&format!("replays/{}", sides[0].id.as_ref().unwrap()))
            .1;
        let stored = Replay::from_json(&stored.to_string()).unwrap();
        let winner = stored.verify().unwrap().winner().unwrap();
        assert_eq!(
            [sides[winner].verdict, sides[1 - winner].verdict],
            [Some(Verdict::Won), Some(Verdict::Lost)]
        );
        for (side, kept) in sides.iter().zip([&stored, stored.opponent().unwrap()]) {
            assert!(side.replay.inputs().starts_with(kept.inputs()) && !kept.inputs().is_empty());
        }
        assert!(stored.to_json().contains("attack:"));
    }
}

#[test]
fn whoever_leaves_a_match_loses_it() {
    let host = Host::start("");
    let [mut first, mut second] = room(&host, [GameKind::Chains; 2], 9);
    first.dealt();
    second.dealt();
    first.input(10, "hard").send(ToServer::Leave);
    let verdict = second.until(|message| {
        if let ToClient::Game(Reply::Decided(own)) = message {
            Some(own)
        } else {
            None
        }
    });
    assert_eq!(verdict, Verdict::Won);
}

#[test]
fn a_ranked_game_in_the_terminal_counts_and_is_saved_here_even_if_the_server_goes() {
    let (host, home) = (Host::start(""), tempfile::tempdir().unwrap());
    let mut pty = Pty::start(home.path(), &format!("join {} --name Ana", host.address));
    pty.sees("Online · Ana")
        .send("\r")
        .sees("No results yet")
        .send("\x1b[B\r")
        .sees("NEXT");
    pty.send(&" ".repeat(20))
        .sees("verified and stored")
        .send("\x1b")
        .sees("1. Ana")
        .send("\x03")
        .ends();
    let entry = host.get("leaderboards/blocks/marathon").1["entries"][0].take();
    assert_eq!(entry["score"], verified(home.path())["score"]);

    std::fs::remove_dir_all(home.path().join("replays")).unwrap();
    let mut pty = Pty::start(home.path(), &format!("join {}", host.address));
    pty.sees("Online · Ana")
        .send("\r")
        .sees("1. Ana")
        .send("\x1b[B\r")
        .sees("NEXT")
        .send(" ");
    let _host = host.restart();
    pty.sees("goes on here").send(" \x03").ends();
    assert_eq!(verified(home.path())["pieces"], 2);
}
