//! Everything that a player has stored, as one file that any host can restore.

mod file;
mod merge;
mod names;

pub use self::file::{Backup, BackupError, StoredReplay};
pub use self::merge::{Merge, MergeReport};
