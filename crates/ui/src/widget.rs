//! The data behind an element: what it shows, how it is laid out, and what it does.
//!
//! A widget holds its messages with their types erased. Layout, painting and input are then
//! compiled once and not once for each screen, which keeps the browser's download small.

use std::any::Any;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::rc::Rc;

use tilefall_draw::{Align, Colour, Icon, Rect, Size};

use crate::input::Pointer;
use crate::key::Key;
use crate::painter::Painter;
use crate::semantics::{Range, Role};
use crate::style::{Font, Gap, Length};

/// What a control sends. Its hash names the control, so that the focus follows a choice and not a
/// place: it stays put when other controls come and go, or when the language changes.
pub trait Message: Any + Clone + Hash {}

impl<M: Any + Clone + Hash> Message for M {}

/// A message of any type.
#[derive(Clone)]
pub struct AnyMessage(Rc<dyn Any>);

impl AnyMessage {
    pub(crate) fn new(message: impl Message) -> Self {
        Self(Rc::new(message))
    }

    /// The message, if it is of this type.
    pub fn downcast<M: Message>(&self) -> Option<M> {
        self.0.downcast_ref().cloned()
    }
}

pub(crate) fn hash_of(value: &(impl Hash + ?Sized)) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// The colour of text or of a symbol, by its purpose.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Tone {
    /// What matters most.
    #[default]
    Normal,
    /// Labels, hints and details.
    Muted,
    /// The accent of the screen, or of the game.
    Accent,
    /// Any colour.
    Custom(Colour),
}

#[derive(Default)]
pub(crate) struct Widget<'a> {
    pub(crate) content: Content<'a>,
    pub(crate) skin: Skin,
    pub(crate) behaviour: Behaviour<'a>,
    pub(crate) flex: Flex,
    pub(crate) tone: Tone,
    /// The accent of this widget and of all below it.
    pub(crate) accent: Option<Colour>,
    /// A widget without a role is left out of the semantic tree, but its children are not.
    pub(crate) role: Option<Role>,
    pub(crate) name: String,
    pub(crate) description: String,
    /// Names it from frame to frame. A widget without one is named by its place.
    pub(crate) key: Option<u64>,
    pub(crate) focus: FocusRules,
    pub(crate) children: Vec<Widget<'a>>,
}

pub(crate) type Paint<'a> = Box<dyn Fn(Rect, &mut Painter<'_>) + 'a>;

/// What a widget shows of its own.
#[derive(Default)]
pub(crate) enum Content<'a> {
    #[default]
    None,
    Text(Text),
    Icon(Icon),
    /// A slider's track, filled to this share.
    Track(f32),
    /// Whatever a board or a chart draws in immediate mode.
    Paint(Paint<'a>),
    Rows(Rows<'a>),
}

pub(crate) struct Text {
    pub(crate) words: String,
    pub(crate) font: Font,
    pub(crate) align: Align,
    /// If not, it keeps to one line and is cut short where it must be.
    pub(crate) wraps: bool,
    /// It is as wide as the widest of these, which lines up a column or steadies a choice.
    pub(crate) siblings: Rc<[String]>,
}

/// The rows of a list. Only those in sight are ever built.
pub(crate) struct Rows<'a> {
    pub(crate) count: usize,
    pub(crate) height: Length,
    pub(crate) build: Box<dyn Fn(usize) -> Widget<'a> + 'a>,
}

/// What is painted behind a widget's content.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Skin {
    #[default]
    None,
    Button,
    QuietButton,
    /// A row of a list or of settings.
    Row,
    /// A large framed button, whose content keeps its colours when it has the focus.
    Card,
    Tab {
        is_selected: bool,
    },
    Panel,
    Fill(Colour),
    Field,
    /// A frame that shows only with the focus.
    Outline,
    /// Dims the whole surface.
    Backdrop,
    Dialog,
}

/// What a widget does with input.
#[derive(Default)]
pub(crate) enum Behaviour<'a> {
    #[default]
    None,
    Press(AnyMessage),
    Hold(Hold),
    Adjust(Adjust<'a>),
    /// A part of an [`Adjust`] that steps it by so much.
    Nudge(i32),
    /// A part of an [`Adjust`] that sets it to wherever the pointer is.
    Drag,
    Edit(Edit<'a>),
    Board(BoardInput<'a>),
    Scroll,
    /// Nothing outside it takes input. Esc, or a press beside its card, sends the message.
    Modal(Option<AnyMessage>),
}

pub(crate) struct Hold {
    pub(crate) on_down: AnyMessage,
    pub(crate) on_up: AnyMessage,
    /// Whether a finger can slide between this and others that slide.
    pub(crate) slides: bool,
}

pub(crate) struct Adjust<'a> {
    pub(crate) range: Range,
    /// Whether a step past one end comes to the other.
    pub(crate) cycles: bool,
    pub(crate) on_change: Box<dyn Fn(usize) -> AnyMessage + 'a>,
}

impl Adjust<'_> {
    /// The message for going so many steps up, unless that changes nothing.
    pub(crate) fn stepped(&self, steps: i32) -> Option<AnyMessage> {
        let wanted = self.range.step as i64 + i64::from(steps);
        let last = self.range.last as i64;
        let step = if self.cycles {
            wanted.rem_euclid(last + 1)
        } else {
            wanted.clamp(0, last)
        };
        self.set(step as usize)
    }

    pub(crate) fn set(&self, step: usize) -> Option<AnyMessage> {
        (step != self.range.step).then(|| (self.on_change)(step))
    }
}

pub(crate) struct Edit<'a> {
    pub(crate) text: &'a str,
    pub(crate) is_multiline: bool,
    /// Without this, the text is only there to be copied.
    pub(crate) on_input: Option<Box<dyn Fn(String) -> AnyMessage + 'a>>,
    pub(crate) on_submit: AnyMessage,
}

pub(crate) type OnPointer<'a> = Box<dyn Fn(Pointer, Rect) -> Option<AnyMessage> + 'a>;
pub(crate) type OnKey<'a> = Box<dyn Fn(Key) -> Option<AnyMessage> + 'a>;
pub(crate) type Cells<'a> = Box<dyn Fn(Rect) -> Vec<Vec<GridCell<AnyMessage>>> + 'a>;

#[derive(Default)]
pub(crate) struct BoardInput<'a> {
    pub(crate) on_pointer: Option<OnPointer<'a>>,
    pub(crate) on_key: Option<OnKey<'a>>,
    pub(crate) cells: Option<Cells<'a>>,
}

/// A cell of a board, as a screen reader knows it.
pub struct GridCell<M> {
    /// Its coordinates and what is on it, in words.
    pub name: String,
    /// Where it is drawn.
    pub rect: Rect,
    /// Whether the cursor is on it.
    pub is_cursor: bool,
    /// Whether it is picked.
    pub is_selected: bool,
    /// Sent when a screen reader moves to it.
    pub on_focus: M,
    /// Sent when a screen reader presses it.
    pub on_press: M,
}

#[derive(Default)]
pub(crate) struct FocusRules {
    pub(crate) priority: Priority,
    /// The arrow keys pass it by. Tab and pointers still reach it.
    pub(crate) skips_arrows: bool,
    pub(crate) on_focus: Option<AnyMessage>,
    /// Keys that send a message while it has the focus.
    pub(crate) shortcuts: Vec<Shortcut>,
}

/// Which control has the focus until the player moves it: the first of the highest priority.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Priority {
    First,
    #[default]
    Normal,
    Last,
}

pub(crate) struct Shortcut {
    pub(crate) key: Key,
    pub(crate) message: AnyMessage,
}

/// The part of flexbox that screens use.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Flex {
    pub(crate) is_row: bool,
    pub(crate) wraps: bool,
    pub(crate) gap: Gap,
    pub(crate) padding_across: Option<Length>,
    pub(crate) padding_down: Option<Length>,
    pub(crate) growth: Growth,
    pub(crate) width: Option<Length>,
    pub(crate) height: Option<Length>,
    pub(crate) most_width: Option<Length>,
    pub(crate) most_height: Option<Length>,
    /// A size in surface units, which beats the lengths.
    pub(crate) exact: Option<Size>,
    /// It is at least as large as a finger needs.
    pub(crate) is_target: bool,
    /// It covers its parent, over its earlier siblings.
    pub(crate) is_layer: bool,
    /// Where its children stand along its direction.
    pub(crate) justify: Alignment,
    /// Where they stand across it. By default they stretch.
    pub(crate) align: Option<Alignment>,
}

/// Where children stand in their parent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Alignment {
    /// At the left or the top.
    #[default]
    Start,
    /// In the middle.
    Centre,
    /// At the right or the bottom.
    End,
}

/// How a widget takes the room that is left in its parent.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Growth {
    /// It keeps its natural size, or wraps where that does not fit.
    #[default]
    Natural,
    /// It keeps its natural size, whatever happens.
    Rigid,
    /// It adds a share of the spare room to its natural size.
    Spread,
    /// It takes so many shares of the room, whatever its content.
    Fill(f32),
    /// It keeps its natural size where there is room, and may shrink to nothing.
    Yield,
}
