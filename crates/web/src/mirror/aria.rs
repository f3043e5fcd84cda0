//! The HTML that stands for one node: its tag, attributes and text.

use tilefall_app::{Node, Range, Role, TextField};
use tilefall_draw::{Point, Rect};

use crate::canvas::css_colour;

/// iOS zooms the page when an input with a smaller font takes the focus.
const MIN_INPUT_FONT_PX: f32 = 16.0;

/// The attribute by which an event finds its node.
pub(super) const NODE_ID: &str = "data-node";

/// Where a node's parent is, which CSS positions it from.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Placement {
    /// The parent's top left corner on the surface.
    pub(super) origin: Point,
    /// Surface units to a CSS pixel.
    pub(super) scale: f32,
}

#[derive(Default)]
pub(super) struct Html {
    pub(super) attributes: Vec<Attribute>,
    /// The element's text. It is empty if the node has children.
    pub(super) text: String,
}

#[derive(PartialEq)]
pub(super) struct Attribute {
    pub(super) name: &'static str,
    pub(super) value: String,
}

/// Controls are `div`s with a role. A `button` would make a click of Enter, which the app has
/// already acted on as a key.
pub(super) fn tag(role: &Role) -> &'static str {
    match role {
        Role::Screen => "main",
        Role::Heading => "h1",
        Role::Text | Role::Status => "p",
        Role::TextInput(field) if field.is_multiline => "textarea",
        Role::TextInput(_) => "input",
        _ => "div",
    }
}

/// The ARIA role, where the tag does not imply it.
fn aria_role(role: &Role) -> Option<&'static str> {
    Some(match role {
        Role::Screen | Role::Heading | Role::Text | Role::Status | Role::TextInput(_) => {
            return None;
        }
        // The mirror has nothing under a dialog. `aria-modal` would also hide the live region.
        Role::Dialog => "dialog",
        Role::Image => "img",
        Role::Board => "application",
        Role::Grid => "grid",
        Role::GridCell { .. } => "gridcell",
        Role::Button => "button",
        Role::Switch { .. } => "switch",
        Role::Choice(_) => "spinbutton",
        Role::Slider(_) => "slider",
        Role::TabList => "tablist",
        Role::Tab { .. } => "tab",
        Role::List => "list",
        Role::ListItem { .. } => "listitem",
        Role::Table => "table",
        Role::Row => "row",
        Role::ColumnHeader => "columnheader",
        Role::RowHeader => "rowheader",
        Role::Cell => "cell",
    })
}

/// Whether screen readers take the name from the element's text, and not from `aria-label`.
fn is_named_by_text(role: &Role) -> bool {
    matches!(
        role,
        Role::Heading
            | Role::Text
            | Role::Status
            | Role::GridCell { .. }
            | Role::Button
            | Role::Switch { .. }
            | Role::Tab { .. }
            | Role::ListItem { .. }
            | Role::ColumnHeader
            | Role::RowHeader
            | Role::Cell
    )
}

pub(super) fn is_out_of_sight(rect: Rect) -> bool {
    rect.w <= 0.0 || rect.h <= 0.0
}

impl Html {
    pub(super) fn of(node: &Node, placement: Placement) -> Self {
        let mut html = Self::default();
        if let Some(role) = aria_role(&node.role) {
            html.set("role", role);
        }
        if is_named_by_text(&node.role) && node.children.is_empty() {
            html.text.clone_from(&node.name);
        } else if !node.name.is_empty() {
            html.set("aria-label", &node.name);
        }
        if !node.description.is_empty() {
            html.set("aria-description", &node.description);
        }
        html.set_state(&node.role);
        html.set_focusability(node);
        html.set_look(node, placement);
        html
    }

    fn set(&mut self, name: &'static str, value: impl ToString) {
        self.attributes.push(Attribute {
            name,
            value: value.to_string(),
        });
    }

    fn set_state(&mut self, role: &Role) {
        match role {
            Role::GridCell { is_selected, .. } | Role::Tab { is_selected } => {
                self.set("aria-selected", is_selected);
            }
            Role::Switch { is_on } => self.set("aria-checked", is_on),
            Role::Choice(range) | Role::Slider(range) => self.set_range(range),
            Role::ListItem { index, count } => {
                self.set("aria-posinset", index + 1);
                self.set("aria-setsize", count);
            }
            Role::TextInput(field) => self.set_field(field),
            _ => {}
        }
    }

    fn set_range(&mut self, range: &Range) {
        self.set("aria-valuemin", 0);
        self.set("aria-valuemax", range.last);
        self.set("aria-valuenow", range.step);
        self.set("aria-valuetext", &range.text);
    }

    fn set_field(&mut self, field: &TextField) {
        if field.is_read_only {
            self.set("readonly", "");
        }
        // Names, tokens, codes and positions are spoilt by a phone's corrections.
        self.set("autocapitalize", "off");
        self.set("autocomplete", "off");
        self.set("autocorrect", "off");
        self.set("spellcheck", "false");
        self.set("enterkeyhint", "done");
    }

    fn set_focusability(&mut self, node: &Node) {
        let is_tab_stop = match node.role {
            Role::GridCell { is_cursor, .. } => is_cursor,
            _ => node.role.is_control(),
        };
        if node.role.is_control() {
            self.set(NODE_ID, node.id.0);
        }
        if is_tab_stop {
            self.set("tabindex", 0);
        } else if node.role.is_control() || node.is_focused || node.role == Role::Screen {
            self.set("tabindex", -1);
        }
    }

    /// `index.html` has the rules for the classes, and for all that is the same in every element.
    fn set_look(&mut self, node: &Node, placement: Placement) {
        if is_out_of_sight(node.rect) {
            self.set("class", "unseen");
            return;
        }
        if node.children.is_empty() || node.role.is_control() {
            self.set("class", "touchable");
        }
        let pixels = |length: f32| length / placement.scale;
        let left = pixels(node.rect.x - placement.origin.x);
        let top = pixels(node.rect.y - placement.origin.y);
        let width = pixels(node.rect.w);
        let height = pixels(node.rect.h);
        let mut style = format!("left:{left}px;top:{top}px;width:{width}px;height:{height}px");
        if let Role::TextInput(field) = &node.role {
            let font_size = pixels(field.font_size).max(MIN_INPUT_FONT_PX);
            let ink = css_colour(field.ink);
            let paper = css_colour(field.paper);
            style += &format!(";font-size:{font_size}px;color:{ink};background:{paper}");
        }
        self.set("style", style);
    }
}
