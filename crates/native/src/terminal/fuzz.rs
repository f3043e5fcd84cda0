//! What must hold of the terminal's input whatever bytes come, for a fuzzer and a property test.

use std::time::Duration;

use tilefall_app::{Input, Message};

use super::framer::Framer;
use super::input::{Action, InputDecoder};

const PASTE_END: &str = "\x1b[201~";
const SOON: Duration = Duration::from_millis(2);
const LATER: Duration = Duration::from_secs(1);

#[derive(Default)]
struct Keyboard {
    framer: Framer,
    decoder: InputDecoder,
    now: Duration,
}

impl Keyboard {
    /// Sends bytes after a pause, in reads of a length.
    fn send(&mut self, pause: Duration, bytes: &[u8], read_length: usize) -> Vec<Action> {
        self.now += pause;
        let mut frames = self.framer.expire(self.now);
        if pause >= LATER {
            frames.clear();
        }
        for read in bytes.chunks(read_length) {
            frames.extend(self.framer.feed(read, self.now));
            self.now += SOON;
        }
        let decode = |frame| self.decoder.decode(frame, &|_| false);
        frames.into_iter().flat_map(decode).collect()
    }
}

/// Panics if some bytes, in reads of some length, leave the keyboard deaf, or are taken for keys
/// when they are pasted.
pub fn fuzz_input(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes).replace(PASTE_END, "");
    for read_length in [1, 2, 3, 5, 7, bytes.len().max(8)] {
        let mut keyboard = Keyboard::default();
        keyboard.send(SOON, bytes, read_length);
        let actions = keyboard.send(LATER, b"\x03", 1);
        assert!(
            matches!(actions[..], [Action::Send(Message::Closing)]),
            "Ctrl-C does not quit after reads of {read_length}"
        );

        if !text.contains(PASTE_END) {
            let paste = format!("\x1b[200~{text}{PASTE_END}");
            let actions = keyboard.send(SOON, paste.as_bytes(), read_length);
            let is_whole = matches!(
                &actions[..],
                [Action::Send(Message::Input(Input::Pasted(pasted)))] if *pasted == text
            );
            assert!(is_whole, "a paste is not whole in reads of {read_length}");
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    const PARTS: &str = "\x1b \x1b[ \x1bO \x1b] \x1bP \x1b[M \x1b[< \x1b[? \x1b[200~ \x1b[201~ \
                         \x1b\\ \x07 0 1 15 57442 99999999999 ; : u ~ M m R A $ y é 見";

    fn input() -> impl Strategy<Value = Vec<u8>> {
        let parts: Vec<Vec<u8>> = PARTS.split(' ').map(Vec::from).collect();
        let part = prop_oneof![
            4 => prop::sample::select(parts),
            1 => any::<u8>().prop_map(|byte| vec![byte]),
        ];
        prop::collection::vec(part, 0..24).prop_map(|parts| parts.concat())
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 5000,
            rng_seed: RngSeed::Fixed(12),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn no_bytes_leave_input_stuck_or_turn_a_paste_into_keys(bytes in input()) {
            fuzz_input(&bytes);
        }
    }
}
