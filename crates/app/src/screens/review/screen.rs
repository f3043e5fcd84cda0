//! The review's controls, and what they do.

use std::cmp::Reverse;

use tilefall_bots::Move;
use tilefall_client::{Intent, Load, ReplayRef, RequestId, Review, ReviewIntent, Topic};
use tilefall_coach::review::{Verdict, accuracy};
use tilefall_draw::Icon;
use tilefall_rules::GameKind;
use tilefall_stage::{Cells, view_of};
use tilefall_ui::{
    Alignment, Element, Font, Gap, Input, Key, KeyState, Length, Range, Tone, button, button_row,
    column, heading, hint, icon_button, picture, row, scroll, seek_bar, text,
};

use super::message::Message;
use super::move_list::{MOVES_A_PAGE, move_list, page_of};
use super::pictures::{paint_board, paint_chart, sign_of};
use super::shown::Shown;
use crate::env::Env;
use crate::location::{HelpTopic, Location};
use crate::outbox::Outbox;
use crate::parts::{
    back_button, beside_board_with, game_needs, verdict_colour, waiting_for_replay,
};
use crate::screen::{MIN_CELLS, Screen, ScreenBase};

/// A surface that is this wide has the move list.
const WIDTH_FOR_LIST: Length = Length::new(41.0, 112);
const COSTLIEST_OFFERED: usize = 3;

pub(crate) struct ReviewScreen {
    source: ReplayRef,
    request: RequestId,
    /// The move to begin at.
    first_index: usize,
    /// Whether the client has been asked to review the replay, and has reviewed no other since.
    has_asked: bool,
    shown: Option<Shown>,
    /// The moves on the shown one's page of the list.
    page: Vec<Move>,
}

/// The indices of the worst moves, the costliest first.
fn costliest(review: &Review) -> Vec<usize> {
    let mut poor: Vec<usize> = review.at_least(Verdict::Inaccuracy).collect();
    poor.sort_by_cached_key(|&index| Reverse(review.judgements()[index].loss));
    poor.truncate(COSTLIEST_OFFERED);
    poor
}

impl ReviewScreen {
    pub(crate) fn new(source: ReplayRef, request: RequestId, first_index: usize) -> Self {
        Self {
            source,
            request,
            first_index,
            has_asked: false,
            shown: None,
            page: Vec::new(),
        }
    }

    fn index(&self) -> usize {
        self.shown
            .as_ref()
            .map_or(self.first_index, |shown| shown.index)
    }

    fn show(&mut self, index: usize, review: &Review) {
        let index = index.min(review.moves() - 1);
        if let Some(turn) = review.transcript().turn(index) {
            if self.shown.is_none() || index / MOVES_A_PAGE != self.index() / MOVES_A_PAGE {
                self.page = page_of(index, review);
            }
            self.shown = Some(Shown::new(index, turn));
        }
    }
}

impl ScreenBase for ReviewScreen {
    fn location(&self, _: Env<'_>) -> Location {
        Location::Review(self.source.clone(), self.index())
    }

    fn title(&self, env: Env<'_>) -> String {
        env.text.get("review")
    }

    fn game(&self, _: Env<'_>) -> Option<GameKind> {
        Some(self.shown.as_ref()?.turn.rules.game())
    }

    fn intercept(&mut self, input: &Input, env: Env<'_>, out: &mut Outbox) -> bool {
        // On a smaller surface, the wheel is needed for the commentary.
        let has_free_wheel = env.is_as_wide_as(WIDTH_FOR_LIST) && !env.scene().is_short();
        let key = match *input {
            Input::Key(key, state) if state != KeyState::Release => key,
            Input::Scroll(1..) if has_free_wheel => Key::RIGHT,
            Input::Scroll(..=-1) if has_free_wheel => Key::LEFT,
            _ => return false,
        };
        let place = key.character().and_then(|digit| digit.to_digit(10));
        let message = match (key.in_menus(), place) {
            (Key::LEFT, _) => Message::PreviousMove,
            (Key::RIGHT, _) => Message::NextMove,
            (Key::UP, _) => Message::PreviousMistake,
            (Key::DOWN, _) => Message::NextMistake,
            (Key::PAGE_UP, _) => Message::PreviousPage,
            (Key::PAGE_DOWN, _) => Message::NextPage,
            (Key::HOME, _) => Message::Seek(0),
            (Key::END, _) => Message::Seek(usize::MAX),
            _ if key.character() == Some('T') => Message::Lesson,
            (_, Some(place @ 1..)) => Message::Costliest(place as usize - 1),
            _ => return false,
        };
        self.update(message, env, out);
        true
    }

    /// A screen over this one may have had another game reviewed.
    fn on_show(&mut self, env: Env<'_>, _: &mut Outbox) {
        let is_still_open = match (env.client.load(self.request), env.client.review()) {
            (Load::Ready(replay), Some(review)) => review.replay() == &**replay,
            _ => false,
        };
        self.has_asked &= is_still_open;
    }

    fn sync(&mut self, env: Env<'_>, out: &mut Outbox) {
        match env.client.load(self.request) {
            Load::Waiting(_) => {}
            Load::Ready(replay) if !self.has_asked => {
                self.has_asked = true;
                out.send(Intent::Review(ReviewIntent::Open(replay.clone())));
            }
            Load::Ready(_) => match env.client.review() {
                Some(review) if self.shown.is_none() => self.show(self.first_index, review),
                Some(_) => {}
                None => out.back(),
            },
            Load::Failed => out.back(),
        }
    }

    fn on_close(&mut self, out: &mut Outbox) {
        out.send(Intent::Review(ReviewIntent::Stop));
        out.send(Intent::ForgetLoad(self.request));
    }

    fn needs(&self, _: Env<'_>) -> Cells {
        let Some(shown) = &self.shown else {
            return MIN_CELLS;
        };
        let needs = game_needs(&[&shown.turn.rules], 0);
        Cells {
            columns: needs.columns.max(80),
            rows: needs.rows.max(22),
        }
    }

    fn help(&self, _: Env<'_>) -> Option<HelpTopic> {
        Some(HelpTopic::Review)
    }
}

impl Screen for ReviewScreen {
    type Message = Message;

    fn update(&mut self, message: Message, env: Env<'_>, out: &mut Outbox) {
        let Some(review) = env.client.review() else {
            return;
        };
        let Some(shown) = &mut self.shown else { return };
        let here = shown.index;
        let mut mistakes = review.at_least(Verdict::Mistake);
        let wanted = match message {
            Message::Seek(index) => Some(index),
            Message::PreviousPage => Some(here.saturating_sub(MOVES_A_PAGE)),
            Message::NextPage => Some(here + MOVES_A_PAGE),
            Message::Costliest(place) => costliest(review).get(place).copied(),
            Message::PreviousMove => here.checked_sub(1),
            Message::NextMove => Some(here + 1),
            Message::PreviousMistake => mistakes.rfind(|&index| index < here),
            Message::NextMistake => mistakes.find(|&index| index > here),
            Message::BetterLine => {
                if let Some(judgement) = review.judgements().get(here) {
                    shown.step(judgement);
                }
                None
            }
            Message::Lesson => {
                if let Some(lesson) = shown.lesson(review.judgements().get(here)) {
                    out.go(Location::Study(Topic::lesson(lesson)));
                }
                None
            }
            Message::Retry if review.turns_to_retry().next().is_none() => {
                return out.remark(env.text.get("no-mistakes"));
            }
            Message::Retry => {
                out.send(Intent::Review(ReviewIntent::KeepMistakes));
                return out.go(Location::Mistakes);
            }
            Message::StopOrResume if review.is_running() => {
                return out.send(Intent::Review(ReviewIntent::Stop));
            }
            Message::StopOrResume => return out.send(Intent::Review(ReviewIntent::Resume)),
        };
        if let Some(index) = wanted {
            self.show(index, review);
        }
    }

    fn view<'a>(&'a self, env: Env<'a>) -> Element<'a, Message> {
        let Some((review, shown)) = env.client.review().zip(self.shown.as_ref()) else {
            return waiting_for_replay(self.title(env), env);
        };
        let rules = &shown.turn.rules;
        let judgement = review.judgements().get(shown.index);
        let board = picture(env.text.rules_title(rules), move |area, painter| {
            paint_board(shown, judgement, area, env, painter);
        });
        let list = env
            .is_as_wide_as(WIDTH_FOR_LIST)
            .then(|| move_list(&self.page, shown.index, review, env));
        beside_board_with(
            list,
            board,
            header(review, shown, env),
            panel(review, shown, env),
            env,
        )
        .accent(view_of(rules.game()).accent())
    }
}

fn header<'a>(review: &Review, shown: &Shown, env: Env<'_>) -> Element<'a, Message> {
    let mut title = env.text.get("review");
    let mut stop = None;
    if !review.is_done() {
        title = format!("{title} {:.0}%", (100.0 * review.share_done()).floor());
        let label = if review.is_running() {
            "stop"
        } else {
            "resume"
        };
        stop = Some(button(env.text.get(label), Message::StopOrResume));
    }
    let lesson = shown.lesson(review.judgements().get(shown.index));
    let lesson = lesson.map(|_| button(env.text.get("to-lesson"), Message::Lesson));
    row()
        .gap(Gap::Medium)
        .align_items(Alignment::Centre)
        .push(back_button(env))
        .push(heading(title).tone(Tone::Accent).fill())
        .extend(stop)
        .extend(lesson)
}

fn summary(review: &Review, env: Env<'_>) -> String {
    let mut parts = Vec::new();
    if let Some(share) = accuracy(review.judgements().iter()) {
        parts.push(env.commentator().accuracy(share));
    }
    if let Some(race) = review.transcript().race() {
        parts.push(env.commentator().race(race));
    } else if let Some(faults) = review.finesse_faults() {
        parts.push(format!("{} {faults}", env.text.get("finesse-faults")));
    }
    parts.join(" · ")
}

/// Where there is room, the chart has a title, a key to its marks, and its first and last moves.
fn labelled_chart<'a>(
    chart: Element<'a, Message>,
    review: &Review,
    env: Env<'_>,
) -> Element<'a, Message> {
    let scene = env.scene();
    if scene.is_phone() {
        return chart.height(Length::new(1.9, 0));
    }
    let mut key = row()
        .gap(if scene.is_coarse() {
            Gap::Small
        } else {
            Gap::Medium
        })
        .justify(Alignment::Centre)
        .wrapping()
        .fill();
    for verdict in [Verdict::Inaccuracy, Verdict::Mistake, Verdict::Blunder] {
        let judgements = review.judgements().iter();
        let count = judgements
            .filter(|judgement| judgement.verdict == verdict)
            .count();
        let mut name = env.commentator().verdict(verdict);
        if scene.is_coarse() {
            name = format!("{} {name}", sign_of(verdict));
        }
        let colour = verdict_colour(verdict, env.theme());
        key = key.push(hint(format!("{name} {count}")).tone(Tone::Custom(colour)));
    }
    // In a terminal the key takes the whole line.
    let axis_end = |number: usize| (!scene.is_coarse()).then(|| hint(format!("#{number}")).rigid());
    let axis = row()
        .rigid()
        .extend(axis_end(1))
        .push(key)
        .extend(axis_end(review.moves()));
    column()
        .rigid()
        .push(hint(env.text.get("value-chart")).one_line().rigid())
        .push(chart.height(Length::new(3.2, 3)).rigid())
        .push(axis)
}

fn panel<'a>(review: &'a Review, shown: &'a Shown, env: Env<'a>) -> Element<'a, Message> {
    let words = env.text;
    let scene = env.scene();
    let is_phone = scene.is_phone();
    let shows_line =
        |control: Element<'a, Message>| control.shortcut(Key::SPACE, Message::BetterLine);

    let mut worst = row().gap(Gap::Small).height(Length::new(1.85, 1)).rigid();
    for (place, index) in costliest(review).into_iter().enumerate() {
        let verdict = review.judgements()[index].verdict;
        // A terminal has room only for the sign, which the chart's key explains.
        let name = if scene.is_coarse() {
            sign_of(verdict).into()
        } else {
            env.commentator().verdict(verdict)
        };
        let label = format!("#{} {name}", index + 1);
        let tone = Tone::Custom(verdict_colour(verdict, env.theme()));
        let offer = button(label, Message::Costliest(place)).tone(tone);
        worst = worst.push(shows_line(offer).fill());
    }
    let range = Range {
        step: shown.index,
        last: review.moves() - 1,
        text: format!("#{}", shown.index + 1),
    };
    let chart = seek_bar(words.get("moves"), range, Message::Seek, |area, painter| {
        paint_chart(review, shown.index, area, painter);
    });
    let arrow = |icon, label: &str, message| {
        shows_line(icon_button(icon, words.get(label), message)).fill()
    };
    let mistake = Tone::Custom(verdict_colour(Verdict::Mistake, env.theme()));
    let arrows = row()
        .gap(Gap::Small)
        .rigid()
        .push(arrow(Icon::Up, "previous-mistake", Message::PreviousMistake).tone(mistake))
        .push(arrow(Icon::Left, "previous-move", Message::PreviousMove))
        .push(arrow(Icon::Right, "next-move", Message::NextMove))
        .push(arrow(Icon::Down, "following-mistake", Message::NextMistake).tone(mistake));
    let judgement = review.judgements().get(shown.index);
    let commentary = scroll(shown.commentary(judgement, env));
    let commentary = if scene.is_portrait() {
        commentary.rigid().height(Length::new(4.4, 0))
    } else {
        commentary
    };
    let mut actions = vec![button(words.get("better-line"), Message::BetterLine)];
    // A puzzle's move has no meaning apart from the moves before it.
    if !shown.turn.rules.has_goal() {
        let retry = button(words.get("retry-mistakes"), Message::Retry);
        actions.push(shows_line(retry.autofocus()));
    }
    column()
        .gap(if is_phone { Gap::Small } else { Gap::Medium })
        .push(text(summary(review, env)).font(Font::SMALL).rigid())
        .push(worst)
        .push(labelled_chart(shows_line(chart), review, env))
        .push(commentary)
        .push(arrows)
        .push(button_row(actions))
}
