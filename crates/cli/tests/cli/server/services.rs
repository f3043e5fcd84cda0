//! The PostgreSQL and NATS servers that `.ci/with-services` has started, and a way to cut them off.

use std::io;
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex};
use std::thread;

use sqlx::{AnyConnection, AssertSqlSafe, Connection};
use tokio::runtime::{Builder, Runtime};

fn url_in(variable: &str) -> String {
    std::env::var(variable)
        .unwrap_or_else(|_| panic!("{variable} is not set: run this under .ci/with-services"))
}

pub(crate) fn nats() -> String {
    url_in("TILEFALL_NATS")
}

/// Makes an empty database, and returns its URL.
pub(crate) fn new_postgres_database() -> String {
    static MADE: AtomicU32 = AtomicU32::new(0);
    let server = url_in("TILEFALL_POSTGRES");
    let name = format!(
        "test_{}_{}",
        std::process::id(),
        MADE.fetch_add(1, Ordering::Relaxed)
    );
    query(
        &format!("{server}/postgres"),
        &format!("CREATE DATABASE {name}"),
    );
    format!("{server}/{name}")
}

/// A test's own connection to a database.
pub(crate) struct Database {
    connection: AnyConnection,
    runtime: Runtime,
}

impl Database {
    pub(crate) fn open(url: &str) -> Self {
        sqlx::any::install_default_drivers();
        let runtime = Builder::new_current_thread().enable_all().build().unwrap();
        let connection = runtime.block_on(AnyConnection::connect(url)).unwrap();
        Self {
            connection,
            runtime,
        }
    }

    pub(crate) fn query(&mut self, sql: &str) -> Vec<String> {
        let rows = sqlx::query_scalar(AssertSqlSafe(sql)).fetch_all(&mut self.connection);
        self.runtime.block_on(rows).unwrap()
    }

    pub(crate) fn close(self) {
        self.runtime.block_on(self.connection.close()).unwrap();
    }
}

pub(crate) fn query(url: &str, sql: &str) -> Vec<String> {
    let mut database = Database::open(url);
    let rows = database.query(sql);
    database.close();
    rows
}

/// Forwards connections to a service, until it is cut.
pub(crate) struct Cable {
    /// The service's URL, through the cable.
    pub(crate) url: String,
    /// The open connections. There is no list while it is cut.
    streams: Arc<Mutex<Option<Vec<TcpStream>>>>,
}

fn forward(mut from: TcpStream, mut to: TcpStream) {
    thread::spawn(move || {
        // Either side may end at any time, and then the other is ended too.
        let _ = io::copy(&mut from, &mut to);
        let _ = to.shutdown(Shutdown::Both);
    });
}

impl Cable {
    pub(crate) fn to(url: &str) -> Self {
        let from_address = &url[url.find("127.0.0.1").unwrap()..];
        let address = from_address.split('/').next().unwrap().to_owned();
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let cable = Self {
            url: url.replace(&address, &listener.local_addr().unwrap().to_string()),
            streams: Arc::new(Mutex::new(Some(Vec::new()))),
        };
        let streams = cable.streams.clone();
        thread::spawn(move || {
            for near in listener.incoming().flatten() {
                if let Some(open) = &mut *streams.lock().unwrap() {
                    let far = TcpStream::connect(&address).unwrap();
                    near.set_nodelay(true).unwrap();
                    far.set_nodelay(true).unwrap();
                    open.push(near.try_clone().unwrap());
                    forward(near.try_clone().unwrap(), far.try_clone().unwrap());
                    forward(far, near);
                }
            }
        });
        cable
    }

    pub(crate) fn cut(&self) {
        for stream in self.streams.lock().unwrap().take().unwrap() {
            // It fails only for a connection that has ended already.
            let _ = stream.shutdown(Shutdown::Both);
        }
    }

    pub(crate) fn mend(&self) {
        *self.streams.lock().unwrap() = Some(Vec::new());
    }
}
