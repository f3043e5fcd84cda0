//! A short name for a text, which can be stored.

use std::hash::Hasher;

use fnv::FnvHasher;

/// Sixteen hex digits of FNV-1a. They are stored, so the hash can never change.
pub(crate) fn fingerprint(text: &str) -> String {
    let mut hasher = FnvHasher::default();
    hasher.write(text.as_bytes());
    format!("{:016x}", hasher.finish())
}

#[cfg(test)]
mod tests {
    use super::fingerprint;

    #[test]
    fn it_gives_the_published_value_of_fnv_1a() {
        assert_eq!(fingerprint("foobar"), "85944171f73967e8");
    }
}
