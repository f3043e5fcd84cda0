//! What is on a screen, for screen readers, for the browser's DOM, and for tests.

use tilefall_draw::{Colour, Rect};

use crate::input::NodeId;

/// One element as assistive technology knows it.
#[derive(Clone, Debug, PartialEq)]
pub struct Node {
    /// The same from frame to frame, and unique in its tree.
    pub id: NodeId,
    /// What kind of thing it is.
    pub role: Role,
    /// A control's visible label, or the words of a text.
    pub name: String,
    /// What else is written on it.
    pub description: String,
    /// Where it is on the surface. It is empty if the element is scrolled out of sight.
    pub rect: Rect,
    /// Whether it has the focus.
    pub is_focused: bool,
    /// Its parts, in reading order.
    pub children: Vec<Node>,
}

/// What kind of thing a [`Node`] is, after ARIA's roles.
#[derive(Clone, Debug, PartialEq)]
pub enum Role {
    /// The root, named by the screen's title.
    Screen,
    /// A modal dialog. While one is open, nothing under it is in the tree.
    Dialog,
    /// The title of a screen or a dialog.
    Heading,
    /// Words.
    Text,
    /// Words that are read out when they appear or change. Its rectangle may be empty.
    Status,
    /// A picture, such as a chart or a board that is only looked at.
    Image,
    /// A board that takes keys while it has the focus.
    Board,
    /// A board whose cells can be chosen. It holds [`Role::Row`]s of [`Role::GridCell`]s.
    Grid,
    /// A cell of a grid. Only the one under the cursor is a stop for Tab.
    GridCell {
        /// Whether the cursor is on it.
        is_cursor: bool,
        /// Whether it is picked.
        is_selected: bool,
    },
    /// A button.
    Button,
    /// A setting that is on or off.
    Switch {
        /// Whether it is on.
        is_on: bool,
    },
    /// One of some options, stepped through by Left and Right.
    Choice(Range),
    /// A number in a range.
    Slider(Range),
    /// A row of [`Role::Tab`]s.
    TabList,
    /// A tab.
    Tab {
        /// Whether it is the one that is shown.
        is_selected: bool,
    },
    /// A box of text.
    TextInput(TextField),
    /// A list, of which only the [`Role::ListItem`]s in or next to sight are in the tree.
    List,
    /// A row of a list.
    ListItem {
        /// Its place, from 0.
        index: usize,
        /// How many rows the whole list has.
        count: usize,
    },
    /// A table of [`Role::Row`]s.
    Table,
    /// A row of a table or a grid.
    Row,
    /// The head of a table's column.
    ColumnHeader,
    /// The head of a table's row.
    RowHeader,
    /// Any other cell of a table.
    Cell,
}

/// Where a choice or a slider stands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Range {
    /// Its step, from 0.
    pub step: usize,
    /// Its last step.
    pub last: usize,
    /// The value as it is shown.
    pub text: String,
}

/// All that a host needs to put an input of its own in the place of ours.
#[derive(Clone, Debug, PartialEq)]
pub struct TextField {
    /// What it holds.
    pub text: String,
    /// Whether it keeps line breaks. Enter submits it either way.
    pub is_multiline: bool,
    /// Whether its text is only there to be copied.
    pub is_read_only: bool,
    /// In surface units.
    pub font_size: f32,
    /// The colour of its text.
    pub ink: Colour,
    /// The colour behind its text.
    pub paper: Colour,
}

impl Role {
    /// Whether it is something to work, and not only to read.
    pub fn is_control(&self) -> bool {
        matches!(
            self,
            Self::Board
                | Self::GridCell { .. }
                | Self::Button
                | Self::Switch { .. }
                | Self::Choice(_)
                | Self::Slider(_)
                | Self::Tab { .. }
                | Self::TextInput(_)
        )
    }
}

impl Node {
    /// This node and all below it, in reading order.
    pub fn walk(&self) -> Vec<&Self> {
        let mut nodes = vec![self];
        for child in &self.children {
            nodes.extend(child.walk());
        }
        nodes
    }
}
