//! The baseline of `cargo xtask load`: a bare axum server that forwards each WebSocket message to the
//! other client of its room, and does nothing else.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use axum::Router;
use axum::extract::ws::{Message, WebSocket};
use axum::extract::{Path, State, WebSocketUpgrade};
use axum::response::Response;
use axum::routing::get;
use axum::serve::ListenerExt;
use tokio::net::TcpListener;
use tokio::sync::mpsc::{Receiver, Sender, channel};

/// These are the real server's sizes.
const READ_BUFFER_BYTES: usize = 1024;
const WRITE_BUFFER_BYTES: usize = 4096;
const WAITING_MESSAGES: usize = 8192;

/// One client's way to the other.
struct End {
    to_other: Sender<Message>,
    from_other: Receiver<Message>,
}

/// The end that waits for the second client of each room.
type Rooms = Arc<Mutex<HashMap<String, End>>>;

fn take_end(rooms: &Rooms, room: String) -> End {
    let mut rooms = rooms.lock().expect("nothing panics under the lock");
    if let Some(second) = rooms.remove(&room) {
        return second;
    }
    let (to_second, from_first) = channel(WAITING_MESSAGES);
    let (to_first, from_second) = channel(WAITING_MESSAGES);
    let second = End {
        to_other: to_first,
        from_other: from_first,
    };
    rooms.insert(room, second);
    End {
        to_other: to_second,
        from_other: from_second,
    }
}

async fn forward(mut socket: WebSocket, mut end: End) {
    loop {
        tokio::select! {
            biased;
            Some(message) = end.from_other.recv() => {
                if socket.send(message).await.is_err() {
                    return;
                }
            }
            incoming = socket.recv() => {
                let Some(Ok(message)) = incoming else { return };
                // The other client may have finished first.
                let _ = end.to_other.try_send(message);
            }
        }
    }
}

async fn upgrade(
    State(rooms): State<Rooms>,
    Path(room): Path<String>,
    upgrade: WebSocketUpgrade,
) -> Response {
    let end = take_end(&rooms, room);
    upgrade
        .read_buffer_size(READ_BUFFER_BYTES)
        .write_buffer_size(WRITE_BUFFER_BYTES)
        .on_upgrade(|socket| forward(socket, end))
}

#[tokio::main]
async fn main() -> std::io::Result<()> {
    let listener = TcpListener::bind("127.0.0.1:0").await?;
    println!("listening on http://{}", listener.local_addr()?);
    let listener = listener.tap_io(|stream| stream.set_nodelay(true).expect("it is a TCP socket"));
    let router = Router::new()
        .route("/{room}", get(upgrade))
        .with_state(Rooms::default());
    axum::serve(listener, router).await
}
