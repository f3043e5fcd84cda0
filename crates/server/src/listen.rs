//! Starts the server, accepts its connections, and stops it cleanly.

use std::io::{self, Write};
use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use axum::Router;
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::net::{TcpListener, TcpStream};
use tokio_io_timeout::TimeoutWriter;
use tower::ServiceExt;

use crate::clock::Clock;
use crate::error::said_once;
use crate::guards::Counter;
use crate::http::{self, Peer};
use crate::limits::Limits;
use crate::random::Random;
use crate::signals::stop_signal;
use crate::store::{IfMissing, Store, without_password};
use crate::{Parts, Server, bus, logging};

const HEADER_TIMEOUT: Duration = Duration::from_secs(10);
/// A client that takes no bytes for this long is dropped.
const WRITE_TIMEOUT: Duration = Duration::from_secs(10);
/// Left to itself, the kernel would hold megabytes for each client that does not read.
#[cfg(unix)]
const SEND_BUFFER_BYTES: usize = 128 << 10;
const HTTP_BUFFER_BYTES: usize = 64 << 10;
/// A connection is closed after this long, unless it has become a WebSocket.
const HTTP_LIFETIME: Duration = Duration::from_secs(300);
/// `accept` fails when the process is out of files, and trying again at once would only spin.
const ACCEPT_RETRY_DELAY: Duration = Duration::from_millis(500);
/// This many connections past the limit are told why they are refused. Any more are only closed.
const EXPLAINED_REFUSALS: usize = 64;
/// A database that has gone away must not keep the process from ending.
const CLOSE_TIMEOUT: Duration = Duration::from_secs(2);

/// Where a server listens, and what it connects to.
pub struct Addresses {
    /// An address and a port.
    pub listen: String,
    /// A URL, or the path of an SQLite file.
    pub database: String,
    /// The URL of the bus, if there are other servers.
    pub bus: Option<String>,
}

/// Serves until it is interrupted or terminated, and then drains.
#[tokio::main]
pub async fn serve(addresses: &Addresses, limits: Limits) -> anyhow::Result<()> {
    logging::start()?;
    #[cfg(unix)]
    raise_open_file_limit();
    let listener = TcpListener::bind(&addresses.listen)
        .await
        .with_context(|| format!("cannot listen on {}", addresses.listen))?;
    let server = start(addresses, limits).await?;
    let stop = stop_signal()?;

    let bound_address = listener.local_addr()?;
    let router = http::router(server.clone());
    let accepting = tokio::spawn(accept_forever(
        listener,
        router,
        server.limits.max_connections,
    ));
    // The server runs on even if whoever started it has closed its standard output.
    let _ = writeln!(io::stdout(), "listening on http://{bound_address}");
    stop.await;

    let stop_again = stop_signal()?;
    tokio::select! {
        () = server.drain() => {}
        () = stop_again => tracing::warn!("stopping at once"),
    }
    accepting.abort();
    let _ = tokio::time::timeout(CLOSE_TIMEOUT, server.store.close()).await;
    Ok(())
}

async fn start(addresses: &Addresses, limits: Limits) -> anyhow::Result<Arc<Server>> {
    let random = Random::from_system();
    let id = random.short_id();
    let mut wire = None;
    if let Some(url) = &addresses.bus {
        let connected = bus::connect(url, &id).await.map_err(said_once);
        wire = Some(
            connected.with_context(|| format!("cannot reach the bus {}", without_password(url)))?,
        );
    }
    let store = Store::open(&addresses.database, IfMissing::Create)
        .await
        .with_context(|| {
            format!(
                "cannot open the database {}",
                without_password(&addresses.database)
            )
        })?;
    let parts = Parts {
        id,
        limits,
        clock: Clock::system(),
        random,
        store,
        bus: wire,
    };
    Ok(Server::start(parts).await?)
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

async fn accept_forever(listener: TcpListener, router: Router, max_connections: u32) {
    let limit = max_connections as usize;
    let connections = Counter::default();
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
            counted: Arc::new(connections.add()),
        };
        spawn_connection(stream, peer, router.clone());
    }
}

fn spawn_connection(stream: TcpStream, peer: Peer, router: Router) {
    if let Err(error) = stream.set_nodelay(true) {
        tracing::debug!(%error, "cannot set TCP_NODELAY");
    }
    #[cfg(unix)]
    if let Err(error) =
        rustix::net::sockopt::set_socket_send_buffer_size(&stream, SEND_BUFFER_BYTES)
    {
        tracing::debug!(%error, "cannot set SO_SNDBUF");
    }
    let keep_alive = !peer.is_over_limit;
    let service = service_fn(move |mut request: hyper::Request<Incoming>| {
        request.extensions_mut().insert(peer.clone());
        router.clone().oneshot(request)
    });
    let mut stream = TimeoutWriter::new(stream);
    stream.set_timeout(Some(WRITE_TIMEOUT));
    let connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(HEADER_TIMEOUT)
        .max_buf_size(HTTP_BUFFER_BYTES)
        .keep_alive(keep_alive)
        .serve_connection(TokioIo::new(Box::pin(stream)), service)
        .with_upgrades();
    tokio::spawn(tokio::time::timeout(HTTP_LIFETIME, connection));
}
