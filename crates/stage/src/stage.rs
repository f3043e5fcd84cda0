//! The picture of one game.

use tilefall_draw::Colour;
use tilefall_locale::Text;
use tilefall_rules::{Event, Millis, Pos, Rules, Visible};
use tilefall_ui::Painter;

use crate::callouts::Callout;
use crate::canvas::Canvas;
use crate::counts::Counts;
use crate::flourishes::{paint_ornaments, shows_banner};
use crate::games::{GameView, view_of};
use crate::gauge::paint_gauge;
use crate::layout::{Purpose, StageLayout, TextPlace};
use crate::lettering::SMALL;
use crate::look::{Look, Timing};
use crate::meter::paint_meter;
use crate::motion::collapse::Collapse;
use crate::motion::effects::Effect;
use crate::motion::glide::Glide;
use crate::motion::ornaments::{Ornaments, Volley};
use crate::motion::span::Span;
use crate::state::StageState;
use crate::stats::{Stat, paint_stats};
use crate::wake::Wake;

/// The time of one bounce of the selected ball.
const BOUNCE: Millis = Millis(480);

/// The picture of one game: what is visible of it, and what its events have set in motion.
pub struct Stage {
    game: &'static dyn GameView,
    state: StageState,
    callout: Callout,
    selected: Option<Pos>,
}

impl Stage {
    /// A game at rest.
    pub fn new(rules: Rules, visible: Visible, counts: Counts) -> Self {
        Self {
            game: view_of(rules.game()),
            state: StageState::at_rest(rules, visible, counts),
            callout: Callout::default(),
            selected: None,
        }
    }

    /// The game's rules.
    pub fn rules(&self) -> &Rules {
        &self.state.rules
    }

    /// The game as it was last shown.
    pub fn visible(&self) -> &Visible {
        &self.state.visible
    }

    /// How this kind of game looks.
    pub fn game(&self) -> &'static dyn GameView {
        self.game
    }

    /// The game's own colour.
    pub fn accent(&self) -> Colour {
        self.game.accent()
    }

    /// Takes in what has happened, each event with its game time, and the game as it is afterwards.
    pub fn show(&mut self, events: &[(Millis, Event)], visible: Visible, timing: Timing) {
        self.state.effects.reduced_motion = timing.reduced_motion;
        self.state.ornaments.forget_before(timing.now);
        self.follow_piece(events, &visible, timing.now);
        let mut start = Millis::ZERO;
        for (at, event) in events {
            let age = visible.progress.time - *at;
            // An event may have to wait for the animation of the one before it.
            start = start.max(timing.now - age);
            self.count_and_call_out(event, start);
            if let Event::Sent(amount) = event {
                let rows = amount.div_ceil(self.game.attack(&self.state).per_row);
                self.state.ornaments.launch(rows, start);
            }
            start = self.game.animate(&mut self.state, event, start);
        }
        self.state.visible = visible;
        // A ball that has left its cell is no longer selected.
        self.select(self.selected, timing);
    }

    /// Moves the clock on in a game that is shown only after each move, such as a race of Lines.
    pub fn run_clock_to(&mut self, time: Millis) {
        let progress = &mut self.state.visible.progress;
        if self.state.rules.is_timed() && !progress.is_over() {
            progress.time = time;
        }
    }

    fn follow_piece(&mut self, events: &[(Millis, Event)], visible: &Visible, now: Millis) {
        let is_new_piece = events
            .iter()
            .any(|(_, event)| matches!(event, Event::Ready(_) | Event::Held));
        if !is_new_piece
            && let Some(from) = &self.state.visible.falling
            && let Some(to) = &visible.falling
        {
            let falls_steadily = self.game.falls_steadily();
            self.state.glide.follow(from, to, falls_steadily, now);
        } else {
            self.state.glide = Glide::default();
        }
    }

    fn count_and_call_out(&mut self, event: &Event, start: Millis) {
        let fault = self.state.counts.note(event, &self.state.rules);
        // Against the clock a fault is only counted, as a call-out would distract.
        if let Some(fewest_presses) = fault
            && !self.rules().is_timed()
        {
            self.callout = Callout::finesse_fault(fewest_presses, start);
        }
        if let Event::LevelUp(level) = event {
            self.callout.add_level(*level, start);
        } else if let Some(lines) = self.game.call_out(event, self.rules()) {
            self.callout = Callout::new(lines, start);
        }
    }

    /// Stops whatever is moving on the board, and lets go of the selected ball.
    pub fn rest(&mut self) {
        self.state.effects.stop_all();
        self.state.glide = Glide::default();
        self.state.collapse = Collapse::default();
        self.state.ornaments = Ornaments::default();
        self.selected = None;
    }

    /// Selects a ball, which then bounces, or none. An empty cell counts as none.
    pub fn select(&mut self, ball: Option<Pos>, timing: Timing) {
        let ball = ball.filter(|&pos| self.visible().board.at(pos).is_some());
        if ball == self.selected {
            return;
        }
        let effects = &mut self.state.effects;
        if let Some(former) = self.selected
            && effects.is_bouncing(former)
        {
            effects.stop(former);
        }
        if let Some(pos) = ball {
            effects.reduced_motion = timing.reduced_motion;
            effects.start(pos, Effect::Bounce, Span::new(timing.now, BOUNCE));
        }
        self.selected = ball;
    }

    /// The selected ball's cell.
    pub fn selected(&self) -> Option<Pos> {
        self.selected
    }

    /// When the animations next change the picture. The game's clock is not among them.
    pub fn wake(&self, look: &Look) -> Wake {
        let now = look.timing.now;
        let effects = &self.state.effects;
        let motion_end = self.state.glide.end().max(self.state.ornaments.end());
        let is_gliding = look.glides() && now < motion_end;
        let is_bouncing = self.selected.is_some_and(|pos| effects.is_bouncing(pos));
        if is_gliding || is_bouncing || now < effects.end() {
            Wake::NextFrame
        } else {
            self.callout.wake(look)
        }
    }

    /// Whether the game is close to being lost.
    pub fn is_in_danger(&self) -> bool {
        !self.visible().progress.is_over() && self.game.is_in_danger(&self.state)
    }

    /// The garbage or nuisance that is on its way to the board.
    pub fn incoming(&self) -> u32 {
        self.game.attack(&self.state).incoming()
    }

    pub(crate) fn volleys(&self) -> &[Volley] {
        &self.state.ornaments.volleys
    }

    /// Tells it how many times faster than life its clock runs, so that it flashes no more often.
    pub(crate) fn set_speed(&mut self, speed: u64) {
        self.state.ornaments.speed = speed;
    }

    /// The steps in which the shown clock moves, if there is one.
    pub fn clock_step(&self, look: &Look) -> Option<Millis> {
        self.state.clock_step(look)
    }

    /// The game time at which the next packet of garbage that is on its way can rise.
    pub fn next_arrival(&self) -> Option<Millis> {
        let visible = self.visible();
        let times = visible.packets.iter().map(|packet| packet.ready_at);
        times.filter(|&time| time > visible.progress.time).min()
    }

    /// The figures of the result card.
    pub fn results(&self, text: &Text) -> Vec<Stat> {
        self.game.results(&self.state, text)
    }

    /// The figures beside the board, the most wanted first.
    pub fn stats(&self, look: &Look) -> Vec<Stat> {
        self.game.stats(&self.state, look)
    }

    /// PPS, APM, and in a game that has it, VS.
    fn rates(&self, text: &Text) -> Vec<Stat> {
        let attack = self.game.attack(&self.state);
        let time = self.visible().progress.time;
        let mut rates = vec![
            Stat::per_second("pps", self.visible().progress.moves, time, text),
            Stat::per_minute("apm", attack.made, time, text),
        ];
        if let Some(dug) = attack.dug {
            rates.push(Stat::versus_score(attack.made, dug, time, text));
        }
        rates
    }

    fn match_stats(&self, look: &Look) -> Vec<Stat> {
        let attack = self.game.attack(&self.state);
        let text = &look.text;
        // The meter shows what is incoming too, so in a strip of three it is that which goes.
        let mut stats = self.rates(text);
        stats.push(Stat::number("incoming", attack.incoming(), text));
        stats.extend(self.state.clock(look));
        stats.push(Stat::number("attack", attack.made, text));
        stats
    }

    /// A puzzle's goal, in words.
    pub fn goal(&self, text: &Text) -> Option<String> {
        self.game.goal(self.rules(), text)
    }

    /// Paints everything that the layout has a place for.
    pub fn paint(&self, layout: &StageLayout, look: &Look, painter: &mut Painter<'_>) {
        let mut canvas = Canvas::new(layout.area, look, painter);
        let state = &self.state;
        let mut layout = *layout;
        if look.glides() {
            layout = layout.sagging(state.ornaments.sag(look.timing.now));
        }
        self.paint_board_of(state, &layout, &mut canvas);
        self.game.paint_queue(state, &layout, &mut canvas);
        paint_meter(state, &layout.grid, &mut canvas);
        paint_gauge(self.game.charge(state), &layout.grid, &mut canvas);
        paint_ornaments(&state.ornaments, &layout, &mut canvas);
        self.paint_words(&layout, &mut canvas);
        self.game.paint_falling(state, &layout, &mut canvas);
    }

    /// Paints the game without its stack, piece, hold or previews, so that a pause gives no time to
    /// think.
    pub fn paint_hidden(&self, layout: &StageLayout, look: &Look, painter: &mut Painter<'_>) {
        let mut visible = self.visible().clone();
        visible.board = self.rules().empty_board();
        visible.falling = None;
        visible.next.clear();
        let emptied = StageState::at_rest(self.rules().clone(), visible, self.state.counts);

        let mut canvas = Canvas::new(layout.area, look, painter);
        self.paint_board_of(&emptied, layout, &mut canvas);
        paint_meter(&self.state, &layout.grid, &mut canvas);
        self.paint_words(layout, &mut canvas);
    }

    /// Paints the board in its frame.
    fn paint_board_of(
        &self,
        state: &StageState,
        layout: &StageLayout,
        canvas: &mut Canvas<'_, '_>,
    ) {
        let board = layout.grid.rect;
        if layout.purpose == Purpose::Editor {
            let tray = board.inset(-canvas.space(0.2, 0.5), -canvas.space(0.2, 1.0));
            canvas.halo(tray, self.accent().faded(0.25));
            canvas.frame(tray, self.accent());
        } else {
            self.game.paint_frame(state, &layout.grid, canvas);
        }
        self.game.paint_board(state, layout, canvas);
    }

    /// Paints the goal, the figures and the call-out.
    fn paint_words(&self, layout: &StageLayout, canvas: &mut Canvas<'_, '_>) {
        if let Some(TextPlace { mut rect, align }) = layout.goal
            && let Some(goal) = self.goal(canvas.text())
        {
            canvas.label("goal", rect.take_top(canvas.space(0.7, 1.0)), align);
            canvas.paragraph(&goal, rect, SMALL, canvas.theme().text, align);
        }
        if let Some(place) = layout.stats {
            let is_fight = self.rules().takes_attacks();
            let stats = match layout.purpose {
                Purpose::Match if is_fight => self.match_stats(canvas.look),
                Purpose::Opponent if is_fight => self.rates(canvas.text()),
                _ => self.stats(canvas.look),
            };
            let colour = match layout.purpose {
                Purpose::Opponent => canvas.theme().muted,
                _ => canvas.theme().text,
            };
            paint_stats(&stats, place, colour, canvas);
        }
        if let Some(place) = layout.callouts
            && (layout.shows_faults || !self.callout.is_fault)
        {
            let banner = self.callout.banner();
            let banner_is_shown =
                banner.is_some_and(|message| shows_banner(message, layout, canvas));
            self.callout.paint(place, banner_is_shown, canvas);
        }
    }
}
