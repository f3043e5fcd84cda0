//! One client's dealings with the server, over a WebSocket.
//!
//! A [`requests::Session`] speaks protocol version 2. Version 1 is a translation in front of it.

mod entering;
mod requests;
mod socket;
mod upload;
mod v1;
mod v2;
mod visits;

pub(crate) use self::socket::Socket;
pub(crate) use self::v1::{V1Sessions, serve as serve_v1};
pub(crate) use self::v2::serve as serve_v2;
