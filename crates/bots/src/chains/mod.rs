//! The Chains bot. A colour is a plane of bits with a word for each column, and one vector holds
//! four colours.

mod beam;
mod dropper;
mod field;
mod frame;
mod goal;
mod judge;

pub(crate) use self::beam::Beam;
pub use self::dropper::{Census, Dropper, Pile};
pub use self::field::{Chain, Field, puyo_of, resolve_all, tile_of};
pub use self::frame::{Landing, Spot};
