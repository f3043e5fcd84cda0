//! Hands libFuzzer's inputs to the target that `TILEFALL_FUZZ` names.
#![no_main]

use std::sync::LazyLock;

use tilefall_fuzz::{TARGETS, Target};

static TARGET: LazyLock<Target> = LazyLock::new(|| {
    let wanted = std::env::var("TILEFALL_FUZZ").expect("TILEFALL_FUZZ is set");
    let target = TARGETS.into_iter().find(|target| target.name == wanted);
    target.expect("TILEFALL_FUZZ names a target")
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| (TARGET.run)(&String::from_utf8_lossy(bytes)));
