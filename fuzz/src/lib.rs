//! Fuzz targets: each takes any text, and panics only if it has found a fault.

mod app;
mod files;

/// One way in for text from outside.
pub type Target = fn(&str);

/// Each with its name, which is also that of its folder of seeds.
pub const TARGETS: [(&str, Target); 6] = [
    ("replay", files::replay),
    ("rules", files::rules),
    ("position", files::position),
    ("bot", bot),
    ("client", tilefall_server::fuzz_hub),
    ("app", app::drive),
];

/// What a host says to our bot. A bot's suggestions are made of the same parts.
fn bot(text: &str) {
    let mut answers = Vec::new();
    tilefall_native::tbp::serve(std::io::Cursor::new(text.to_owned()), &mut answers)
        .expect("memory takes writes");
    for line in answers.split_inclusive(|&byte| byte == b'\n') {
        serde_json::from_slice::<serde_json::Value>(line).expect("each answer is a line of JSON");
    }
}

#[cfg(test)]
mod tests {
    use tilefall_bots::Chance;

    /// The targets make their own assertions.
    #[test]
    fn every_seed_passes_whole_and_with_a_part_cut_out() {
        let mut chance = Chance(1);
        for (name, target) in super::TARGETS {
            let folder = format!("{}/seeds/{name}", env!("CARGO_MANIFEST_DIR"));
            let mut files = Vec::from_iter(
                std::fs::read_dir(folder)
                    .unwrap()
                    .map(|file| file.unwrap().path()),
            );
            files.sort();
            assert!(!files.is_empty());
            for file in files {
                let mut bytes = std::fs::read(file).unwrap();
                for _ in 0..4 {
                    target(&String::from_utf8_lossy(&bytes));
                    bytes.remove(chance.below(bytes.len()));
                }
            }
        }
    }
}
