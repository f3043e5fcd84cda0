//! Keeps a screen's last solved flexbox. In a game, frame after frame has the same widgets, and
//! solving them again would be a quarter of the frame.

use std::cell::RefCell;

use tilefall_draw::{Rect, Scene};

use crate::flex;
use crate::style::{Font, Style};
use crate::widget::{Behaviour, Content, Flex, Widget, hash_of};

#[derive(Default)]
pub(crate) struct FlexCache(RefCell<Option<Solution>>);

struct Solution {
    scene: Scene,
    outlines: Vec<Outline>,
    rects: Vec<Rect>,
}

/// All that [`flex::solve`] reads of one widget.
#[derive(PartialEq)]
struct Outline {
    flex: Flex,
    scrolls: bool,
    children: usize,
    text: Option<TextOutline>,
}

#[derive(PartialEq)]
struct TextOutline {
    /// Of its words, its siblings' words and whether it wraps.
    hash: u64,
    font: Font,
    /// The same words change their width when a browser has loaded the typeface.
    width: f32,
}

impl FlexCache {
    /// As [`flex::solve`], on the whole surface.
    pub(crate) fn solve(&self, root: &Widget<'_>, style: &Style) -> Vec<Rect> {
        let mut outlines = Vec::new();
        add_outlines(root, style, &mut outlines);
        let mut last = self.0.borrow_mut();
        if let Some(last) = &*last
            && last.scene == style.scene
            && last.outlines == outlines
        {
            return last.rects.clone();
        }
        let rects = flex::solve(root, style.scene.surface.rect(), style);
        *last = Some(Solution {
            scene: style.scene,
            outlines,
            rects: rects.clone(),
        });
        rects
    }
}

fn add_outlines(widget: &Widget<'_>, style: &Style, outlines: &mut Vec<Outline>) {
    let text = match &widget.content {
        Content::Text(text) => Some(TextOutline {
            hash: hash_of(&(&text.words, &text.siblings, text.wraps)),
            font: text.font,
            width: style.label_width(&text.words, text.font),
        }),
        _ => None,
    };
    outlines.push(Outline {
        flex: widget.flex,
        scrolls: matches!(widget.behaviour, Behaviour::Scroll),
        children: widget.children.len(),
        text,
    });
    for child in &widget.children {
        add_outlines(child, style, outlines);
    }
}
