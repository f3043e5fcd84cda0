//! The boards of a live game, and the keys, fingers and clicks that steer it. Play, retries and
//! try-outs all show their game through this.

use tilefall_client::{Action, GameId, GameIntent, GamePhase, GameState, LiveGame, Player};
use tilefall_draw::{Point, Rect, Size};
use tilefall_rules::{Pos, Rules};
use tilefall_stage::{Stage, StageLayout, Wake};
use tilefall_ui::{
    Alignment, Element, Gap, Input, Key, KeyState, Length, Message, Painter, Phase, Pointer,
    announcement, board, column, layers,
};

use super::gesture::Gesture;
use super::names::grid_cells;
use super::touch_pad::with_touch_pad;
use super::turn_words::turn_in_words;
use crate::env::{Device, Env};
use crate::outbox::Outbox;

/// The scene of a battle is at most so many times as wide as it is high.
const WIDEST_BATTLE: f32 = 1.8;

/// Something done to the boards, or to the buttons around them.
#[derive(Clone, Copy, Hash)]
pub(crate) enum Steer {
    Touch(Action, KeyState),
    /// A finger, whose place is in tiles from the middle of the board.
    Finger(Pointer),
    MoveCursor(Pos),
    /// A cell was pressed. A finger needs no cursor.
    Choose {
        seat: usize,
        cell: Pos,
        shows_cursor: bool,
    },
}

/// Where the boards go in their area.
pub(crate) type Arrange = fn(&[&Rules], Rect, Env<'_>) -> Vec<StageLayout>;

pub(crate) struct Steering {
    pub(crate) game: GameId,
    /// Each seat's, in a game of turns. Until one is moved, it is in the middle.
    cursors: [Option<Pos>; 2],
    is_cursor_hidden: bool,
    gestures: Vec<Gesture>,
}

/// Where an arrow key takes a cursor on a board of so many rows.
pub(crate) fn stepped_cursor(cursor: Pos, key: Key, columns: i32, rows: i32) -> Option<Pos> {
    let step = match key {
        Key::LEFT => Pos::new(-1, 0),
        Key::RIGHT => Pos::new(1, 0),
        Key::UP => Pos::new(0, 1),
        Key::DOWN => Pos::new(0, -1),
        _ => return None,
    };
    let to = cursor + step;
    Some(Pos::new(
        to.x.clamp(0, columns - 1),
        to.y.clamp(0, rows - 1),
    ))
}

impl Steering {
    pub(crate) fn new(game: GameId) -> Self {
        Self {
            game,
            cursors: [None; 2],
            is_cursor_hidden: false,
            gestures: Vec::new(),
        }
    }

    /// The game, unless it is still on its way or has gone.
    pub(crate) fn live<'a>(&self, env: Env<'a>) -> Option<&'a LiveGame> {
        match env.client.game(self.game) {
            GameState::Live(game) => Some(game),
            _ => None,
        }
    }

    /// Whether a key is bound to anything in the game, and the game is running.
    pub(crate) fn captures(&self, key: Key, env: Env<'_>) -> bool {
        let is_bound = |game: &LiveGame| {
            game.seats()
                .iter()
                .any(|seat| seat.action(key, env.client.settings()).is_some())
        };
        self.live(env)
            .is_some_and(|game| game.is_busy() && is_bound(game))
    }

    /// Whether a key moves the piece of someone here, or the cursor of one of two friends.
    pub(crate) fn is_steering_key(key: Key, game: &LiveGame, env: Env<'_>) -> bool {
        let steers = |action: Option<Action>| action.is_some_and(Action::steers);
        let has_friends = game.first_seat().player().shares_keyboard();
        (game.is_real_time() || has_friends)
            && game
                .seats()
                .iter()
                .any(|seat| steers(seat.action(key, env.client.settings())))
    }

    /// Passes a steering key to a running game, and returns whether the input was one.
    pub(crate) fn intercept(
        &mut self,
        input: &Input,
        game: &LiveGame,
        env: Env<'_>,
        out: &mut Outbox,
    ) -> bool {
        let Input::Key(key, state) = *input else {
            return false;
        };
        let is_taken = game.is_busy() && Self::is_steering_key(key, game, env);
        if is_taken && game.is_real_time() {
            out.game(self.game, GameIntent::Key(key, state));
        } else if is_taken && state != KeyState::Release {
            self.steer_cursors(key, state, game, env, out);
        }
        is_taken
    }

    /// In a game of turns, a friend's keys for moving and dropping are arrows, and any other picks.
    fn steer_cursors(
        &mut self,
        key: Key,
        state: KeyState,
        game: &LiveGame,
        env: Env<'_>,
        out: &mut Outbox,
    ) {
        for (id, seat) in game.seats().iter().enumerate() {
            let cursor = self.cursor(id, seat.stage());
            let arrow = match seat.action(key, env.client.settings()) {
                Some(Action::Left) => Key::LEFT,
                Some(Action::Right) => Key::RIGHT,
                Some(Action::Hard) => Key::UP,
                Some(Action::Soft) => Key::DOWN,
                Some(action) if action.steers() && state.is_press() => {
                    out.game(self.game, GameIntent::Choose(id, cursor));
                    continue;
                }
                _ => continue,
            };
            let board = &seat.stage().visible().board;
            self.cursors[id] = stepped_cursor(cursor, arrow, board.width(), board.height());
            self.is_cursor_hidden = false;
        }
    }

    pub(crate) fn update(&mut self, steer: Steer, env: Env<'_>, out: &mut Outbox) {
        match steer {
            Steer::Touch(action, state) => out.game(self.game, GameIntent::Touch(action, state)),
            Steer::Finger(pointer) => {
                for action in self.follow_finger(pointer, env) {
                    out.game(self.game, GameIntent::Touch(action, KeyState::Tap));
                }
            }
            Steer::MoveCursor(cell) => {
                self.cursors[0] = Some(cell);
                self.is_cursor_hidden = false;
            }
            Steer::Choose {
                seat,
                cell,
                shows_cursor,
            } => {
                self.cursors[seat] = Some(cell);
                self.is_cursor_hidden = !shows_cursor;
                out.game(self.game, GameIntent::Choose(seat, cell));
            }
        }
    }

    fn follow_finger(&mut self, pointer: Pointer, env: Env<'_>) -> Vec<Action> {
        let Some(finger) = pointer.finger else {
            return Vec::new();
        };
        let known = self
            .gestures
            .iter()
            .position(|gesture| gesture.finger == finger);
        let known = known.map(|index| self.gestures.swap_remove(index));
        if pointer.phase == Phase::Down {
            self.gestures
                .push(Gesture::new(finger, pointer.at, env.now()));
            return Vec::new();
        }
        let Some(mut gesture) = known else {
            return Vec::new();
        };
        let actions = gesture.follow(pointer, env.now());
        if !pointer.phase.ends() {
            self.gestures.push(gesture);
        }
        actions
    }

    /// When the boards next look different.
    pub(crate) fn wake(game: &LiveGame, env: Env<'_>) -> Wake {
        let mut wake = match game.ghost() {
            Some(ghost) => ghost.wake(game.first_seat(), env.look),
            None => Wake::Never,
        };
        for id in game.shown_seats() {
            let seat = &game.seats()[id];
            let stage = seat.stage();
            let clock = stage
                .clock_step(env.look)
                .and_then(|step| seat.next_multiple_of(step));
            wake = wake
                .min(stage.wake(env.look))
                .min(clock.map_or(Wake::Never, Wake::At));
        }
        wake
    }

    fn cursor(&self, seat: usize, stage: &Stage) -> Pos {
        let board = &stage.visible().board;
        self.cursors[seat].unwrap_or(Pos::new(board.width() / 2, board.height() / 2))
    }

    /// The boards, as `paint` draws them in the places that `arrange` gives.
    pub(crate) fn boards<'a, M: Message + From<Steer>>(
        &'a self,
        game: &'a LiveGame,
        arrange: Arrange,
        paint: impl Fn(&[StageLayout], &mut Painter<'_>) + 'a,
        env: Env<'a>,
    ) -> Element<'a, M> {
        let stage = game.stage();
        let layouts = move |area| arrange(&game.shown_rules(), area, env);
        let player = game.first_seat().player();
        let takes_cells =
            !game.is_real_time() && !game.is_watching() && game.phase() == GamePhase::Running;
        let cursor = self.cursor(0, stage);

        let name = env.text.rules_title(stage.rules());
        let boards = board("boards", name, move |area, painter| {
            let layouts = layouts(area);
            paint(&layouts, painter);
            if takes_cells {
                self.paint_cursors(game, &layouts, env, painter);
            }
        });
        if !takes_cells {
            let on_finger = move |pointer: Pointer, area| {
                let is_steered =
                    pointer.finger.is_some() && player == Player::Person && game.is_real_time();
                is_steered.then(|| Steer::Finger(in_tiles(pointer, &layouts(area)[0])).into())
            };
            return boards.on_pointer(on_finger).build().autofocus();
        }

        let choose = |cell| {
            Steer::Choose {
                seat: 0,
                cell,
                shows_cursor: true,
            }
            .into()
        };
        let grid = boards
            .on_pointer(move |pointer, area| {
                point_at_cell(pointer, game, &layouts(area), cursor).map(M::from)
            })
            .on_key(move |key| {
                if matches!(key, Key::ENTER | Key::SPACE) {
                    return Some(choose(cursor));
                }
                let board = &stage.visible().board;
                let to = stepped_cursor(cursor, key, board.width(), board.height())?;
                Some(Steer::MoveCursor(to).into())
            })
            .cells(move |area| {
                grid_cells(
                    stage,
                    &layouts(area)[0].grid,
                    cursor,
                    env.text,
                    |cell| Steer::MoveCursor(cell).into(),
                    choose,
                )
            })
            .build();
        column()
            .push(grid.autofocus().fill())
            .push(announcement(turn_in_words(game, env)))
    }

    fn paint_cursors(
        &self,
        game: &LiveGame,
        layouts: &[StageLayout],
        env: Env<'_>,
        painter: &mut Painter<'_>,
    ) {
        for (id, (seat, layout)) in game.seats().iter().zip(layouts).enumerate() {
            let is_wanted = self.cursors[id].is_some() || env.device != Device::Touch;
            let is_shown = is_wanted && !self.is_cursor_hidden;
            if seat.player().is_here() {
                let cursor = is_shown.then(|| self.cursor(id, seat.stage()));
                seat.stage().paint_cursor(cursor, layout, env.look, painter);
            }
        }
    }

    /// Puts the boards in the game's scene, with the on-screen buttons for a finger that has a piece
    /// to steer.
    pub(crate) fn in_scene<'a, M: Message + From<Steer>>(
        boards: Element<'a, M>,
        game: &LiveGame,
        env: Env<'_>,
    ) -> Element<'a, M> {
        if !Self::has_buttons(game, env) {
            let scene = boards.exactly(Self::scene_size(game, env));
            return column()
                .justify(Alignment::Centre)
                .align_items(Alignment::Centre)
                .push(scene);
        }
        let on_touch = |action, state| Steer::Touch(action, state).into();
        with_touch_pad(boards, game.stage(), on_touch, env)
    }

    /// The same under a header. On a phone that lies on its side the header takes no height from the
    /// board, as it has a corner to itself.
    pub(crate) fn under_header<'a, M: Message + From<Steer>>(
        header: Element<'a, M>,
        boards: Element<'a, M>,
        game: &LiveGame,
        env: Env<'_>,
    ) -> Element<'a, M> {
        let header = header
            .gap(Gap::Medium)
            .align_items(Alignment::Centre)
            .padding(Gap::Small, Gap::Small)
            .rigid();
        let scene = if env.scene().is_short() {
            let corner = column().push(header.width(Length::new(8.5, 0)));
            let boards = column().padding(Gap::None, Gap::Small).push(boards.fill());
            layers([Self::in_scene(boards, game, env), corner])
        } else {
            Self::in_scene(column().push(header).push(boards.fill()), game, env)
        };
        scene.accent(game.stage().accent())
    }

    pub(crate) fn has_buttons(game: &LiveGame, env: Env<'_>) -> bool {
        env.device == Device::Touch
            && game.first_seat().player() == Player::Person
            && game.is_real_time()
            && !game.is_watching()
    }

    /// A battle has use for all the width that there is.
    pub(crate) fn scene_size(game: &LiveGame, env: Env<'_>) -> Size {
        let scene = env.scene();
        let mut size = scene.content.size();
        if game.battle().is_some() && !scene.is_portrait() {
            let widest = if scene.is_coarse() {
                f32::MAX
            } else {
                WIDEST_BATTLE * size.h
            };
            size.w = scene.surface.size.w.min(widest).max(size.w);
        }
        size
    }
}

/// What a mouse or a finger does on the board of someone here, in a game of turns. `cursor` is the
/// first seat's, which follows the mouse unless a friend shares that.
fn point_at_cell(
    pointer: Pointer,
    game: &LiveGame,
    layouts: &[StageLayout],
    cursor: Pos,
) -> Option<Steer> {
    let is_mouse = pointer.finger.is_none();
    for (id, (seat, layout)) in game.seats().iter().zip(layouts).enumerate() {
        let Some(cell) = layout.grid.cell_at(pointer.at).map(Pos::from) else {
            continue;
        };
        let is_alone = seat.player() == Player::Person;
        return match pointer.phase {
            Phase::Down if seat.player().is_here() => Some(Steer::Choose {
                seat: id,
                cell,
                shows_cursor: is_mouse,
            }),
            Phase::Move if is_alone && is_mouse && cell != cursor => Some(Steer::MoveCursor(cell)),
            _ => None,
        };
    }
    None
}

fn in_tiles(pointer: Pointer, layout: &StageLayout) -> Pointer {
    let middle = layout.grid.rect.centre();
    let at = Point {
        x: (pointer.at.x - middle.x) / layout.grid.tile,
        y: (pointer.at.y - middle.y) / layout.grid.tile,
    };
    Pointer { at, ..pointer }
}
