//! Makes the semantic tree of a layout.

use tilefall_draw::Rect;

use crate::input::NodeId;
use crate::layout::Layout;
use crate::semantics::{Node, Role, TextField};
use crate::text_box::FIELD_FONT;
use crate::widget::{AnyMessage, Behaviour, GridCell, hash_of};

/// The id of a row of a board's cells, or with a column of one of them.
pub(crate) fn cell_id(board: NodeId, row: usize, column: Option<usize>) -> NodeId {
    let column = column.map_or(0, |column| column + 1);
    NodeId(hash_of(&[board.0, row as u64, column as u64]))
}

impl Layout<'_> {
    /// What is on the screen. With a dialog open, that is the dialog and the statuses painted over
    /// it, such as a notice.
    pub fn semantics(&self) -> Node {
        let root = &self.nodes[0];
        let mut children = Vec::new();
        match self.dialog {
            Some(dialog) => {
                self.describe(dialog, &mut children);
                for index in self.nodes[dialog].end..self.nodes.len() {
                    if self.nodes[index].widget.role == Some(Role::Status) {
                        self.describe(index, &mut children);
                    }
                }
            }
            None => self.describe_children(0, &mut children),
        }
        Node {
            id: root.id,
            role: Role::Screen,
            name: root.widget.name.clone(),
            description: String::new(),
            rect: root.rect,
            is_focused: false,
            children,
        }
    }

    fn describe_children(&self, parent: usize, out: &mut Vec<Node>) {
        let mut child = parent + 1;
        while child < self.nodes[parent].end {
            self.describe(child, out);
            child = self.nodes[child].end;
        }
    }

    fn role_of(&self, index: usize) -> Option<Role> {
        let widget = &self.nodes[index].widget;
        let Behaviour::Edit(edit) = &widget.behaviour else {
            return widget.role.clone();
        };
        Some(Role::TextInput(TextField {
            text: edit.text.into(),
            is_multiline: edit.is_multiline,
            is_read_only: edit.on_input.is_none(),
            font_size: self.style.font_size(FIELD_FONT),
            ink: self.style.theme.text,
            paper: self.style.theme.well,
        }))
    }

    fn describe(&self, index: usize, out: &mut Vec<Node>) {
        let Some(role) = self.role_of(index) else {
            return self.describe_children(index, out);
        };
        let placed = &self.nodes[index];
        if matches!(role, Role::Text | Role::Heading) && placed.widget.name.is_empty() {
            return;
        }
        let mut node = Node {
            id: placed.id,
            name: placed.widget.name.clone(),
            description: placed.widget.description.clone(),
            rect: self.clipped(index),
            is_focused: self.focus == Some(index),
            children: Vec::new(),
            role,
        };
        let is_hidden_control = node.role.is_control() && !self.shows(index, placed.rect);
        if is_hidden_control || node.rect.h <= 0.0 {
            node.rect = Rect::default();
        }

        if let Behaviour::Board(board) = &placed.widget.behaviour
            && let Some(cells) = &board.cells
        {
            // The focus of a grid is that of the cell under its cursor.
            let has_focus = std::mem::take(&mut node.is_focused);
            for (row, cells) in cells(placed.rect).into_iter().enumerate() {
                node.children
                    .push(grid_row(placed.id, row, cells, has_focus));
            }
        } else if !node.role.is_control() {
            self.describe_children(index, &mut node.children);
        }
        out.push(node);
    }
}

fn grid_row(board: NodeId, row: usize, cells: Vec<GridCell<AnyMessage>>, has_focus: bool) -> Node {
    let rect = match (cells.first(), cells.last()) {
        (Some(first), Some(last)) => Rect {
            w: last.rect.right() - first.rect.x,
            ..first.rect
        },
        _ => Rect::default(),
    };
    let mut children = Vec::new();
    for (column, cell) in cells.into_iter().enumerate() {
        children.push(Node {
            id: cell_id(board, row, Some(column)),
            role: Role::GridCell {
                is_cursor: cell.is_cursor,
                is_selected: cell.is_selected,
            },
            name: cell.name,
            description: String::new(),
            rect: cell.rect,
            is_focused: has_focus && cell.is_cursor,
            children: Vec::new(),
        });
    }
    Node {
        id: cell_id(board, row, None),
        role: Role::Row,
        name: String::new(),
        description: String::new(),
        rect,
        is_focused: false,
        children,
    }
}
