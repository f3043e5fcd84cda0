//! The WebSocket to a server, on threads of its own.

use std::io;
use std::net::{Shutdown, TcpStream, ToSocketAddrs};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;
use std::time::Duration;

use tilefall_app::{Message, Wire};
use tungstenite::client::IntoClientRequest;
use tungstenite::{Error, Message as Frame};

use crate::runner::Post;

const PATIENCE: Duration = Duration::from_secs(5);

enum Job {
    Send(String),
    /// There are bytes to read. The answer lets the watcher look for more.
    Read(Sender<()>),
    Close,
}

/// Dropping it closes the connection, of which the app then hears no more.
pub(crate) struct Socket {
    jobs: Sender<Job>,
    is_wanted: Arc<AtomicBool>,
    /// Ends when the thread does.
    ended: Receiver<()>,
}

impl Socket {
    pub(crate) fn open(url: String, post: Post) -> Self {
        let ((jobs, queue), (running, ended)) = (channel(), channel());
        let (own_jobs, is_wanted) = (jobs.clone(), Arc::new(AtomicBool::new(true)));
        let is_heard = is_wanted.clone();
        thread::spawn(move || {
            let tell = |wire| {
                if is_heard.load(Ordering::Relaxed) {
                    post(Message::Wire(wire));
                }
            };
            let why = run(&url, own_jobs, &queue, &tell).unwrap_or_else(|error| match error {
                Error::Http(response) => {
                    let body = response
                        .body()
                        .as_deref()
                        .and_then(|body| serde_json::from_slice::<serde_json::Value>(body).ok());
                    body.and_then(|body| body["error"].as_str().map(String::from))
                        .unwrap_or(response.status().to_string())
                }
                Error::Io(error) => error.to_string(),
                other => other.to_string(),
            });
            tell(Wire::Closed(why));
            drop::<Sender<()>>(running);
        });
        Self {
            jobs,
            is_wanted,
            ended,
        }
    }

    pub(crate) fn send(&self, text: String) {
        // If the thread has gone, the app is about to be told.
        let _ = self.jobs.send(Job::Send(text));
    }

    /// Gives what is still to be sent a moment to leave, before the program ends.
    pub(crate) fn finish(self) {
        let _ = (
            self.jobs.send(Job::Close),
            self.ended.recv_timeout(Duration::from_millis(300)),
        );
    }
}

impl Drop for Socket {
    fn drop(&mut self) {
        self.is_wanted.store(false, Ordering::Relaxed);
        let _ = self.jobs.send(Job::Close);
    }
}

/// Wakes the watcher when the connection is done with.
struct Line(TcpStream);

impl Drop for Line {
    fn drop(&mut self) {
        let _ = self.0.shutdown(Shutdown::Both);
    }
}

fn connect(uri: &tungstenite::http::Uri) -> io::Result<TcpStream> {
    let port = uri
        .port_u16()
        .unwrap_or(if uri.scheme_str() == Some("wss") {
            443
        } else {
            80
        });
    let mut stream = Err(io::ErrorKind::NotFound.into());
    for address in (
        uri.host().unwrap_or_default().trim_matches(['[', ']']),
        port,
    )
        .to_socket_addrs()?
    {
        stream = stream.or_else(|_| TcpStream::connect_timeout(&address, PATIENCE));
    }
    let stream = stream?;
    stream.set_nodelay(true)?;
    stream.set_write_timeout(Some(PATIENCE))?;
    stream.set_read_timeout(Some(PATIENCE))?;
    Ok(stream)
}

/// TLS cannot be read and written from two threads, so a second one only watches for bytes.
/// Returns why the connection closed.
fn run(
    url: &str,
    jobs: Sender<Job>,
    queue: &Receiver<Job>,
    tell: &dyn Fn(Wire),
) -> Result<String, Error> {
    let request = url.into_client_request()?;
    let line = Line(connect(request.uri())?);
    let (mut socket, _) =
        tungstenite::client_tls(request, line.0.try_clone()?).map_err(|error| match error {
            tungstenite::HandshakeError::Failure(error) => error,
            tungstenite::HandshakeError::Interrupted(_) => {
                io::Error::from(io::ErrorKind::TimedOut).into()
            }
        })?;
    line.0.set_read_timeout(None)?;
    let watched = line.0.try_clone()?;
    thread::spawn(move || {
        std::iter::repeat(()).try_for_each(|()| {
            let ((done, wait), _) = (channel(), watched.peek(&mut [0]));
            jobs.send(Job::Read(done))
                .ok()
                .and_then(|()| wait.recv().ok())
        })
    });
    tell(Wire::Opened);
    loop {
        match queue.recv().unwrap_or(Job::Close) {
            Job::Send(text) => socket.send(text.into())?,
            Job::Close => return socket.close(None).map(|()| String::new()),
            Job::Read(done) => {
                line.0.set_nonblocking(true)?;
                loop {
                    match socket.read() {
                        Ok(Frame::Text(text)) => tell(Wire::Text(text.to_string())),
                        Ok(Frame::Close(frame)) => {
                            return Ok(frame.map(|own| own.reason.to_string()).unwrap_or_default());
                        }
                        Ok(_) => {}
                        Err(Error::Io(error)) if error.kind() == io::ErrorKind::WouldBlock => break,
                        Err(error) => return Err(error),
                    }
                }
                line.0.set_nonblocking(false)?;
                let _ = done.send(());
            }
        }
    }
}
