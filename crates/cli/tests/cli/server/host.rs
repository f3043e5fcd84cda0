//! A real server on loopback, and its HTTP interface.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::net::TcpStream;
use std::process::{Command, Stdio};
use std::time::Duration;

use serde_json::{Value, json};
use tilefall_rules::Replay;
use tungstenite::WebSocket;

use super::services;
use crate::desktop::Process;
use crate::{BINARY, Output, assert_contains, run};

/// Only a failing test ever waits this long.
const READ_TIMEOUT: Duration = Duration::from_secs(60);

#[derive(Debug)]
pub(crate) struct Response {
    pub(crate) status: u16,
    pub(crate) head: String,
    pub(crate) body: String,
}

impl Response {
    /// Reads a response from a connection that the server then closes.
    fn read(mut stream: TcpStream) -> Self {
        let mut bytes = Vec::new();
        stream.read_to_end(&mut bytes).unwrap();
        let text = String::from_utf8_lossy(&bytes);
        let (head, body) = text.split_once("\r\n\r\n").unwrap();
        Self {
            status: head.split(' ').nth(1).unwrap().parse().unwrap(),
            head: head.to_lowercase(),
            body: body.into(),
        }
    }

    /// The body of a response that must have this status.
    #[track_caller]
    pub(crate) fn json(&self, status: u16) -> Value {
        assert_eq!(self.status, status, "{}", self.body);
        serde_json::from_str(&self.body).unwrap()
    }

    #[track_caller]
    pub(crate) fn assert_error(&self, status: u16, cause: &str) {
        assert_contains(self.json(status)["error"].as_str().unwrap(), cause);
    }
}

pub(crate) struct Host {
    pub(crate) address: String,
    pub(crate) database: String,
    pub(crate) process: Process,
    pub(crate) home: tempfile::TempDir,
}

impl Host {
    pub(crate) fn start(flags: &str) -> Self {
        let home = tempfile::tempdir().unwrap();
        Self::start_in(home, &format!("--listen 127.0.0.1:0 {flags}"))
    }

    /// It serves any `server.db` in the folder, or on PostgreSQL a copy of that.
    pub(crate) fn start_in(home: tempfile::TempDir, flags: &str) -> Self {
        let file = home.path().join("server.db");
        let mut database = format!("sqlite:{}", file.display());
        if std::env::var("TILEFALL_STORE").is_ok_and(|store| store == "postgres") {
            database = services::new_postgres_database();
            if file.exists() {
                run(home.path(), &["admin", "copy", "--to", &database]).succeeded();
            }
        }
        Self::start_on(database, home, flags)
    }

    pub(crate) fn start_on(database: String, home: tempfile::TempDir, flags: &str) -> Self {
        let mut process = Process::spawn(
            Command::new(BINARY)
                .args(["serve", "--database", &database])
                .args(flags.split_whitespace())
                .env("TILEFALL_HOME", home.path())
                .env_remove("RUST_LOG")
                .stdout(Stdio::piped())
                .stderr(File::create(home.path().join("log")).unwrap()),
        );
        let line = process.first_line();
        Self {
            address: line.strip_prefix("listening on http://").unwrap().into(),
            database,
            process,
            home,
        }
    }

    pub(crate) fn restart(mut self) -> Self {
        assert!(self.process.end());
        Self::start_on(
            self.database,
            self.home,
            &format!("--listen {}", self.address),
        )
    }

    pub(crate) fn log(&self) -> String {
        fs::read_to_string(self.home.path().join("log")).unwrap()
    }

    pub(crate) fn admin(&self, arguments: &[&str]) -> Output {
        run(
            self.home.path(),
            &[&["admin", "--database", &self.database], arguments].concat(),
        )
    }

    /// The first column of a query's rows, which must be text.
    pub(crate) fn query(&self, sql: &str) -> Vec<String> {
        services::query(&self.database, sql)
    }

    pub(crate) fn connect(&self) -> TcpStream {
        let stream = TcpStream::connect(&self.address).unwrap();
        stream.set_read_timeout(Some(READ_TIMEOUT)).unwrap();
        stream.set_nodelay(true).unwrap();
        stream
    }

    /// Makes a request. `line` is a method and a path.
    pub(crate) fn http(&self, line: &str, headers: &[&str], body: &str) -> Response {
        let mut request = format!("{line} HTTP/1.1\r\nHost: x\r\nConnection: close\r\n");
        for header in headers {
            request += &format!("{header}\r\n");
        }
        request += &format!("Content-Length: {}\r\n\r\n{body}", body.len());
        let mut stream = self.connect();
        stream.write_all(request.as_bytes()).unwrap();
        Response::read(stream)
    }

    pub(crate) fn get(&self, path: &str) -> Response {
        self.http(&format!("GET {path}"), &[], "")
    }

    /// The first page of a leaderboard, which is named as in `blocks/sprint`.
    #[track_caller]
    pub(crate) fn entries(&self, leaderboard: &str) -> Vec<Value> {
        let page = self
            .get(&format!("/api/v1/leaderboards/{leaderboard}"))
            .json(200);
        page["entries"].as_array().unwrap().clone()
    }

    #[track_caller]
    pub(crate) fn replay(&self, id: &str) -> Replay {
        let response = self.get(&format!("/api/v1/replays/{id}"));
        assert_eq!(response.status, 200, "{}", response.body);
        Replay::from_json(&response.body).unwrap()
    }

    pub(crate) fn try_register(&self, name: &str) -> Response {
        self.http(
            "POST /api/v1/players",
            &[],
            &json!({"name": name}).to_string(),
        )
    }

    /// Makes a player, and returns their token.
    #[track_caller]
    pub(crate) fn register(&self, name: &str) -> String {
        let created = self.try_register(name).json(201);
        created["token"].as_str().unwrap().into()
    }

    pub(crate) fn upload(&self, token: &str, replay: &str) -> Response {
        let authorization = format!("Authorization: Bearer {token}");
        self.http("POST /api/v1/replays", &[&authorization], replay)
    }

    pub(crate) fn socket(&self, version: u8) -> WebSocket<TcpStream> {
        let url = format!("ws://{}/api/v{version}/ws", self.address);
        let (socket, _) = tungstenite::client(url, self.connect()).unwrap();
        socket
    }
}
