//! Jstris's RNG, which is Johannes Baagøe's Alea, and its bags.

const TWO_TO_32: f64 = 4_294_967_296.0;
const BAG: [char; 7] = ['I', 'O', 'T', 'L', 'J', 'S', 'Z'];

/// The hash that seeds Alea. Its state carries over from one text to the next.
struct Mash(f64);

impl Mash {
    fn of(&mut self, text: &str) -> f64 {
        let mut state = self.0;
        for code in text.encode_utf16() {
            let scaled = 0.025_196_032_824_169_38 * (state + f64::from(code));
            let mixed = scaled.fract() * scaled.floor();
            state = mixed.floor() + mixed.fract() * TWO_TO_32;
        }
        self.0 = state;
        (state.floor() % TWO_TO_32) / TWO_TO_32
    }
}

struct Alea {
    states: [f64; 3],
    carry: f64,
}

impl Alea {
    fn new(seed: &str) -> Self {
        let mut mash = Mash(f64::from(0xefc8_249d_u32));
        let mut states = [" "; 3].map(|space| mash.of(space));
        for state in &mut states {
            *state -= mash.of(seed);
            if *state < 0.0 {
                *state += 1.0;
            }
        }
        Self { states, carry: 1.0 }
    }

    /// A number from 0 up to 1.
    fn draw(&mut self) -> f64 {
        let [first, second, third] = self.states;
        let next = 2_091_639.0 * first + self.carry / TWO_TO_32;
        self.carry = next.floor();
        self.states = [second, third, next.fract()];
        next.fract()
    }
}

/// What a mode does about a game that would begin with an S or a Z.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum FirstPieces {
    AsDrawn,
    /// One is never first.
    NoLeadingSnake,
    /// They are never the first two.
    NoTwoSnakes,
}

/// The pieces of so many bags, of which there is at least one.
pub(super) fn queue(seed: &str, bags: usize, first_pieces: FirstPieces) -> String {
    let mut random = Alea::new(seed);
    let mut queue = Vec::new();
    for _ in 0..bags.max(1) {
        let mut bag = BAG.to_vec();
        while !bag.is_empty() {
            queue.push(bag.remove((random.draw() * bag.len() as f64) as usize));
        }
    }
    let snakes = queue
        .iter()
        .take(2)
        .take_while(|piece| matches!(piece, 'S' | 'Z'))
        .count();
    match (first_pieces, snakes) {
        (FirstPieces::NoLeadingSnake, _) | (FirstPieces::NoTwoSnakes, 2) => queue.swap(0, snakes),
        _ => {}
    }
    queue.into_iter().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn alea_gives_its_published_numbers() {
        let mut random = Alea::new("asdf");
        let draws = [random.draw(), random.draw(), random.draw()];
        assert_eq!(
            draws,
            [
                0.802_418_850_362_300_9,
                0.472_529_769_409_447_9,
                0.949_664_750_834_927
            ]
        );
    }

    #[test]
    fn a_sprint_swaps_a_leading_z_away() {
        assert_eq!(queue("zglrnd", 1, FirstPieces::AsDrawn), "ZITJLSO");
        assert_eq!(queue("zglrnd", 1, FirstPieces::NoLeadingSnake), "IZTJLSO");
    }
}
