//! Sizes and places a tree of widgets by flexbox, through `taffy`.
//!
//! Taffy rounds to whole numbers, so it is given lengths in the surface's steps: pixels, or columns
//! and lines. That one conversion makes it serve a terminal too.

use taffy::prelude::TaffyMaxContent;
use taffy::{
    AlignContent, AlignItems, AvailableSpace, Dimension, FlexDirection, FlexWrap, LengthPercentage,
    LengthPercentageAuto, Overflow, Position, TaffyTree,
};
use tilefall_draw::Rect;

use crate::style::{Length, Style};
use crate::widget::{Alignment, Behaviour, Content, Flex, Growth, Text, Widget};
use crate::wrap::{widest_word, wrap};

/// A word that is wider than this, such as a link, is broken sooner than widen its parent.
const WIDEST_WORD: Length = Length::new(8.0, 20);
/// The room at the right of a scrolling area for its bar.
pub(crate) const SCROLL_BAR_ROOM: Length = Length::new(0.3, 1);
const TREE_IS_SOUND: &str = "every node was made by this tree";

type Tree<'w> = TaffyTree<&'w Text>;

/// The rectangle of each widget, the root first and then each child's subtree in turn.
/// [`FlexCache`](crate::flex_cache::FlexCache) must compare all that this reads.
pub(crate) fn solve(root: &Widget<'_>, area: Rect, style: &Style) -> Vec<Rect> {
    let step = style.scene.surface.step;
    let mut tree = Tree::new();
    let mut root_style = taffy_style(root, style);
    root_style.size.width = Dimension::length(area.w / step.w);
    root_style.size.height = Dimension::length(area.h / step.h);
    root_style.position = Position::Relative;
    let root_node = add(&mut tree, root, root_style, style);

    let solved = tree.compute_layout_with_measure(
        root_node,
        taffy::Size::MAX_CONTENT,
        |inputs, _, text, node_style| {
            let measure = |known, available| match text {
                Some(text) => measure_text(text, known, available, style),
                None => taffy::Size::ZERO,
            };
            taffy::compute_leaf_layout(inputs, node_style, |_, _| 0.0, measure)
        },
    );
    solved.expect(TREE_IS_SOUND);

    let mut rects = Vec::new();
    collect(&tree, root_node, area, style, &mut rects);
    rects
}

fn add<'w>(
    tree: &mut Tree<'w>,
    widget: &'w Widget<'_>,
    node_style: taffy::Style,
    style: &Style,
) -> taffy::NodeId {
    if let Content::Text(text) = &widget.content {
        return tree
            .new_leaf_with_context(node_style, text)
            .expect(TREE_IS_SOUND);
    }
    let mut children = Vec::with_capacity(widget.children.len());
    for child in &widget.children {
        children.push(add(tree, child, taffy_style(child, style), style));
    }
    tree.new_with_children(node_style, &children)
        .expect(TREE_IS_SOUND)
}

fn collect(
    tree: &Tree<'_>,
    node: taffy::NodeId,
    parent: Rect,
    style: &Style,
    rects: &mut Vec<Rect>,
) {
    let step = style.scene.surface.step;
    let solved = tree.layout(node).expect(TREE_IS_SOUND);
    let rect = Rect {
        x: parent.x + solved.location.x * step.w,
        y: parent.y + solved.location.y * step.h,
        w: solved.size.width * step.w,
        h: solved.size.height * step.h,
    };
    rects.push(rect);
    for child in taffy::TraversePartialTree::child_ids(tree, node) {
        collect(tree, child, rect, style, rects);
    }
}

fn measure_text(
    text: &Text,
    known: taffy::Size<Option<f32>>,
    available: taffy::Size<AvailableSpace>,
    style: &Style,
) -> taffy::Size<f32> {
    let width_of = |words: &str| style.label_width(words, text.font).ceil();
    let natural = if text.siblings.is_empty() {
        text.words.lines().map(width_of).fold(0.0, f32::max)
    } else {
        text.siblings
            .iter()
            .map(|words| width_of(words))
            .fold(0.0, f32::max)
    };
    let width = match (known.width, available.width) {
        (Some(width), _) => width,
        _ if !text.siblings.is_empty() => natural,
        (None, AvailableSpace::MaxContent) => natural,
        (None, AvailableSpace::Definite(room)) => natural.min(room),
        (None, AvailableSpace::MinContent) if text.wraps => {
            widest_word(&text.words, width_of).min(style.width(WIDEST_WORD))
        }
        (None, AvailableSpace::MinContent) => 0.0,
    };
    let lines = if text.wraps {
        wrap(&text.words, width.floor(), width_of).len()
    } else {
        1
    };
    let line_height = style.line_height(text.font) / style.scene.surface.step.h;
    taffy::Size {
        width,
        height: known.height.unwrap_or(lines as f32 * line_height),
    }
}

/// Turns lengths into steps of the surface.
struct Steps<'a>(&'a Style);

impl Steps<'_> {
    fn across(&self, length: Length) -> f32 {
        self.0.width(length) / self.0.scene.surface.step.w
    }

    fn down(&self, length: Length) -> f32 {
        self.0.height(length) / self.0.scene.surface.step.h
    }
}

fn taffy_style(widget: &Widget<'_>, style: &Style) -> taffy::Style {
    let flex = &widget.flex;
    let steps = Steps(style);
    let mut out = taffy::Style::DEFAULT;
    arrange_children(flex, &steps, &mut out);
    set_growth(flex.growth, &mut out);
    set_size(flex, &steps, &mut out);
    if flex.is_layer {
        out.position = Position::Absolute;
        out.inset = taffy::Rect::zero();
    }
    if matches!(widget.behaviour, Behaviour::Scroll) {
        out.overflow.y = Overflow::Hidden;
        // The bar hangs in the margin, so that what scrolls lines up with what does not.
        let room = steps.across(SCROLL_BAR_ROOM);
        out.padding.right = LengthPercentage::length(room);
        out.margin.right = LengthPercentageAuto::length(-room);
    }
    out
}

fn arrange_children(flex: &Flex, steps: &Steps<'_>, out: &mut taffy::Style) {
    out.flex_direction = if flex.is_row {
        FlexDirection::Row
    } else {
        FlexDirection::Column
    };
    if flex.wraps {
        out.flex_wrap = FlexWrap::Wrap;
    }
    out.gap.width = LengthPercentage::length(steps.across(flex.gap.across()));
    out.gap.height = LengthPercentage::length(steps.down(flex.gap.down()));
    if let Some(padding) = flex.padding_across {
        out.padding.left = LengthPercentage::length(steps.across(padding));
        out.padding.right = out.padding.left;
    }
    if let Some(padding) = flex.padding_down {
        out.padding.top = LengthPercentage::length(steps.down(padding));
        out.padding.bottom = out.padding.top;
    }
    out.justify_content = match flex.justify {
        Alignment::Start => AlignContent::START,
        Alignment::Centre => AlignContent::CENTER,
        Alignment::End => AlignContent::END,
    };
    out.align_items = match flex.align {
        None => AlignItems::STRETCH,
        Some(Alignment::Start) => AlignItems::START,
        Some(Alignment::Centre) => AlignItems::CENTER,
        Some(Alignment::End) => AlignItems::END,
    };
}

fn set_growth(growth: Growth, out: &mut taffy::Style) {
    match growth {
        Growth::Natural => {}
        Growth::Rigid => out.flex_shrink = 0.0,
        Growth::Spread => out.flex_grow = 1.0,
        Growth::Fill(shares) => {
            out.flex_grow = shares;
            out.flex_basis = Dimension::length(0.0);
            out.min_size = taffy::Size::zero();
        }
        Growth::Yield => out.min_size = taffy::Size::zero(),
    }
}

fn set_size(flex: &Flex, steps: &Steps<'_>, out: &mut taffy::Style) {
    let style = steps.0;
    let step = style.scene.surface.step;
    if let Some(width) = flex.width {
        out.size.width = Dimension::length(steps.across(width));
    }
    if let Some(height) = flex.height {
        out.size.height = Dimension::length(steps.down(height));
    }
    if let Some(most) = flex.most_width {
        out.size.width = Dimension::percent(1.0);
        out.max_size.width = LengthPercentageAuto::length(steps.across(most));
    }
    if let Some(most) = flex.most_height {
        out.max_size.height = LengthPercentageAuto::length(steps.down(most));
    }
    if let Some(exact) = flex.exact {
        out.size.width = Dimension::length(exact.w / step.w);
        out.size.height = Dimension::length(exact.h / step.h);
    }
    if flex.is_target {
        // A set minimum replaces flexbox's own, which is the content's size, so it must not shrink.
        if !matches!(flex.growth, Growth::Fill(_) | Growth::Spread) {
            out.flex_shrink = 0.0;
        }
        out.min_size.height = LengthPercentageAuto::length(style.target() / step.h);
        if !style.scene.is_coarse() {
            out.min_size.width = LengthPercentageAuto::length(style.target());
        }
    }
}
