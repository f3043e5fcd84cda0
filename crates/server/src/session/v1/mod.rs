//! `/api/v1/ws`, as a translation in front of a session of version 2.
//!
//! A client of version 1 cannot start again from a snapshot. So its session outlives its connection,
//! and keeps each message until the client has it.

mod backlog;
mod connection;
mod translate;

pub(crate) use self::connection::{V1Sessions, serve};
