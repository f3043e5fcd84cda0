//! The Chains bot. A colour is a plane of bits with a word for each column, and one vector holds
//! four colours.

mod beam;
mod field;
mod judge;

pub(crate) use self::beam::Beam;
pub use self::field::{Chain, Field, resolve_all};
