//! TETR.IO's RNG, a Park-Miller generator, and its bags.

const MODULUS: i64 = 2_147_483_647;
const BAG: [char; 7] = ['Z', 'L', 'O', 'S', 'I', 'J', 'T'];

pub(super) struct Random {
    state: i64,
}

impl Random {
    pub(super) fn new(seed: i64) -> Self {
        let rest = seed % MODULUS;
        Self {
            state: if rest > 0 { rest } else { rest + MODULUS - 1 },
        }
    }

    /// A number from 0 up to 1.
    pub(super) fn draw(&mut self) -> f64 {
        self.state = self.state * 16807 % MODULUS;
        (self.state - 1) as f64 / (MODULUS - 1) as f64
    }

    pub(super) fn below(&mut self, count: usize) -> usize {
        (self.draw() * count as f64) as usize
    }
}

/// The pieces of so many bags. `no_szo` keeps a game from beginning with an S, a Z or an O.
pub(super) fn queue(seed: i64, bags: usize, no_szo: bool) -> String {
    let mut random = Random::new(seed);
    let mut queue = String::new();
    for _ in 0..bags {
        let mut bag = BAG;
        for place in (1..bag.len()).rev() {
            bag.swap(place, random.below(place + 1));
        }
        while no_szo && queue.is_empty() && matches!(bag[0], 'S' | 'Z' | 'O') {
            bag.rotate_left(1);
        }
        queue.extend(bag);
    }
    queue
}

#[cfg(test)]
mod tests {
    use super::queue;

    #[test]
    fn known_seeds_deal_their_known_bags() {
        assert_eq!(queue(1, 2, false), "OJILSTZTOLJSIZ");
        assert_eq!(queue(813_129_307, 2, false), "OILTZSJZJTOSIL");
    }

    #[test]
    fn no_szo_moves_a_leading_o_to_the_end_of_the_first_bag() {
        assert_eq!(queue(1, 2, true), "JILSTZOTOLJSIZ");
    }
}
