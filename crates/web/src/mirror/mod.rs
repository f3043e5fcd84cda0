//! The app's semantic tree as real elements over the canvas.
//!
//! They are transparent, but for text inputs. They give the page what a canvas lacks: Tab, screen
//! readers, phone keyboards and IMEs. The app's words reach them only as text and as attributes.

mod aria;
mod element;
mod text_input;

use tilefall_app::{Node, NodeId, Role};
use tilefall_draw::Point;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Element, Event, FocusOptions, HtmlElement};

use self::aria::Placement;
use self::element::MirrorElement;
pub(crate) use self::text_input::TextInput;
use crate::dom::{self, document};

const SITE_NAME: &str = "tilefall";

pub(crate) struct Mirror {
    container: Element,
    /// It is in the page from the start, as screen readers ignore a region that comes with its text.
    live_region: Element,
    root: Option<MirrorElement>,
    title: Option<String>,
    statuses: Vec<Status>,
    /// The element of the node that had the app's focus in the last update.
    focused: Option<HtmlElement>,
    /// Whether that element has yet to be given the browser's focus.
    is_focus_due: bool,
    /// The text input in which an IME is composing.
    composing: Option<NodeId>,
}

/// What one walk over the tree finds.
#[derive(Default)]
struct Findings {
    focused: Option<HtmlElement>,
    statuses: Vec<Status>,
}

#[derive(PartialEq)]
struct Status {
    id: NodeId,
    text: String,
}

/// The control that an event happened on.
pub(crate) fn control_of(event: &Event) -> Option<NodeId> {
    let target: Element = event.target()?.dyn_into().ok()?;
    let control = target.closest(&format!("[{}]", aria::NODE_ID)).ok()??;
    let id = control.get_attribute(aria::NODE_ID)?;
    id.parse().ok().map(NodeId)
}

/// Whether the focus is in a text input.
pub(crate) fn is_typing() -> bool {
    let focused = document().active_element();
    focused.is_some_and(|element| TextInput::of(&element).is_some())
}

impl Mirror {
    pub(crate) fn find() -> Result<Self, JsValue> {
        Ok(Self {
            container: dom::find("#mirror")?,
            live_region: dom::find("#announcements")?,
            root: None,
            title: None,
            statuses: Vec::new(),
            focused: None,
            is_focus_due: false,
            composing: None,
        })
    }

    pub(crate) fn set_composing(&mut self, input: Option<NodeId>) {
        self.composing = input;
    }

    /// Shows a tree. `scale` is the number of surface units to a CSS pixel.
    pub(crate) fn update(&mut self, screen: &Node, scale: f32) -> Result<(), JsValue> {
        let mut root = match self.root.take() {
            Some(root) if root.stands_for(screen) => root,
            _ => {
                let root = MirrorElement::new(screen)?;
                self.container.replace_children_with_node_1(&root.element);
                root
            }
        };
        let mut findings = Findings::default();
        let placement = Placement {
            origin: Point { x: 0.0, y: 0.0 },
            scale,
        };
        self.update_element(&mut root, screen, placement, &mut findings)?;
        let focused = findings.focused.unwrap_or_else(|| root.element.clone());
        self.root = Some(root);
        let is_new_screen = self.title.as_ref() != Some(&screen.name);
        if is_new_screen {
            // It may reuse the element that last had the focus, which the browser has since left.
            self.focused = None;
        }
        self.follow_focus(focused)?;

        let mut announcements = Vec::new();
        if is_new_screen {
            // Screen readers say a page's title when it loads, but not when it changes.
            if self.title.is_some() {
                announcements.push(screen.name.clone());
            }
            self.set_title(&screen.name);
        }
        for status in &findings.statuses {
            if !self.statuses.contains(status) {
                announcements.push(status.text.clone());
            }
        }
        self.statuses = findings.statuses;
        self.announce(&announcements)
    }

    fn set_title(&mut self, title: &str) {
        if title.is_empty() || title == SITE_NAME {
            document().set_title(SITE_NAME);
        } else {
            document().set_title(&format!("{title} · {SITE_NAME}"));
        }
        self.title = Some(title.into());
    }

    fn update_element(
        &self,
        mirrored: &mut MirrorElement,
        node: &Node,
        placement: Placement,
        findings: &mut Findings,
    ) -> Result<(), JsValue> {
        if node.role == Role::Status && !node.name.is_empty() {
            findings.statuses.push(Status {
                id: node.id,
                text: node.name.clone(),
            });
        }
        mirrored.update(node, placement)?;
        if let Role::TextInput(field) = &node.role
            && self.composing != Some(node.id)
            && let Some(input) = TextInput::of(&mirrored.element)
        {
            input.show(&field.text);
        }
        if node.is_focused {
            findings.focused = Some(mirrored.element.clone());
        }
        let mut inner = placement;
        if !aria::is_out_of_sight(node.rect) {
            inner.origin = Point {
                x: node.rect.x,
                y: node.rect.y,
            };
        }
        mirrored.arrange_children(&node.children)?;
        for (child, child_node) in mirrored.children.iter_mut().zip(&node.children) {
            self.update_element(child, child_node, inner, findings)?;
        }
        Ok(())
    }

    /// Moves the browser's focus only when the app's has moved, and only while the page has it, so
    /// that Tab can leave the page.
    fn follow_focus(&mut self, focused: HtmlElement) -> Result<(), JsValue> {
        if self.focused.as_ref() != Some(&focused) {
            self.composing = None;
            self.focused = Some(focused);
            self.is_focus_due = true;
        }
        if self.is_focus_due && document().has_focus()? {
            self.is_focus_due = false;
            self.restore_focus()?;
        }
        Ok(())
    }

    /// Gives the browser's focus to the element that has the app's.
    pub(crate) fn restore_focus(&self) -> Result<(), JsValue> {
        let Some(focused) = &self.focused else {
            return Ok(());
        };
        let options = FocusOptions::new();
        options.set_prevent_scroll(true);
        focused.focus_with_options(&options)
    }

    /// Each text is a new element, so that it is read out even if it was the last one too.
    fn announce(&self, texts: &[String]) -> Result<(), JsValue> {
        if texts.is_empty() {
            return Ok(());
        }
        self.live_region.replace_children_with_node_0();
        for text in texts {
            let paragraph: Element = dom::create("p")?;
            paragraph.set_text_content(Some(text));
            self.live_region.append_child(&paragraph)?;
        }
        Ok(())
    }
}
