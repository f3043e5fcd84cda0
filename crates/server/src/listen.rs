//! Starts the server, accepts its connections, and stops it cleanly.

use std::io::{self, IsTerminal, Write};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::Context;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::net::TcpListener;
use tokio::sync::{Semaphore, mpsc};
use tower::ServiceExt;

use crate::database::Database;
use crate::http::{self, Peer};
use crate::hub::Hub;
use crate::{Limits, Server, clerk};

/// A connection that is not a WebSocket has this long for its headers, and this long in all.
const HEADER_TIME: Duration = Duration::from_secs(10);
const LIFETIME: Duration = Duration::from_secs(300);
const SWEEP: Duration = Duration::from_millis(500);
/// Connections past the limit that are still told so. Any more are only closed.
const TURNED_AWAY: usize = 64;

/// Serves until it is interrupted or terminated.
#[tokio::main]
pub async fn serve(address: &str, url: &str, limits: Limits) -> anyhow::Result<()> {
    let level = std::env::var("RUST_LOG")
        .ok()
        .and_then(|level| level.parse().ok());
    let logs = tracing_subscriber::fmt()
        .with_writer(io::stderr)
        .with_ansi(io::stderr().is_terminal());
    logs.log_internal_errors(false)
        .with_max_level(level.unwrap_or(tracing::Level::INFO))
        .init();
    allow_many_files();
    let listener = TcpListener::bind(address)
        .await
        .with_context(|| format!("cannot listen on {address}"))?;
    let database = Database::open(url, true)
        .await
        .with_context(|| format!("cannot open the database {url}"))?;
    let (jobs, queue) = mpsc::unbounded_channel();
    let server = Arc::new(Server {
        hub: Mutex::new(Hub::new(limits.clone(), jobs, database.site().await?.0)),
        uploads: Semaphore::new(limits.max_uploads.into()).into(),
        verifier: Semaphore::new(1).into(),
        guards: Default::default(),
        database,
        limits,
    });
    let (clerk, stop) = (
        tokio::spawn(clerk::work(server.clone(), queue)),
        stop_signal()?,
    );
    // Whoever started us may not be reading.
    let _ = writeln!(
        io::stdout(),
        "listening on http://{}",
        listener.local_addr()?
    );
    tokio::select! {
        () = stop => tracing::info!("stopping"),
        () = accept(&server, listener) => {}
        () = sweep(&server) => {}
    }
    server.hub().close();
    clerk.await?;
    server.database.close().await;
    Ok(())
}

/// Each connection is a file, and the usual allowance is a thousand.
fn allow_many_files() {
    #[cfg(unix)]
    {
        use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
        let maximum = getrlimit(Resource::Nofile).maximum;
        let _ = setrlimit(
            Resource::Nofile,
            Rlimit {
                current: maximum,
                maximum,
            },
        );
    }
}

#[cfg(unix)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut terminate, mut interrupt) = (
        signal(SignalKind::terminate())?,
        signal(SignalKind::interrupt())?,
    );
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

#[cfg(not(unix))]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    Ok(async { tokio::signal::ctrl_c().await.unwrap_or_default() })
}

async fn sweep(server: &Server) {
    loop {
        tokio::time::sleep(SWEEP).await;
        server.hub().sweep();
        server.guards.sweep();
    }
}

async fn accept(server: &Arc<Server>, listener: TcpListener) {
    let (router, most) = (
        http::router(server.clone()),
        server.limits.max_connections as usize,
    );
    // Each connection holds a clone, also once it has become a WebSocket.
    let open = Arc::new(());
    loop {
        let Ok((stream, address)) = listener
            .accept()
            .await
            .inspect_err(|error| tracing::warn!(%error, "cannot accept"))
        else {
            tokio::time::sleep(SWEEP).await;
            continue;
        };
        let count = Arc::strong_count(&open);
        if count > most + TURNED_AWAY {
            continue;
        }
        let peer = Peer {
            address: address.ip(),
            is_one_too_many: count > most,
            _open: open.clone(),
        };
        let (router, _) = (router.clone(), stream.set_nodelay(true));
        let service = hyper::service::service_fn(
            move |mut request: hyper::Request<hyper::body::Incoming>| {
                request.extensions_mut().insert(peer.clone());
                router.clone().oneshot(request)
            },
        );
        let mut builder = http1::Builder::new();
        builder
            .timer(TokioTimer::new())
            .header_read_timeout(HEADER_TIME)
            .max_buf_size(1 << 16)
            .keep_alive(count <= most);
        let connection = builder
            .serve_connection(TokioIo::new(stream), service)
            .with_upgrades();
        tokio::spawn(tokio::time::timeout(LIFETIME, connection));
    }
}
