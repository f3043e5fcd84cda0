//! A server under any messages from three clients.

use tilefall_rules::{Millis, Replay};

use super::servers::Servers;
use super::socket::{ClientSocket, FromServer};

const CLIENTS: usize = 3;
/// The last client speaks version 1.
const V1_CLIENT: usize = 2;
const START: Millis = Millis(1_800_000_000_000);

struct Client {
    number: usize,
    socket: Option<ClientSocket>,
    messages_sent: u64,
}

impl Client {
    /// Clients 0 and 1 make their own tokens, so each is the same player after a drop.
    fn connect(number: usize, servers: &mut Servers) -> Self {
        let url = if number == V1_CLIENT {
            "/api/v1/ws"
        } else {
            "/api/v2/ws"
        };
        let mut client = Self {
            number,
            socket: servers.connect(0, url),
            messages_sent: 0,
        };
        if number == V1_CLIENT {
            client.send_text(r#"{"version": 1}"#);
            client.send(r#"{"register": "Cy"}"#);
        } else {
            let token = number.to_string().repeat(32);
            client.send(&format!(
                r#"{{"type": "register", "name": "p{number}", "token": "{token}"}}"#
            ));
        }
        client
    }

    fn send_text(&self, text: &str) {
        if let Some(socket) = &self.socket {
            socket.send(text);
        }
    }

    fn send(&mut self, message: &str) {
        if self.number == V1_CLIENT {
            self.send_text(&format!("[{}, 0, {message}]", self.messages_sent));
            self.messages_sent += 1;
        } else {
            self.send_text(message);
        }
    }

    /// Reads all that has come, and notes the code of any room and the id of any game in it.
    fn read(&mut self, names: &mut Names) {
        while let Some(FromServer::Text(text)) = self.socket.as_mut().and_then(ClientSocket::read) {
            let message: serde_json::Value =
                serde_json::from_str(&text).expect("the server sends JSON");
            if let Some(code) = message["room"]["code"].as_str() {
                names.room = code.into();
            }
            if let Some(id) = message["game_id"].as_str() {
                names.game = id.into();
            }
        }
    }
}

#[derive(Default)]
struct Names {
    room: String,
    game: String,
}

/// Runs a script against a server. Each line is a client's digit and then a message, a number of
/// milliseconds to wait, `!` to connect again, or `~` to restart the server. `$` stands for the last
/// room's code, and `@` for the last game's id.
///
/// # Panics
/// If a game is stored that does not verify, or the server has a fault.
pub fn fuzz_server(script: &str) {
    let mut servers = Servers::start(1, 0, START, "--drain-seconds 1");
    let mut clients: [Client; CLIENTS] =
        std::array::from_fn(|number| Client::connect(number, &mut servers));
    let mut names = Names::default();
    for line in script.lines() {
        let Some((digit, step)) = line.split_at_checked(1) else {
            continue;
        };
        let client = &mut clients[usize::from(digit.as_bytes()[0]) % CLIENTS];
        if let Ok(millis) = step.parse::<u16>() {
            servers.run_for(Millis(millis.into()));
        } else if step == "!" {
            *client = Client::connect(client.number, &mut servers);
        } else if step == "~" {
            servers.terminate(0);
            servers.run_for(Millis(5000));
            servers.restart(0);
        } else {
            client.send(&step.replace('$', &names.room).replace('@', &names.game));
        }
        servers.run_for(Millis(1));
        for client in &mut clients {
            client.read(&mut names);
        }
    }
    for body in servers.query("SELECT body FROM replays") {
        let stored = Replay::from_json(&body).expect("a stored game opens");
        stored.verify().expect("a stored game passes");
    }
}
