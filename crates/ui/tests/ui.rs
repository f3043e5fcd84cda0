//! The element tree with no app: the same trees take the same input on pixels and in character cells.

#![allow(clippy::unwrap_used)]

use std::rc::Rc;

use tilefall_draw::{BuiltInFonts, CharacterCells, Icon, Point, Rect, Scene, Surface};
use tilefall_ui::{
    ControlAction, Element, HoldButton, Input, Key, KeyState, Layout, Length, Node, Phase, Pointer,
    Range, Style, UiState, button, column, dialog, hold_button, layers, list, row, screen, scroll,
    slider, text, text_input,
};

#[derive(Clone, Debug, Hash, PartialEq)]
enum Message {
    Pressed(String),
    Released(String),
    Edited(String),
    Slid(usize),
    Dismissed,
}

fn pressed(label: &str) -> Message {
    Message::Pressed(label.into())
}

/// What the trees are built from.
#[derive(Default)]
struct Model {
    text: String,
    step: usize,
    has_extra: bool,
    has_room: bool,
}

type View = for<'a> fn(&'a Model) -> Element<'a, Message>;

/// One tree on one surface, and what it has sent.
struct Bench {
    view: View,
    model: Model,
    style: Style,
    state: UiState,
    sent: Vec<Message>,
}

/// The tree on pixels, and then in a terminal.
fn benches(view: View) -> [Bench; 2] {
    let pixels = Style::new(
        Scene::new(Surface::pixels(960, 640)),
        Rc::new(BuiltInFonts::default()),
    );
    let cells = Style::new(
        Scene::new(Surface::characters(80, 24)),
        Rc::new(CharacterCells),
    );
    [pixels, cells].map(|style| Bench {
        view,
        model: Model::default(),
        style,
        state: UiState::default(),
        sent: Vec::new(),
    })
}

impl Bench {
    fn send(&mut self, input: &Input) -> &mut Self {
        let tree = screen("Test", (self.view)(&self.model));
        let response = Layout::new(tree, &self.state, &self.style).handle(input, &mut self.state);
        for message in response.messages {
            let message: Message = message.downcast().unwrap();
            match &message {
                Message::Edited(text) => self.model.text.clone_from(text),
                Message::Slid(step) => self.model.step = *step,
                _ => {}
            }
            self.sent.push(message);
        }
        self
    }

    fn keys(&mut self, keys: &[Key]) -> &mut Self {
        for &key in keys {
            self.send(&Input::Key(key, KeyState::Tap));
        }
        self
    }

    fn pointer(&mut self, finger: u32, phase: Phase, at: Point) -> &mut Self {
        let finger = Some(finger);
        self.send(&Input::Pointer(Pointer { finger, phase, at }))
    }

    fn drag(&mut self, from: Point, to: Point) -> &mut Self {
        self.pointer(1, Phase::Down, from)
            .pointer(1, Phase::Move, to)
            .pointer(1, Phase::Up, to)
    }

    fn semantics(&self) -> Node {
        let tree = screen("Test", (self.view)(&self.model));
        Layout::new(tree, &self.state, &self.style).semantics()
    }

    fn controls(&self) -> Vec<Node> {
        self.semantics()
            .walk()
            .into_iter()
            .filter(|node| node.role.is_control())
            .cloned()
            .collect()
    }

    fn control(&self, label: &str) -> Node {
        self.controls()
            .into_iter()
            .find(|control| control.name == label)
            .unwrap()
    }

    fn middle(&self, label: &str) -> Point {
        self.control(label).rect.centre()
    }

    fn focused(&self) -> String {
        self.controls()
            .into_iter()
            .find(|control| control.is_focused)
            .unwrap()
            .name
    }

    /// The label that has the focus after each key.
    fn tour(&mut self, keys: &[Key]) -> String {
        let stops: Vec<String> = keys
            .iter()
            .map(|&key| self.keys(&[key]).focused())
            .collect();
        stops.join(" ")
    }
}

fn labelled<'a>(label: &str) -> Element<'a, Message> {
    button(label, pressed(label))
}

/// `A B` over `C D`, and on top of them an extra button if the model has one.
fn square(model: &Model) -> Element<'_, Message> {
    let line = |labels: [&str; 2]| row().extend(labels.map(|label| labelled(label).fill()));
    let extra = model.has_extra.then(|| labelled("Extra"));
    column()
        .extend(extra)
        .push(line(["A", "B"]))
        .push(line(["C", "D"]))
}

fn long_column(_: &Model) -> Element<'_, Message> {
    scroll(column().extend((0..100).map(|index| labelled(&index.to_string()))))
}

/// The extra row is the one labelled 2.
fn rows(model: &Model) -> Element<'_, Message> {
    let labels: Vec<usize> = (0..1000)
        .filter(|&label| label != 2 || model.has_extra)
        .collect();
    list("Rows", labels.len(), Length::new(2.0, 1), move |index| {
        labelled(&labels[index].to_string())
    })
}

fn square_under_dialog(model: &Model) -> Element<'_, Message> {
    let body = column().push(labelled("Yes")).push(labelled("No"));
    layers([
        square(model),
        dialog(
            "Sure?",
            Length::new(10.0, 30),
            body,
            Some(Message::Dismissed),
        ),
    ])
}

fn field(model: &Model) -> Element<'_, Message> {
    column().push(text_input(
        "Name",
        &model.text,
        Message::Edited,
        pressed("Submit"),
    ))
}

fn volume(model: &Model) -> Element<'_, Message> {
    let range = Range {
        step: model.step,
        last: 10,
        text: model.step.to_string(),
    };
    column().push(slider("Volume", range, vec!["10".into()], Message::Slid))
}

fn pad(_: &Model) -> Element<'_, Message> {
    let held = |label: &str, slides| {
        let button = HoldButton {
            icon: Icon::Left,
            name: label.into(),
            on_down: pressed(label),
            on_up: Message::Released(label.into()),
            slides,
        };
        hold_button(button).fill()
    };
    row().extend([held("Left", true), held("Right", true), held("Drop", false)])
}

#[test]
fn tab_goes_round_in_reading_order_and_back_tab_returns() {
    for mut bench in benches(square) {
        assert_eq!(bench.tour(&[Key::TAB; 4]), "B C D A");
        assert_eq!(bench.tour(&[Key::BACK_TAB; 2]), "D C");
    }
}

#[test]
fn an_arrow_goes_to_the_neighbour_that_way_and_wraps_at_the_edge() {
    for mut bench in benches(square) {
        assert_eq!(
            bench.tour(&[Key::DOWN, Key::RIGHT, Key::UP, Key::LEFT]),
            "C D B A"
        );
        assert_eq!(bench.tour(&[Key::LEFT, Key::UP]), "B D");
    }
}

#[test]
fn a_held_enter_presses_once() {
    for mut bench in benches(square) {
        for state in [KeyState::Press, KeyState::Repeat, KeyState::Release] {
            bench.send(&Input::Key(Key::ENTER, state));
        }
        assert_eq!(bench.sent, [pressed("A")]);
    }
}

#[test]
fn a_click_needs_a_press_and_a_release_on_one_control() {
    for mut bench in benches(square) {
        let first = bench.middle("A");
        let last = bench.middle("D");
        bench.drag(first, last);
        bench.pointer(1, Phase::Up, last);
        bench
            .pointer(1, Phase::Down, last)
            .pointer(1, Phase::Cancel, last);
        assert_eq!(bench.sent, []);
        assert_eq!(bench.drag(last, last).sent, [pressed("D")]);
    }
}

#[test]
fn a_drag_scrolls_and_does_not_click() {
    for mut bench in benches(long_column) {
        let from = bench.middle("6");
        let to = bench.middle("2");
        bench.drag(from, to);
        assert_eq!(bench.sent, []);
        assert_eq!(bench.middle("6"), to);
        assert_eq!(bench.control("0").rect, Rect::default());
    }
}

#[test]
fn words_that_had_no_room_when_end_was_pressed_show_once_they_have() {
    fn squeezed(model: &Model) -> Element<'_, Message> {
        let words = column().push(text("one")).push(text("two"));
        let height = if model.has_room {
            Length::new(5.0, 5)
        } else {
            Length::new(0.0, 0)
        };
        column().push(column().height(height).rigid().push(scroll(words)))
    }
    for mut bench in benches(squeezed) {
        bench.keys(&[Key::END]);
        bench.model.has_room = true;
        let root = bench.semantics();
        let top_of = |words: &str| {
            let mut nodes = root.walk().into_iter();
            nodes.find(|node| node.name == words).unwrap().rect.y
        };
        assert_eq!(top_of("one"), 0.0);
        assert!(top_of("two") > 0.0);
    }
}

#[test]
fn controls_move_when_the_words_before_them_change() {
    fn after_words(model: &Model) -> Element<'_, Message> {
        let words = text(model.text.clone()).rigid();
        row().push(words).push(button("A", pressed("A")))
    }
    for mut bench in benches(after_words) {
        let before = bench.middle("A").x;
        bench.model.text = "some words".into();
        assert!(bench.middle("A").x > before);
    }
}

#[test]
fn the_focus_brings_its_control_into_sight() {
    for mut bench in benches(long_column) {
        assert_eq!(bench.tour(&[Key::END]), "99");
        assert!(bench.control("99").rect.h > 0.0);
    }
}

#[test]
fn the_focus_follows_its_message_when_controls_come_and_go() {
    for mut bench in benches(square) {
        bench.keys(&[Key::TAB]).model.has_extra = true;
        assert_eq!(bench.focused(), "B");
        bench.keys(&[Key::TAB]).model.has_extra = false;
        assert_eq!(bench.keys(&[Key::ENTER]).sent, [pressed("C")]);
    }
}

#[test]
fn the_focus_keeps_its_place_when_its_row_is_deleted() {
    for mut bench in benches(rows) {
        bench.model.has_extra = true;
        assert_eq!(bench.tour(&[Key::DOWN; 2]), "1 2");
        bench.model.has_extra = false;
        assert_eq!(bench.focused(), "3");
    }
}

#[test]
fn keys_reach_rows_of_a_list_that_have_not_been_built() {
    for mut bench in benches(rows) {
        assert!(bench.controls().len() < 40);
        assert_eq!(bench.tour(&[Key::END, Key::UP, Key::HOME]), "999 998 0");
        assert_eq!(bench.keys(&[Key::DOWN; 60]).focused(), "61");
    }
}

#[test]
fn a_dialog_keeps_the_focus_and_hides_what_is_under_it() {
    for mut bench in benches(square_under_dialog) {
        assert_eq!(bench.controls().len(), 2);
        assert_eq!(bench.tour(&[Key::TAB, Key::TAB, Key::UP]), "No Yes No");
        assert_eq!(bench.keys(&[Key::ESC]).sent, [Message::Dismissed]);
    }
}

#[test]
fn nothing_under_a_dialog_can_be_pressed() {
    for mut bench in benches(square) {
        let covered = bench.control("A");
        bench.view = square_under_dialog;
        bench.send(&Input::Control(covered.id, ControlAction::Activate));
        bench.drag(covered.rect.centre(), covered.rect.centre());
        assert_eq!(bench.sent, [Message::Dismissed]);
    }
}

#[test]
fn the_caret_moves_and_deletes_by_whole_characters() {
    for mut bench in benches(field) {
        bench.send(&Input::Typed("añ日🙂z".into()));
        assert_eq!(bench.keys(&[Key::LEFT, Key::BACKSPACE]).model.text, "añ日z");
        assert_eq!(
            bench
                .keys(&[Key::LEFT])
                .send(&Input::Typed("é".into()))
                .model
                .text,
            "añé日z"
        );
        assert_eq!(
            bench.keys(&[Key::HOME, Key::RIGHT, Key::DELETE]).model.text,
            "aé日z"
        );
        assert_eq!(
            bench
                .keys(&[Key::HOME, Key::LEFT, Key::BACKSPACE])
                .model
                .text,
            "aé日z"
        );
        assert_eq!(
            bench.keys(&[Key::END, Key::RIGHT, Key::DELETE]).model.text,
            "aé日z"
        );
    }
}

#[test]
fn lines_pasted_into_a_one_line_input_are_joined() {
    for mut bench in benches(field) {
        assert_eq!(
            bench.send(&Input::Pasted("one\r\ntwo\n".into())).model.text,
            "one two"
        );
    }
}

#[test]
fn a_slider_follows_a_drag_and_stops_at_its_ends() {
    for mut bench in benches(volume) {
        let rect = bench.control("Volume").rect;
        let at = |x| Point {
            x,
            y: rect.centre().y,
        };
        // The track lies left of the two arrows and the value.
        let on_track = at(rect.right() - bench.style.width(Length::new(7.5, 14)));
        bench.pointer(1, Phase::Down, on_track);
        assert!((1..10).contains(&bench.model.step), "{}", bench.model.step);
        assert_eq!(
            bench.pointer(1, Phase::Move, at(rect.right())).model.step,
            10
        );
        assert_eq!(bench.pointer(1, Phase::Move, at(rect.x)).model.step, 0);
        bench.pointer(1, Phase::Up, at(rect.x));
        assert_eq!(bench.pointer(1, Phase::Move, on_track).model.step, 0);
        assert_eq!(bench.keys(&[Key::LEFT, Key::RIGHT]).model.step, 1);
    }
}

#[test]
fn two_fingers_hold_two_buttons_and_each_lets_go_of_its_own() {
    for mut bench in benches(pad) {
        let left = bench.middle("Left");
        let drop = bench.middle("Drop");
        bench
            .pointer(1, Phase::Down, left)
            .pointer(2, Phase::Down, drop);
        bench
            .pointer(1, Phase::Up, drop)
            .pointer(2, Phase::Cancel, drop);
        let releases = ["Left", "Drop"].map(|label| Message::Released(label.into()));
        assert_eq!(bench.sent[..2], [pressed("Left"), pressed("Drop")]);
        assert_eq!(bench.sent[2..], releases);
    }
}

#[test]
fn a_thumb_slides_only_onto_a_button_that_allows_it() {
    for mut bench in benches(pad) {
        let [left, right, drop] = ["Left", "Right", "Drop"].map(|label| bench.middle(label));
        bench
            .pointer(1, Phase::Down, left)
            .pointer(1, Phase::Move, right)
            .pointer(1, Phase::Move, drop);
        assert_eq!(
            bench.sent,
            [
                pressed("Left"),
                Message::Released("Left".into()),
                pressed("Right")
            ]
        );
    }
}
