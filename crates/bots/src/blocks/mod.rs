//! The Blocks bot. Its kernels work on 32 boards at once, with each row of each board in a word.

mod batch;
mod beam;
mod features;
mod kit;
mod perft;
mod places;

pub(crate) use self::beam::Beam;

pub use self::perft::perft;
