//! A replay on a stage. Its effects run on the game's clock, so they keep to any speed.

use tilefall_rules::{Event, Millis, Playback, ReadError, Replay, Timeline};

use super::{Counts, Stage};
use crate::Wake;
use crate::ui::Look;

/// Events from longer ago than this have left nothing on the screen.
pub(crate) const AFTERGLOW: Millis = Millis(2000);

pub(crate) struct Reel {
    pub(crate) timeline: Timeline,
    pub(crate) stage: Stage,
    /// Each clear or step of a chain, and how notable it is, from 1 to 3.
    pub(crate) marks: Vec<(Millis, u8)>,
    playback: Playback,
}

fn weight(event: &Event) -> Option<u8> {
    match event {
        Event::Cleared(clear) if clear.perfect => Some(3),
        Event::Cleared(clear) => Some(1 + u8::from(clear.lines >= 4 || clear.spin.is_some())),
        Event::Popped(pop) => Some(1 + u8::from(pop.chain >= 3) + u8::from(pop.chain >= 7)),
        _ => None,
    }
}

impl Reel {
    pub(crate) fn new(replay: Replay) -> Result<Self, ReadError> {
        let (mut marks, rules) = (Vec::new(), replay.setup().rules().clone());
        let timeline =
            Timeline::new(replay, &mut |at, event| marks.extend(Some(at).zip(weight(&event))))?;
        let playback = timeline.at_move(0);
        let stage = Stage::new(rules, playback.game().visible(), Counts::default());
        Ok(Self { timeline, stage, marks, playback })
    }

    fn jump(&mut self, playback: Playback) {
        let rules = self.stage.rules.clone();
        self.stage = Stage::new(rules, playback.game().visible(), Counts::default());
        self.playback = playback;
    }

    /// Goes to a time, either way, with the effects that are running then.
    pub(crate) fn run_to(&mut self, time: Millis, look: &Look) {
        let (to, mut events) = (time.min(self.timeline.replay().end()), Vec::new());
        if to < self.playback.time() || to > self.playback.time() + AFTERGLOW {
            self.jump(self.timeline.at(to - AFTERGLOW));
        }
        self.timeline.run_to(&mut self.playback, to, &mut |at, event| events.push((at, event)));
        let visible = self.playback.game().visible();
        let look = look.at(visible.progress.time);
        self.stage.show(&events, visible, &look);
    }

    /// Goes to the beginning of a move, counted from 0, and returns its time.
    pub(crate) fn go_to_move(&mut self, moves: u32) -> Millis {
        self.jump(self.timeline.at_move(moves));
        self.playback.time()
    }

    /// The move that is being made, and whether it has only just begun.
    pub(crate) fn this_move(&self) -> (u32, bool) {
        self.timeline.move_at(&self.playback)
    }

    /// When the picture next changes, on the clock of `look`, which is the game's.
    pub(crate) fn wake(&self, look: &Look) -> Wake {
        let input = self.timeline.replay().inputs().get(self.playback.inputs_played());
        let clock =
            self.stage.clock_step(look).map(|step| Millis((look.now.0 / step.0 + 1) * step.0));
        let changes = [input.map(|&(at, _)| at), self.playback.game().next_change(), clock];
        let end = self.timeline.replay().end();
        let change = changes.into_iter().flatten().filter(|&at| at <= end).min();
        change.map_or(Wake::Never, Wake::At).min(self.stage.wake(look))
    }
}
