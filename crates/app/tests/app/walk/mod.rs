//! Every screen and dialog, in every language and at every size.

mod checks;
mod snapshots;
mod stops;
