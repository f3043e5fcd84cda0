//! A replay on a stage. Its effects run on the game's clock, so they keep to any speed.

use tilefall_draw::Rect;
use tilefall_rules::{Event, Millis, Playback, ReadError, Replay, Timeline};

use super::{Counts, Stage, StageLayout};
use crate::Wake;
use crate::player::shown_name;
use crate::ui::{Look, Painter};

/// Events from longer ago than this have left nothing on the screen.
pub(crate) const AFTERGLOW: Millis = Millis(2000);

pub(crate) struct Reel {
    pub(crate) timeline: Timeline,
    pub(crate) stage: Stage,
    /// Each clear or step of a chain, and how notable it is, from 1 to 3.
    pub(crate) marks: Vec<(Millis, u8)>,
    playback: Playback,
    /// The other game of a match.
    rival: Option<Box<Self>>,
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
        let rival = replay
            .opponent()
            .cloned()
            .map(Self::new)
            .transpose()?
            .map(Box::new);
        let (mut marks, rules) = (Vec::new(), replay.setup().rules().clone());
        let timeline = Timeline::new(replay, &mut |at, event| {
            marks.extend(Some(at).zip(weight(&event)))
        })?;
        let playback = timeline.at_move(0);
        let stage = Stage::new(rules, playback.game().visible(), Counts::default());
        Ok(Self {
            timeline,
            stage,
            marks,
            playback,
            rival,
        })
    }

    fn jump(&mut self, playback: Playback) {
        let rules = self.stage.rules.clone();
        self.stage = Stage::new(rules, playback.game().visible(), Counts::default());
        self.playback = playback;
    }

    /// Goes to a time, either way, with the effects that are running then.
    pub(crate) fn run_to(&mut self, time: Millis, look: &Look) {
        self.rival
            .iter_mut()
            .for_each(|rival| rival.run_to(time, look));
        let (to, mut events) = (time.min(self.timeline.replay().end()), Vec::new());
        if to < self.playback.time() || to > self.playback.time() + AFTERGLOW {
            self.jump(self.timeline.at(to - AFTERGLOW));
        }
        self.timeline
            .run_to(&mut self.playback, to, &mut |at, event| {
                events.push((at, event))
            });
        let visible = self.playback.game().visible();
        let look = look.at(visible.progress.time);
        self.stage.show(&events, visible, &look);
    }

    /// Goes to the beginning of a move, counted from 0, and returns its time.
    pub(crate) fn go_to_move(&mut self, moves: u32) -> Millis {
        self.jump(self.timeline.at_move(moves));
        if let Some(rival) = &mut self.rival {
            rival.jump(rival.timeline.at(self.playback.time()));
        }
        self.playback.time()
    }

    /// The move that is being made, and whether it has only just begun.
    pub(crate) fn this_move(&self) -> (u32, bool) {
        self.timeline.move_at(&self.playback)
    }

    /// When the picture next changes, on the clock of `look`, which is the game's.
    pub(crate) fn wake(&self, look: &Look) -> Wake {
        let input = self
            .timeline
            .replay()
            .inputs()
            .get(self.playback.inputs_played());
        let clock = self
            .stage
            .clock_step(look)
            .map(|step| Millis((look.now.0 / step.0 + 1) * step.0));
        let changes = [
            input.map(|&(at, _)| at),
            self.playback.game().next_change(),
            clock,
        ];
        let end = self.timeline.replay().end();
        let change = changes.into_iter().flatten().filter(|&at| at <= end).min();
        let own = change
            .map_or(Wake::Never, Wake::At)
            .min(self.stage.wake(look));
        self.rival
            .iter()
            .map(|rival| rival.wake(look))
            .fold(own, Wake::min)
    }

    fn sides(&self) -> Vec<&Self> {
        [self].into_iter().chain(self.rival.as_deref()).collect()
    }

    /// The time of the game's end, or of the match's.
    pub(crate) fn length(&self) -> Millis {
        self.sides()
            .iter()
            .map(|side| side.timeline.end().time)
            .max()
            .unwrap_or_default()
    }

    pub(crate) fn needs(&self) -> (i32, i32) {
        StageLayout::needs(self.sides().iter().map(|side| &side.stage.rules))
    }

    /// Returns the layout of the first player's game.
    pub(crate) fn view(&self, area: Rect, p: &mut Painter<'_>) -> StageLayout {
        let layouts = StageLayout::all(self.sides().iter().map(|side| &side.stage.rules), area, p);
        for (side, layout) in self.sides().into_iter().zip(&layouts) {
            side.stage.view(layout, p);
            layout.view_name(
                &shown_name(side.timeline.replay().player().unwrap_or_default(), &p.text),
                p,
            );
        }
        layouts[0]
    }
}
