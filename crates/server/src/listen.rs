//! Starts the server, accepts its connections, and stops it cleanly.

use std::io::{self, IsTerminal, Write};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::Context;
use axum::Router;
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{Semaphore, mpsc};
use tower::ServiceExt;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

use crate::database::{Database, IfMissing};
use crate::guards::{ConnectionCounter, Guards, Peer};
use crate::hub::Hub;
use crate::signals::stop_signal;
use crate::writer::DatabaseWriter;
use crate::{Limits, Server, http};

const HEADER_TIMEOUT: Duration = Duration::from_secs(10);
const HTTP_BUFFER_BYTES: usize = 64 << 10;
/// A connection is closed after this long, unless it has become a WebSocket.
const HTTP_LIFETIME: Duration = Duration::from_secs(300);
const SWEEP_INTERVAL: Duration = Duration::from_millis(500);
/// `accept` fails when the process is out of files, and trying again at once would only spin.
const ACCEPT_RETRY_DELAY: Duration = Duration::from_millis(500);
/// This many connections past the limit are told why they are refused. Any more are only closed.
const EXPLAINED_REFUSALS: usize = 64;

/// Serves until it is interrupted or terminated.
#[tokio::main]
pub async fn serve(address: &str, database_url: &str, limits: Limits) -> anyhow::Result<()> {
    start_logging()?;
    #[cfg(unix)]
    raise_open_file_limit();
    let listener = TcpListener::bind(address)
        .await
        .with_context(|| format!("cannot listen on {address}"))?;
    let database = Database::open(database_url, IfMissing::Create)
        .await
        .with_context(|| format!("cannot open the database {database_url}"))?;
    let daily_secret = database.site().await?.secret;

    let (jobs, job_queue) = mpsc::unbounded_channel();
    let server = Arc::new(Server {
        hub: Mutex::new(Hub::new(limits.clone(), jobs, daily_secret)),
        uploads: Arc::new(Semaphore::new(limits.max_uploads.into())),
        verifier: Arc::new(Semaphore::new(1)),
        guards: Guards::default(),
        database,
        limits,
    });
    let writer = tokio::spawn(DatabaseWriter::new(server.clone(), job_queue).run());
    let stop = stop_signal()?;

    let bound_address = listener.local_addr()?;
    // The server runs on even if whoever started it has closed its standard output.
    let _ = writeln!(io::stdout(), "listening on http://{bound_address}");
    tokio::select! {
        () = stop => tracing::info!("stopping"),
        () = accept_forever(&server, listener) => {}
        () = sweep_forever(&server) => {}
    }
    server.hub().shut_down();
    writer.await?;
    server.database.close().await;
    Ok(())
}

fn start_logging() -> anyhow::Result<()> {
    let filter: Targets = match std::env::var("RUST_LOG") {
        Ok(setting) if !setting.is_empty() => setting.parse().context("RUST_LOG")?,
        _ => Targets::new().with_default(tracing::Level::INFO),
    };
    let lines = tracing_subscriber::fmt::layer()
        .with_writer(io::stderr)
        .with_ansi(io::stderr().is_terminal())
        .log_internal_errors(false);
    tracing_subscriber::registry()
        .with(lines)
        .with(filter)
        .init();
    Ok(())
}

/// Each connection is an open file, and the usual soft limit is only 1024.
#[cfg(unix)]
fn raise_open_file_limit() {
    use rustix::process::{Resource, getrlimit, setrlimit};
    let mut limit = getrlimit(Resource::Nofile);
    limit.current = limit.maximum;
    if let Err(error) = setrlimit(Resource::Nofile, limit) {
        tracing::debug!(%error, "cannot raise the limit of open files");
    }
}

async fn sweep_forever(server: &Server) {
    loop {
        tokio::time::sleep(SWEEP_INTERVAL).await;
        server.hub().sweep();
        server.guards.sweep();
    }
}

async fn accept_forever(server: &Arc<Server>, listener: TcpListener) {
    let router = http::router(server.clone());
    let limit = server.limits.max_connections as usize;
    let connections = ConnectionCounter::default();
    loop {
        let (stream, address) = match listener.accept().await {
            Ok(accepted) => accepted,
            Err(error) => {
                tracing::warn!(%error, "cannot accept");
                tokio::time::sleep(ACCEPT_RETRY_DELAY).await;
                continue;
            }
        };
        let already_open = connections.count();
        if already_open >= limit + EXPLAINED_REFUSALS {
            continue;
        }
        let peer = Peer {
            address: address.ip(),
            is_over_limit: already_open >= limit,
            _counted: Arc::new(connections.add()),
        };
        spawn_connection(stream, peer, router.clone());
    }
}

fn spawn_connection(stream: TcpStream, peer: Peer, router: Router) {
    if let Err(error) = stream.set_nodelay(true) {
        tracing::debug!(%error, "cannot set TCP_NODELAY");
    }
    let keep_alive = !peer.is_over_limit;
    let service = service_fn(move |mut request: hyper::Request<Incoming>| {
        request.extensions_mut().insert(peer.clone());
        router.clone().oneshot(request)
    });
    let connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(HEADER_TIMEOUT)
        .max_buf_size(HTTP_BUFFER_BYTES)
        .keep_alive(keep_alive)
        .serve_connection(TokioIo::new(stream), service)
        .with_upgrades();
    tokio::spawn(tokio::time::timeout(HTTP_LIFETIME, connection));
}
