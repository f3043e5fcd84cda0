//! One element of the mirror, which changes only what differs from the last frame.

use tilefall_app::{Node, NodeId, Role};
use tilefall_draw::Rect;
use wasm_bindgen::JsValue;
use web_sys::HtmlElement;

use super::aria::{self, Html, Placement};
use crate::dom;

/// All of a node that its element depends on. Comparing this is cheaper than making its HTML.
struct Source {
    role: Role,
    name: String,
    description: String,
    rect: Rect,
    is_focused: bool,
    is_leaf: bool,
    placement: Placement,
}

impl Source {
    fn of(node: &Node, placement: Placement) -> Self {
        Self {
            role: node.role.clone(),
            name: node.name.clone(),
            description: node.description.clone(),
            rect: node.rect,
            is_focused: node.is_focused,
            is_leaf: node.children.is_empty(),
            placement,
        }
    }

    fn matches(&self, node: &Node, placement: Placement) -> bool {
        self.rect == node.rect
            && self.placement == placement
            && self.is_focused == node.is_focused
            && self.is_leaf == node.children.is_empty()
            && self.name == node.name
            && self.description == node.description
            && self.role == node.role
    }
}

pub(super) struct MirrorElement {
    pub(super) id: NodeId,
    pub(super) element: HtmlElement,
    pub(super) children: Vec<MirrorElement>,
    tag: &'static str,
    source: Option<Source>,
    html: Html,
}

impl MirrorElement {
    pub(super) fn new(node: &Node) -> Result<Self, JsValue> {
        let tag = aria::tag(&node.role);
        Ok(Self {
            id: node.id,
            element: dom::create(tag)?,
            children: Vec::new(),
            tag,
            source: None,
            html: Html::default(),
        })
    }

    /// Whether this element can go on standing for a node.
    pub(super) fn stands_for(&self, node: &Node) -> bool {
        self.id == node.id && self.tag == aria::tag(&node.role)
    }

    /// Updates the attributes and the text, but not the children.
    pub(super) fn update(&mut self, node: &Node, placement: Placement) -> Result<(), JsValue> {
        if let Some(source) = &self.source
            && source.matches(node, placement)
        {
            return Ok(());
        }
        let html = Html::of(node, placement);
        for old in &self.html.attributes {
            if html.attributes.iter().all(|new| new.name != old.name) {
                self.element.remove_attribute(old.name)?;
            }
        }
        for new in &html.attributes {
            if !self.html.attributes.contains(new) {
                self.element.set_attribute(new.name, &new.value)?;
            }
        }
        if html.text != self.html.text {
            self.element.set_text_content(Some(&html.text));
        }
        self.html = html;
        self.source = Some(Source::of(node, placement));
        Ok(())
    }

    /// Makes the children's elements match `nodes`, one for one. An element that stays is not
    /// moved if that can be helped, since moving takes its focus and ends an IME's composition.
    pub(super) fn arrange_children(&mut self, nodes: &[Node]) -> Result<(), JsValue> {
        let mut pairs = self.children.iter().zip(nodes);
        if self.children.len() == nodes.len() && pairs.all(|(child, node)| child.stands_for(node)) {
            return Ok(());
        }
        self.children.retain(|child| {
            let stays = nodes.iter().any(|node| child.stands_for(node));
            if !stays {
                child.element.remove();
            }
            stays
        });
        for (index, node) in nodes.iter().enumerate() {
            let rest = &self.children[index..];
            let child = match rest.iter().position(|child| child.stands_for(node)) {
                Some(0) => continue,
                Some(offset) => self.children.remove(index + offset),
                None => Self::new(node)?,
            };
            let next = self.children.get(index).map(|next| next.element.as_ref());
            self.element.insert_before(&child.element, next)?;
            self.children.insert(index, child);
        }
        Ok(())
    }
}
