//! What is done to a host's mirror of the semantic tree, by Tab or by a screen reader.

use super::handler::Handler;
use crate::describe::cell_id;
use crate::input::{ControlAction, NodeId};
use crate::widget::Behaviour;

impl Handler<'_, '_> {
    pub(super) fn on_control(&mut self, id: NodeId, action: &ControlAction) {
        let control = self
            .layout
            .find(id)
            .filter(|&index| self.layout.nodes[index].is_focusable());
        let Some(index) = control else {
            return self.on_cell(id, action);
        };
        self.focus(index);
        match (action, self.behaviour(index)) {
            (ControlAction::Activate, _) => self.activate(index),
            (ControlAction::Step(steps), Behaviour::Adjust(adjust)) => {
                self.send(adjust.stepped(*steps));
            }
            (ControlAction::SetText(text), Behaviour::Edit(edit)) => {
                self.replace(edit, 0..edit.text.len(), text);
            }
            _ => {}
        }
    }

    fn on_cell(&mut self, id: NodeId, action: &ControlAction) {
        for index in self.layout.active() {
            let node = &self.layout.nodes[index];
            let Behaviour::Board(board) = &node.widget.behaviour else {
                continue;
            };
            let Some(cells) = &board.cells else { continue };
            for (row, cells) in cells(node.rect).into_iter().enumerate() {
                let is_wanted = |column: &usize| cell_id(node.id, row, Some(*column)) == id;
                let Some(column) = (0..cells.len()).find(is_wanted) else {
                    continue;
                };
                let cell = &cells[column];
                self.focus(index);
                match action {
                    ControlAction::Activate => self.send(Some(cell.on_press.clone())),
                    _ if cell.is_cursor => {}
                    _ => self.send(Some(cell.on_focus.clone())),
                }
                return;
            }
        }
    }
}
