//! Imports, checked against what the files say of themselves.

#![allow(clippy::unwrap_used)]

mod conformance;
mod files;
