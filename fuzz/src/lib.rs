//! Fuzz targets: each takes any text, and panics only if it has found a fault.

mod app;
mod files;

/// One way in for text from outside.
pub struct Target {
    /// Its name, which is also that of its folder of seeds.
    pub name: &'static str,
    /// Takes any text, and panics if that shows a fault.
    pub run: fn(&str),
}

/// Every target.
pub const TARGETS: [Target; 8] = [
    Target {
        name: "replay",
        run: files::replay,
    },
    Target {
        name: "rules",
        run: files::rules,
    },
    Target {
        name: "position",
        run: files::position,
    },
    Target {
        name: "import",
        run: files::import,
    },
    Target {
        name: "bot",
        run: bot,
    },
    Target {
        name: "client",
        run: tilefall_server::simulation::fuzz_server,
    },
    Target {
        name: "app",
        run: app::drive,
    },
    Target {
        name: "terminal",
        run: |text| tilefall_native::terminal::fuzz_input(text.as_bytes()),
    },
];

/// Takes what a TBP host says to our bot. An outside bot's suggestions are made of the same parts.
fn bot(text: &str) {
    let input = std::io::Cursor::new(text.to_owned());
    let mut answers = Vec::new();
    tilefall_native::tbp::serve(input, &mut answers).expect("memory takes writes");
    for line in answers.split_inclusive(|&byte| byte == b'\n') {
        serde_json::from_slice::<serde_json::Value>(line).expect("each answer is a line of JSON");
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use tilefall_bots::Chance;
    use tilefall_rules::{GameKind, Position, Replay, Rules};

    use super::TARGETS;

    fn seeds(target: &str) -> Vec<String> {
        let folder = format!("{}/seeds/{target}", env!("CARGO_MANIFEST_DIR"));
        let entries = fs::read_dir(folder).unwrap();
        let mut files: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
        assert!(!files.is_empty(), "{target} has no seeds");
        files.sort();
        files
            .iter()
            .map(|file| fs::read_to_string(file).unwrap())
            .collect()
    }

    /// The targets make their own assertions.
    #[test]
    fn every_seed_passes_whole_and_with_up_to_three_bytes_cut_out() {
        let mut rng = Chance(1);
        for target in TARGETS {
            for seed in seeds(target.name) {
                let mut bytes = seed.into_bytes();
                for _ in 0..4 {
                    (target.run)(&String::from_utf8_lossy(&bytes));
                    bytes.remove(rng.below(bytes.len()));
                }
            }
        }
    }

    /// A target passes any text that it cannot read, so a seed that no longer opens tests nothing.
    #[test]
    fn the_seeds_of_the_file_targets_are_valid_files() {
        for seed in seeds("replay") {
            Replay::from_json(&seed).unwrap().verify().unwrap();
        }
        for seed in seeds("position") {
            Position::read(&seed, None).unwrap();
        }
        for seed in seeds("import") {
            for game in tilefall_import::import(&seed).unwrap() {
                game.replay.unwrap();
            }
        }
        for seed in seeds("rules") {
            let suits = |&game| Rules::from_toml(&seed, Some(game), None).is_ok();
            assert!(GameKind::ALL.iter().any(suits), "no game takes {seed}");
        }
    }
}
