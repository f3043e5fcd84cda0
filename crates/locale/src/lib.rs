//! Every word that the player reads, from Fluent files, and numbers in their local form.
//!
//! This crate is internal to tilefall and makes no promise of a stable interface.

mod language;
mod text;

pub use fluent_bundle::FluentValue;
pub use language::{Language, UnknownLanguage};
pub use text::Text;
