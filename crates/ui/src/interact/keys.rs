//! The keys that move about a screen. They are fixed, so that no binding can lock a player out.

use tilefall_draw::Point;

use super::handler::Handler;
use super::neighbour::neighbour;
use crate::key::{Key, KeyState};
use crate::layout::Placed;
use crate::state::{Focus, ListRow};
use crate::widget::Behaviour;

impl Handler<'_, '_> {
    pub(super) fn on_key(&mut self, key: Key, state: KeyState) {
        let key = key.in_menus();
        // Holding a key repeats a step, but never a press of a button or a command to a row.
        let is_command = self.has_shortcut(key) && !matches!(key, Key::LEFT | Key::RIGHT);
        let acts_once = is_command || matches!(key, Key::ENTER | Key::SPACE | Key::ESC);
        if state == KeyState::Release || (acts_once && !state.is_press()) {
            return;
        }
        if let Some(focus) = self.layout.focus
            && self.offer_to_control(focus, key)
        {
            self.response.is_handled = true;
            return;
        }
        match key {
            Key::ENTER | Key::SPACE => self.press_focus(),
            Key::ESC => self.dismiss_dialog(),
            Key::BACKSPACE if state.is_press() => self.dismiss_dialog(),
            Key::TAB => self.cycle(1),
            Key::BACK_TAB => self.cycle(-1),
            Key::LEFT => self.step(Point { x: -1.0, y: 0.0 }),
            Key::RIGHT => self.step(Point { x: 1.0, y: 0.0 }),
            Key::UP => self.step(Point { x: 0.0, y: -1.0 }),
            Key::DOWN => self.step(Point { x: 0.0, y: 1.0 }),
            Key::PAGE_UP => self.leap(-1.0),
            Key::PAGE_DOWN => self.leap(1.0),
            Key::HOME => self.leap(f32::NEG_INFINITY),
            Key::END => self.leap(f32::INFINITY),
            _ => {}
        }
    }

    fn has_shortcut(&self, key: Key) -> bool {
        self.layout.focus.is_some_and(|focus| {
            let shortcuts = &self.layout.nodes[focus].widget.focus.shortcuts;
            shortcuts.iter().any(|shortcut| shortcut.key == key)
        })
    }

    /// Returns whether the control has a use of its own for the key.
    fn offer_to_control(&mut self, index: usize, key: Key) -> bool {
        let shortcuts = &self.layout.nodes[index].widget.focus.shortcuts;
        let message = if let Some(shortcut) = shortcuts.iter().find(|shortcut| shortcut.key == key)
        {
            Some(shortcut.message.clone())
        } else {
            match (self.behaviour(index), key) {
                (Behaviour::Adjust(adjust), Key::LEFT) => adjust.stepped(-1),
                (Behaviour::Adjust(adjust), Key::RIGHT) => adjust.stepped(1),
                (Behaviour::Edit(edit), _) => return self.edit_by_key(edit, key),
                (Behaviour::Board(board), _) => {
                    let Some(message) = board.on_key.as_ref().and_then(|on_key| on_key(key)) else {
                        return false;
                    };
                    Some(message)
                }
                _ => return false,
            }
        };
        self.focus(index);
        self.send(message);
        true
    }

    fn press_focus(&mut self) {
        if let Some(focus) = self.layout.focus {
            self.focus(focus);
            self.activate(focus);
        }
    }

    fn dismiss_dialog(&mut self) {
        if let Some(dialog) = self.layout.dialog
            && let Behaviour::Modal(Some(on_dismiss)) = self.behaviour(dialog)
        {
            self.send(Some(on_dismiss.clone()));
        }
    }

    fn move_focus(&mut self, to: usize) {
        self.focus(to);
        self.response.has_moved_focus = self.layout.focus != Some(to);
    }

    fn cycle(&mut self, steps: isize) {
        let controls: Vec<usize> = self.layout.controls().collect();
        let Some(here) = controls
            .iter()
            .position(|&index| Some(index) == self.layout.focus)
        else {
            return;
        };
        let next = (here as isize + steps).rem_euclid(controls.len() as isize);
        self.move_focus(controls[next as usize]);
    }

    fn step(&mut self, way: Point) {
        if way.y != 0.0 && self.scroll_words(|pitch, _| way.y * pitch) {
            return;
        }
        if let Some(focus) = self.layout.focus
            && let Some(next) = neighbour(self.layout, focus, way)
        {
            self.move_focus(next);
        }
    }

    /// Scrolls an area that has only words in it, which no focus could bring into sight. `distance`
    /// is given the height of a line and of a page. Returns whether anything moved.
    fn scroll_words(&mut self, distance: impl Fn(f32, f32) -> f32) -> bool {
        let nodes = &self.layout.nodes;
        let has_only_words = |&index: &usize| {
            !nodes[index..nodes[index].end]
                .iter()
                .any(Placed::is_focusable)
        };
        let Some(scroller) = self.overflowing().find(has_only_words) else {
            return false;
        };
        let Some(scroll) = nodes[scroller].scroll else {
            return false;
        };
        self.scroll_to(
            scroller,
            scroll.offset + distance(scroll.pitch, nodes[scroller].rect.h),
        )
    }

    /// Moves by so many pages. Infinitely many reach an end.
    fn leap(&mut self, pages: f32) {
        // An area may have no height, and infinitely many pages of none would be no number.
        if self.scroll_words(|line, page| pages * page.max(line)) {
            return;
        }
        let Some(focus) = self.layout.focus else {
            return;
        };
        let node = &self.layout.nodes[focus];
        let viewport = self.layout.viewport(focus);
        let scroll = node
            .scroller
            .and_then(|scroller| self.layout.nodes[scroller].scroll);
        if let Some(row) = node.row
            && let Some(scroll) = scroll
        {
            let last = ((scroll.most + viewport.h) / scroll.pitch).floor();
            let rows_a_page = (viewport.h / scroll.pitch).floor().max(1.0);
            let index = (row.index as f32 + pages * rows_a_page).clamp(0.0, last) as usize;
            let focus = Focus {
                control: None,
                row: Some(ListRow { index, ..row }),
            };
            self.state.set_focus(self.layout.dialog_id(), focus);
            self.state.has_scrolled_away = false;
            self.response.is_handled = true;
            return;
        }

        let nodes = &self.layout.nodes;
        let is_alongside = |&index: &usize| {
            nodes[index].scroller == node.scroller && !nodes[index].widget.focus.skips_arrows
        };
        let mut controls = self.layout.controls().filter(is_alongside);
        let goal = node.rect.y + pages * viewport.h.max(1.0);
        let next = if pages < 0.0 {
            controls.find(|&index| nodes[index].rect.y >= goal)
        } else {
            controls.rfind(|&index| nodes[index].rect.y <= goal)
        };
        if let Some(next) = next {
            self.move_focus(next);
        }
    }
}
