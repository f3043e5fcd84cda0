//! The tasks that run this server's places, one for each.

mod claim;
mod jobs;
mod mail;
mod registry;
mod task;

pub(crate) use self::registry::Places;
pub(crate) use self::task::NewRoom;
