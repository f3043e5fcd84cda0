//! Makes the moves of a replay as a player would, with the default keys and the mouse.

use tilefall_rules::Replay;

use super::Robot;

impl Robot {
    /// Each move is given the time for its clears and chains.
    pub(crate) fn play_as_in(&mut self, replay: &Replay) -> &mut Self {
        for (_, input) in replay.inputs() {
            let name = input.to_string();
            let keys = match name.as_str() {
                "left" => "Left",
                "right" => "Right",
                "down" => "Down",
                "wall-left" => "Home",
                "wall-right" => "End",
                "floor" => "+Down 3000 -Down",
                "cw" => "X",
                "ccw" => "Z",
                "flip" => "A",
                "hold" => "C",
                "hard" => "Space 25000",
                squares => {
                    let (from, to) = squares.split_once('-').unwrap();
                    self.click_square(from).click_square(to);
                    "3000"
                }
            };
            self.keys(keys);
        }
        self
    }

    fn click_square(&mut self, square: &str) -> &mut Self {
        let start = format!("{square}, ");
        let cell = self
            .nodes()
            .into_iter()
            .find(|node| node.name.starts_with(&start));
        self.click(&cell.unwrap().name)
    }
}
