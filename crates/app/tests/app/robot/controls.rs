//! Finds controls by their labels, and works them.

use tilefall_app::{Input, Node};
use tilefall_draw::Point;

use super::Robot;

impl Robot {
    pub(crate) fn nodes(&self) -> Vec<Node> {
        self.app
            .frame()
            .semantics()
            .walk()
            .into_iter()
            .cloned()
            .collect()
    }

    pub(crate) fn controls(&self) -> Vec<Node> {
        self.nodes()
            .into_iter()
            .filter(|node| node.role.is_control())
            .collect()
    }

    pub(crate) fn has_control(&self, label: &str) -> bool {
        self.controls().iter().any(|control| control.name == label)
    }

    /// The first control with this label.
    #[track_caller]
    pub(crate) fn control(&self, label: &str) -> Node {
        let controls = self.controls();
        let names: Vec<&str> = controls
            .iter()
            .map(|control| control.name.as_str())
            .collect();
        let found = controls.iter().find(|control| control.name == label);
        found
            .unwrap_or_else(|| panic!("no `{label}` among {names:?}"))
            .clone()
    }

    /// The label of the control that has the focus.
    pub(crate) fn focused(&self) -> String {
        self.nodes()
            .into_iter()
            .find(|node| node.is_focused)
            .unwrap()
            .name
    }

    /// Turns the wheel until a control is in sight, and gives its middle.
    #[track_caller]
    fn scroll_to(&mut self, label: &str) -> Point {
        if self.control(label).rect.h == 0.0 {
            self.send(Input::Scroll(-1000));
        }
        for _ in 0..100 {
            let rect = self.control(label).rect;
            if rect.h > 0.0 {
                return rect.centre();
            }
            self.send(Input::Scroll(1));
        }
        panic!("`{label}` cannot be scrolled into sight");
    }

    /// Clicks a control with the mouse.
    #[track_caller]
    pub(crate) fn click(&mut self, label: &str) -> &mut Self {
        let at = self.scroll_to(label);
        self.click_at(at)
    }

    /// Taps a control with a finger.
    #[track_caller]
    pub(crate) fn tap(&mut self, label: &str) -> &mut Self {
        let at = self.scroll_to(label);
        self.tap_at(at)
    }

    /// Presses Tab until a control has the focus.
    #[track_caller]
    pub(crate) fn tab_to(&mut self, label: &str) -> &mut Self {
        for _ in 0..100 {
            if self.focused() == label {
                return self;
            }
            self.keys("Tab");
        }
        panic!("Tab never reaches `{label}`");
    }
}
