//! The WebSocket to a server, on threads of its own.
//!
//! A TLS stream cannot be read and written from two threads. So one thread owns the WebSocket and
//! works through a queue of jobs, and a second only watches the TCP stream, and queues a job when
//! there are bytes to read.

use std::io;
use std::net::{Shutdown, TcpStream, ToSocketAddrs};
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;
use std::time::Duration;

use rustls::pki_types::ServerName;
use rustls::{ClientConfig, ClientConnection, RootCertStore, StreamOwned};
use serde::Deserialize;
use tilefall_app::{HostEvent, SocketEvent};
use tungstenite::client::IntoClientRequest;
use tungstenite::http::{StatusCode, Uri};
use tungstenite::stream::MaybeTlsStream;
use tungstenite::{Error, HandshakeError, Message as Frame, WebSocket};

use crate::events::EventSender;

/// The limit on connecting, on the handshake, and on each write.
const TIMEOUT: Duration = Duration::from_secs(5);
/// How long the program's exit waits for the last messages to leave.
const FLUSH_TIMEOUT: Duration = Duration::from_millis(300);
const HTTP_PORT: u16 = 80;
const HTTPS_PORT: u16 = 443;

enum Job {
    Send(String),
    /// There are bytes to read. The watcher waits for `done` before it looks for more.
    Read {
        done: Sender<()>,
    },
    Close,
}

/// Dropping it closes the connection, and the app gets no more events from it.
pub(crate) struct Socket {
    jobs: Sender<Job>,
    is_wanted: Arc<AtomicBool>,
    /// Gets a message when the connection's thread ends.
    ended: Receiver<()>,
}

impl Socket {
    pub(crate) fn open(url: String, events: EventSender) -> Self {
        let (jobs, queue) = channel();
        let (on_end, ended) = channel();
        let is_wanted = Arc::new(AtomicBool::new(true));
        let connection = Connection {
            queue,
            watcher_jobs: jobs.clone(),
            is_wanted: is_wanted.clone(),
            events,
        };
        thread::spawn(move || {
            let reason = connection.run(&url).unwrap_or_else(describe);
            connection.notify(SocketEvent::Closed(reason));
            // Nobody is waiting unless the program is about to end.
            let _ = on_end.send(());
        });
        Self {
            jobs,
            is_wanted,
            ended,
        }
    }

    pub(crate) fn send(&self, text: String) {
        self.submit(Job::Send(text));
    }

    /// Gives what is still to be sent a moment to leave, before the program ends.
    pub(crate) fn finish(self) {
        self.submit(Job::Close);
        // The program ends whether or not the server got it.
        let _ = self.ended.recv_timeout(FLUSH_TIMEOUT);
    }

    fn submit(&self, job: Job) {
        // If the thread has ended, it has already sent the app the reason.
        let _ = self.jobs.send(job);
    }
}

impl Drop for Socket {
    fn drop(&mut self) {
        self.is_wanted.store(false, Ordering::Relaxed);
        self.submit(Job::Close);
    }
}

/// The state of the thread that owns the WebSocket.
struct Connection {
    queue: Receiver<Job>,
    watcher_jobs: Sender<Job>,
    is_wanted: Arc<AtomicBool>,
    events: EventSender,
}

impl Connection {
    fn notify(&self, event: SocketEvent) {
        if self.is_wanted.load(Ordering::Relaxed) {
            self.events.send(HostEvent::Socket(event));
        }
    }

    /// Connects and works until the connection closes. Returns the server's reason, if it gave one.
    fn run(&self, url: &str) -> Result<String, Error> {
        let request = url.into_client_request()?;
        let guard = ShutdownOnDrop(connect(request.uri())?);
        let stream = &guard.0;
        let secured = secure(request.uri(), stream.try_clone()?)?;
        let mut socket = match tungstenite::client(request, secured) {
            Ok((socket, _response)) => socket,
            Err(HandshakeError::Failure(error)) => return Err(error),
            Err(HandshakeError::Interrupted(_)) => {
                return Err(Error::Io(io::ErrorKind::TimedOut.into()));
            }
        };
        stream.set_read_timeout(None)?;
        let watched = stream.try_clone()?;
        let jobs = self.watcher_jobs.clone();
        thread::spawn(move || watch(&watched, &jobs));
        self.notify(SocketEvent::Opened);

        for job in &self.queue {
            match job {
                Job::Send(text) => socket.send(text.into())?,
                Job::Read { done } => {
                    stream.set_nonblocking(true)?;
                    if let ControlFlow::Break(reason) = self.read_waiting(&mut socket)? {
                        return Ok(reason);
                    }
                    stream.set_nonblocking(false)?;
                    // The watcher is waiting for this, so it cannot have gone.
                    let _ = done.send(());
                }
                Job::Close => break,
            }
        }
        socket.close(None)?;
        Ok(String::new())
    }

    /// Reads every frame that has arrived. Breaks with the server's reason if it has closed.
    fn read_waiting(
        &self,
        socket: &mut WebSocket<MaybeTlsStream<TcpStream>>,
    ) -> Result<ControlFlow<String>, Error> {
        loop {
            match socket.read() {
                Ok(Frame::Text(text)) => self.notify(SocketEvent::Text(text.to_string())),
                Ok(Frame::Close(Some(frame))) => {
                    return Ok(ControlFlow::Break(frame.reason.to_string()));
                }
                Ok(Frame::Close(None)) => return Ok(ControlFlow::Break(String::new())),
                Ok(_) => {}
                Err(Error::Io(error)) if error.kind() == io::ErrorKind::WouldBlock => {
                    return Ok(ControlFlow::Continue(()));
                }
                Err(error) => return Err(error),
            }
        }
    }
}

/// Shutting the stream down wakes the watcher, which then ends.
struct ShutdownOnDrop(TcpStream);

impl Drop for ShutdownOnDrop {
    fn drop(&mut self) {
        // This fails only if the stream is already shut.
        let _ = self.0.shutdown(Shutdown::Both);
    }
}

/// Queues a read whenever the stream has bytes, until the connection's thread ends.
fn watch(stream: &TcpStream, jobs: &Sender<Job>) {
    loop {
        // If the stream has failed, the read meets the same error and reports it.
        let _ = stream.peek(&mut [0]);
        let (done, was_read) = channel();
        if jobs.send(Job::Read { done }).is_err() || was_read.recv().is_err() {
            return;
        }
    }
}

/// A URL has brackets around an IPv6 address, which neither the resolver nor TLS takes.
fn host_of(uri: &Uri) -> &str {
    uri.host().unwrap_or("").trim_matches(['[', ']'])
}

/// Adds TLS if the URL asks for it. tungstenite would, but it keeps the brackets in the name.
#[expect(
    deprecated,
    reason = "ring has no post-quantum key exchange, and is the provider that we build with"
)]
fn secure(uri: &Uri, stream: TcpStream) -> io::Result<MaybeTlsStream<TcpStream>> {
    if uri.scheme_str() != Some("wss") {
        return Ok(MaybeTlsStream::Plain(stream));
    }
    let mut roots = RootCertStore::empty();
    roots.add_parsable_certificates(rustls_native_certs::load_native_certs().certs);
    let config = ClientConfig::builder()
        .with_root_certificates(roots)
        .with_no_client_auth();
    let name = ServerName::try_from(host_of(uri).to_owned()).map_err(io::Error::other)?;
    let connection = ClientConnection::new(config.into(), name).map_err(io::Error::other)?;
    Ok(MaybeTlsStream::Rustls(StreamOwned::new(connection, stream)))
}

/// Connects to the first of the host's addresses that answers.
fn connect(uri: &Uri) -> io::Result<TcpStream> {
    let default_port = match uri.scheme_str() {
        Some("wss") => HTTPS_PORT,
        _ => HTTP_PORT,
    };
    let port = uri.port_u16().unwrap_or(default_port);
    let mut last_error = io::Error::from(io::ErrorKind::NotFound);
    for address in (host_of(uri), port).to_socket_addrs()? {
        match TcpStream::connect_timeout(&address, TIMEOUT) {
            Ok(stream) => {
                stream.set_nodelay(true)?;
                stream.set_write_timeout(Some(TIMEOUT))?;
                stream.set_read_timeout(Some(TIMEOUT))?;
                return Ok(stream);
            }
            Err(error) => last_error = error,
        }
    }
    Err(last_error)
}

/// An error in words for the player. A tilefall server that refuses says why in its body.
fn describe(error: Error) -> String {
    #[derive(Deserialize)]
    struct Refusal {
        error: String,
    }

    match error {
        Error::Http(response) if response.status() == StatusCode::NOT_FOUND => {
            "there is no tilefall server here, or it is older than this program".into()
        }
        Error::Http(response) => {
            let body = response.body().as_deref().unwrap_or(&[]);
            match serde_json::from_slice::<Refusal>(body) {
                Ok(refusal) => refusal.error,
                Err(_) => response.status().to_string(),
            }
        }
        Error::Io(error) => error.to_string(),
        other => other.to_string(),
    }
}

#[cfg(test)]
mod tests {
    use std::net::TcpListener;

    use super::*;

    #[test]
    fn tls_takes_an_ipv6_address_as_the_server_s_name() {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let stream = TcpStream::connect(listener.local_addr().unwrap()).unwrap();
        let uri = "wss://[::1]:7878/api/v2/ws".parse().unwrap();
        assert!(matches!(
            secure(&uri, stream),
            Ok(MaybeTlsStream::Rustls(_))
        ));
    }
}
