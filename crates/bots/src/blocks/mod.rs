//! The Blocks bot. Its kernels work on 32 boards at once, with each row of each board in a word.

mod batch;
mod beam;
mod children;
mod features;
mod finder;
mod kit;
mod perft;
mod places;
mod scoring;
mod spins;
mod weights;

pub(crate) use self::beam::Beam;
pub use self::finder::{PlaceFinder, Resting};
pub use self::perft::perft;
