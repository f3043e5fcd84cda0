//! The mouse and fingers. There is one rule for a click: a press and a release on the same control.

use tilefall_draw::Point;

use super::handler::Handler;
use crate::input::{Phase, Pointer};
use crate::state::Press;
use crate::widget::{Behaviour, Skin};

/// A press that strays by this share of a control's height is a drag, and no click.
const DRAG_SHARE: f32 = 0.25;

impl Handler<'_, '_> {
    pub(super) fn on_pointer(&mut self, pointer: Pointer) {
        let known = self
            .state
            .presses
            .iter()
            .position(|press| press.finger == pointer.finger);
        let press = known.map(|index| self.state.presses.swap_remove(index));
        match (pointer.phase, press) {
            (Phase::Down, stale) => {
                self.send(stale.and_then(|press| press.on_up));
                self.press(pointer);
            }
            (Phase::Move, Some(press)) => self.drag(pointer, press),
            (Phase::Move, None) => self.hover(pointer),
            (Phase::Up | Phase::Cancel, Some(press)) => self.release(pointer, press),
            (Phase::Up | Phase::Cancel, None) => {}
        }
    }

    /// The topmost node at a point that does something with a press. A dialog's card does nothing,
    /// but keeps presses from its backdrop.
    fn target_at(&self, point: Point) -> Option<usize> {
        let takes_presses = |index: usize| match self.behaviour(index) {
            Behaviour::None => self.layout.nodes[index].widget.skin == Skin::Dialog,
            Behaviour::Scroll => false,
            _ => true,
        };
        let mut nodes = self.layout.active();
        nodes.rfind(|&index| takes_presses(index) && self.layout.clipped(index).contains(point))
    }

    /// The control that a node is, or is a part of.
    fn control_of(&self, mut index: usize) -> Option<usize> {
        while !self.layout.nodes[index].is_focusable() {
            index = self.layout.nodes[index].parent?;
        }
        Some(index)
    }

    fn target_of(&self, press: &Press) -> Option<usize> {
        self.layout.find(press.target?)
    }

    fn hover(&mut self, pointer: Pointer) {
        let target = self.target_at(pointer.at);
        let control = target.and_then(|target| self.control_of(target));
        let hovered = control.map(|control| self.layout.nodes[control].id);
        if self.state.hovered != hovered {
            self.state.hovered = hovered;
            self.response.is_handled = true;
        }
        if let Some(target) = target {
            self.pass_to_board(target, pointer);
        }
    }

    fn pass_to_board(&mut self, index: usize, pointer: Pointer) {
        if let Behaviour::Board(board) = self.behaviour(index)
            && let Some(on_pointer) = &board.on_pointer
            && let Some(message) = on_pointer(pointer, self.layout.nodes[index].rect)
        {
            self.send(Some(message));
        }
    }

    fn press(&mut self, pointer: Pointer) {
        let nodes = &self.layout.nodes;
        let target = self.target_at(pointer.at);
        let scroller = self
            .overflowing()
            .find(|&index| nodes[index].rect.contains(pointer.at));
        let scroll = scroller.and_then(|index| nodes[index].scroll);
        let mut press = Press {
            finger: pointer.finger,
            target: target.map(|index| nodes[index].id),
            scroller: scroller.map(|index| nodes[index].id),
            start: pointer.at,
            start_offset: scroll.map_or(0.0, |scroll| scroll.offset),
            on_up: None,
        };
        if let Some(target) = target {
            match self.behaviour(target) {
                Behaviour::Hold(hold) => {
                    self.send(Some(hold.on_down.clone()));
                    press.on_up = Some(hold.on_up.clone());
                }
                Behaviour::Board(_) => {
                    self.focus(target);
                    self.pass_to_board(target, pointer);
                }
                // In a scrolling area, it is not yet known whether this press is for scrolling.
                Behaviour::Drag if scroller.is_none() => self.set_by_track(target, pointer.at),
                _ => {}
            }
        }
        self.state.presses.push(press);
    }

    fn drag(&mut self, pointer: Pointer, mut press: Press) {
        let target = self.target_of(&press);
        let across = (pointer.at.x - press.start.x).abs();
        let down = pointer.at.y - press.start.y;
        let has_strayed = across.max(down.abs()) > DRAG_SHARE * self.layout.style.target();
        let scroller = press.scroller.and_then(|id| self.layout.find(id));

        match target.map(|target| (target, self.behaviour(target))) {
            Some((board, Behaviour::Board(_))) => self.pass_to_board(board, pointer),
            Some((held, Behaviour::Hold(hold))) if hold.slides => {
                self.slide(held, pointer, &mut press);
            }
            Some((track, Behaviour::Drag))
                if scroller.is_none() || (has_strayed && across > down.abs()) =>
            {
                press.scroller = None;
                self.set_by_track(track, pointer.at);
            }
            _ => {
                if let Some(scroller) = scroller
                    && (has_strayed || press.target.is_none())
                {
                    press.target = None;
                    self.scroll_to(scroller, press.start_offset - down);
                }
            }
        }
        self.state.presses.push(press);
    }

    /// Lets a thumb move from one held button to another, without lifting.
    fn slide(&mut self, held: usize, pointer: Pointer, press: &mut Press) {
        if let Some(under) = self.target_at(pointer.at)
            && under != held
            && let Behaviour::Hold(hold) = self.behaviour(under)
            && hold.slides
        {
            self.send(press.on_up.replace(hold.on_up.clone()));
            self.send(Some(hold.on_down.clone()));
            press.target = Some(self.layout.nodes[under].id);
        }
    }

    fn release(&mut self, pointer: Pointer, mut press: Press) {
        self.send(press.on_up.take());
        let Some(target) = self.target_of(&press) else {
            return;
        };
        self.pass_to_board(target, pointer);
        if pointer.phase == Phase::Up && self.target_at(pointer.at) == Some(target) {
            self.click(target, pointer.at);
        }
    }

    fn click(&mut self, target: usize, at: Point) {
        if let Behaviour::Modal(on_dismiss) = self.behaviour(target) {
            return self.send(on_dismiss.clone());
        }
        let Some(control) = self.control_of(target) else {
            return;
        };
        match (self.behaviour(target), self.behaviour(control)) {
            (Behaviour::Hold(_) | Behaviour::Board(_), _) => {}
            (Behaviour::Edit(_), _) => self.focus(control),
            (Behaviour::Drag, _) => self.set_by_track(target, at),
            (Behaviour::Nudge(steps), Behaviour::Adjust(adjust)) => {
                self.focus(control);
                self.send(adjust.stepped(*steps));
            }
            _ => {
                // A board keeps the keys while the mouse works the buttons beside it.
                let focused = self.layout.focus.map(|focus| self.behaviour(focus));
                if !matches!(focused, Some(Behaviour::Board(_))) {
                    self.focus(control);
                }
                self.activate(control);
            }
        }
    }

    fn set_by_track(&mut self, track: usize, at: Point) {
        let Some(control) = self.control_of(track) else {
            return;
        };
        let Behaviour::Adjust(adjust) = self.behaviour(control) else {
            return;
        };
        let rect = self.layout.nodes[track].rect;
        // In a terminal the pointer is at the middle of a cell, so each end is half a step in.
        let step = self.layout.style.scene.surface.step.w;
        let share = (at.x - rect.x - step / 2.0) / (rect.w - step).max(1.0);
        let value = (f64::from(share.clamp(0.0, 1.0)) * adjust.range.last as f64).round();
        if self.layout.nodes[control].widget.skin != Skin::Outline {
            self.focus(control);
        }
        self.send(adjust.set(value as usize));
    }
}
