//! Hands libFuzzer's inputs to the target that `TILEFALL_FUZZ` names.
#![no_main]

use std::sync::LazyLock;

use tilefall_fuzz::{TARGETS, Target};

static TARGET: LazyLock<Target> = LazyLock::new(|| {
    let wanted = std::env::var("TILEFALL_FUZZ").unwrap_or_default();
    TARGETS
        .into_iter()
        .find(|(name, _)| *name == wanted)
        .expect("TILEFALL_FUZZ names a target")
        .1
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| TARGET(&String::from_utf8_lossy(bytes)));
