//! A tree that has been placed on a surface, with its scrolling and its focus worked out.

use std::collections::HashSet;
use std::mem::take;
use std::ops::Range;

use tilefall_draw::{Colour, Rect};

use crate::element::Element;
use crate::flex::{self, SCROLL_BAR_ROOM};
use crate::input::NodeId;
use crate::semantics::Role;
use crate::state::{Caret, Focus, ListRow, UiState};
use crate::style::{Gap, Style};
use crate::widget::{Behaviour, Content, Growth, Rows, Widget, hash_of};

/// One frame of a screen. It can be painted, described, and given input.
pub struct Layout<'a> {
    /// In painting order, which is also reading order: each widget comes before its children.
    pub(crate) nodes: Vec<Placed<'a>>,
    pub(crate) style: Style,
    /// The dialog on top, if there is one.
    pub(crate) dialog: Option<usize>,
    pub(crate) focus: Option<usize>,
    pub(crate) hovered: Option<NodeId>,
    pub(crate) pressed: Vec<NodeId>,
    pub(crate) caret: Caret,
}

/// A widget at its place. Its children have been taken out of it, and follow it in the list.
pub(crate) struct Placed<'a> {
    pub(crate) widget: Widget<'a>,
    pub(crate) id: NodeId,
    /// Where it is, even if that is scrolled out of sight.
    pub(crate) rect: Rect,
    pub(crate) parent: Option<usize>,
    /// The index after its last descendant.
    pub(crate) end: usize,
    pub(crate) accent: Colour,
    /// The scrolling area that it is in.
    pub(crate) scroller: Option<usize>,
    pub(crate) row: Option<ListRow>,
    /// Set if it is a scrolling area itself.
    pub(crate) scroll: Option<Scroll>,
}

#[derive(Clone, Copy)]
pub(crate) struct Scroll {
    pub(crate) offset: f32,
    /// The offset at which the end of the content is in sight.
    pub(crate) most: f32,
    /// From one row of a list to the next, or else the height of a line.
    pub(crate) pitch: f32,
}

impl Placed<'_> {
    pub(crate) fn is_focusable(&self) -> bool {
        match self.widget.behaviour {
            Behaviour::Press(_)
            | Behaviour::Hold(_)
            | Behaviour::Adjust(_)
            | Behaviour::Edit(_)
            | Behaviour::Board(_) => true,
            Behaviour::None
            | Behaviour::Nudge(_)
            | Behaviour::Drag
            | Behaviour::Scroll
            | Behaviour::Modal(_) => false,
        }
    }
}

impl<'a> Layout<'a> {
    /// Lays a tree out on the whole surface.
    pub fn new<M>(tree: Element<'a, M>, state: &UiState, style: &Style) -> Self {
        Self::of_widget(*tree.widget, state, style)
    }

    fn of_widget(root: Widget<'a>, state: &UiState, style: &Style) -> Self {
        let mut placer = Placer {
            nodes: Vec::new(),
            ids: HashSet::new(),
            state,
            style,
        };
        let rects = state.flex_cache.solve(&root, style);
        placer.place(root, &mut rects.into_iter(), None, None);
        let nodes = placer.nodes;
        let is_dialog = |node: &Placed<'_>| matches!(node.widget.behaviour, Behaviour::Modal(_));
        let mut layout = Self {
            dialog: nodes.iter().rposition(is_dialog),
            nodes,
            style: style.clone(),
            focus: None,
            hovered: state.hovered,
            pressed: state
                .presses
                .iter()
                .filter_map(|press| press.target)
                .collect(),
            caret: state.caret.clone(),
        };
        layout.focus = layout.find_focus(state.focus_in(layout.dialog_id()));
        if !state.has_scrolled_away {
            layout.reveal_focus();
        }
        layout
    }

    pub(crate) fn dialog_id(&self) -> Option<NodeId> {
        self.dialog.map(|index| self.nodes[index].id)
    }

    /// The nodes that take input: those of the dialog on top, or else all.
    pub(crate) fn active(&self) -> Range<usize> {
        match self.dialog {
            Some(dialog) => dialog..self.nodes[dialog].end,
            None => 0..self.nodes.len(),
        }
    }

    /// The controls that can have the focus, in reading order.
    pub(crate) fn controls(&self) -> impl DoubleEndedIterator<Item = usize> {
        self.active()
            .filter(|&index| self.nodes[index].is_focusable())
    }

    pub(crate) fn find(&self, id: NodeId) -> Option<usize> {
        self.active().find(|&index| self.nodes[index].id == id)
    }

    /// The part of the surface in which a node can be seen.
    pub(crate) fn viewport(&self, index: usize) -> Rect {
        match self.nodes[index].scroller {
            Some(scroller) => self.nodes[scroller].rect,
            None => self.style.scene.surface.rect(),
        }
    }

    /// Whether no part of a rectangle inside a node is scrolled out of sight.
    pub(crate) fn shows(&self, index: usize, rect: Rect) -> bool {
        let viewport = self.viewport(index);
        let is_inside = rect.y >= viewport.y - 0.5 && rect.bottom() <= viewport.bottom() + 0.5;
        is_inside || self.nodes[index].scroller.is_none()
    }

    /// What is in sight of a node.
    pub(crate) fn clipped(&self, index: usize) -> Rect {
        let rect = self.nodes[index].rect;
        let viewport = self.viewport(index);
        let top = rect.y.max(viewport.y);
        let bottom = rect.bottom().min(viewport.bottom());
        Rect::new(rect.x, top, rect.w, (bottom - top).max(0.0))
    }

    fn find_focus(&self, wanted: Option<Focus>) -> Option<usize> {
        if let Some(id) = wanted.and_then(|focus| focus.control)
            && let Some(index) = self.find(id)
        {
            return Some(index);
        }
        if let Some(wanted) = wanted.and_then(|focus| focus.row) {
            let distance = |index: usize| {
                let row = self.nodes[index]
                    .row
                    .filter(|row| row.list == wanted.list)?;
                Some(row.index.abs_diff(wanted.index))
            };
            let in_list = self.controls().filter(|&index| distance(index).is_some());
            if let Some(nearest) = in_list.min_by_key(|&index| distance(index)) {
                return Some(nearest);
            }
        }
        self.controls()
            .min_by_key(|&index| self.nodes[index].widget.focus.priority)
    }

    /// Scrolls the focus into sight. A list has done so already, as it chose which rows to build.
    fn reveal_focus(&mut self) {
        let Some(focus) = self.focus else { return };
        let Some(scroller) = self.nodes[focus].scroller else {
            return;
        };
        let Some(scroll) = self.nodes[scroller].scroll else {
            return;
        };
        if self.nodes[focus].row.is_some() {
            return;
        }
        let viewport = self.nodes[scroller].rect;
        let rect = self.nodes[focus].rect;
        let descendants = scroller + 1..self.nodes[scroller].end;

        // Words above the first control, or below the last, come into sight with it.
        let has_control = |range: Range<usize>| self.nodes[range].iter().any(Placed::is_focusable);
        let preferred = if !has_control(descendants.start..focus) {
            0.0
        } else if !has_control(focus + 1..descendants.end) {
            scroll.most
        } else {
            scroll.offset
        };
        let top = rect.y - viewport.y + scroll.offset;
        let offset = preferred
            .max(top + rect.h - viewport.h)
            .min(top)
            .clamp(0.0, scroll.most);
        for node in &mut self.nodes[descendants] {
            node.rect.y -= offset - scroll.offset;
        }
        self.nodes[scroller].scroll = Some(Scroll { offset, ..scroll });
    }
}

struct Placer<'a, 's> {
    nodes: Vec<Placed<'a>>,
    ids: HashSet<NodeId>,
    state: &'s UiState,
    style: &'s Style,
}

impl<'a> Placer<'a, '_> {
    fn place_tree(
        &mut self,
        root: Widget<'a>,
        area: Rect,
        parent: Option<usize>,
        row: Option<ListRow>,
    ) {
        let mut rects = flex::solve(&root, area, self.style).into_iter();
        self.place(root, &mut rects, parent, row);
    }

    fn place(
        &mut self,
        mut widget: Widget<'a>,
        rects: &mut impl Iterator<Item = Rect>,
        parent: Option<usize>,
        row: Option<ListRow>,
    ) {
        let index = self.nodes.len();
        let children = take(&mut widget.children);
        let above = parent.map(|parent| &self.nodes[parent]);
        let inherited_accent = above.map_or(self.style.theme.accent, |above| above.accent);
        let scroller = match above {
            Some(above) if matches!(above.widget.behaviour, Behaviour::Scroll) => parent,
            Some(above) => above.scroller,
            None => None,
        };
        let placed = Placed {
            id: self.identify(&widget, parent),
            rect: rects.next().expect("flexbox placed every widget"),
            parent,
            end: index + 1,
            accent: widget.accent.unwrap_or(inherited_accent),
            scroller,
            row,
            scroll: None,
            widget,
        };
        self.nodes.push(placed);
        for child in children {
            self.place(child, rects, Some(index), row);
        }
        if let Content::Rows(_) = self.nodes[index].widget.content
            && let Content::Rows(rows) = take(&mut self.nodes[index].widget.content)
        {
            self.place_rows(index, &rows);
        } else if matches!(self.nodes[index].widget.behaviour, Behaviour::Scroll) {
            self.scroll_content(index);
        }
        self.nodes[index].end = self.nodes.len();
    }

    /// A widget is known by its key, or else by its parent. Equals are told apart by their order.
    fn identify(&mut self, widget: &Widget<'_>, parent: Option<usize>) -> NodeId {
        let parent_id = parent.map_or(0, |parent| self.nodes[parent].id.0);
        let mut id = NodeId(widget.key.unwrap_or_else(|| hash_of(&parent_id)));
        while !self.ids.insert(id) {
            id.0 = id.0.wrapping_add(1);
        }
        id
    }

    fn stored_offset(&self, index: usize) -> f32 {
        let stored = self.state.offsets.get(&self.nodes[index].id);
        stored.copied().unwrap_or(0.0)
    }

    fn scroll_content(&mut self, index: usize) {
        let content_height = self
            .nodes
            .get(index + 1)
            .map_or(0.0, |content| content.rect.h);
        let most = (content_height - self.nodes[index].rect.h).max(0.0);
        let offset = self.stored_offset(index).clamp(0.0, most);
        for node in &mut self.nodes[index + 1..] {
            node.rect.y -= offset;
        }
        let pitch = self.style.target();
        self.nodes[index].scroll = Some(Scroll {
            offset,
            most,
            pitch,
        });
    }

    /// Builds the rows in sight, and one more each way for the focus to move to.
    fn place_rows(&mut self, index: usize, rows: &Rows<'a>) {
        let list = self.nodes[index].id;
        let viewport = self.nodes[index].rect;
        let height = self.style.height(rows.height).max(self.style.target());
        let gap = self.style.height(Gap::Small.down());
        let pitch = height + gap;
        let most = (rows.count as f32 * pitch - gap - viewport.h).max(0.0);

        let mut offset = self.stored_offset(index);
        let focused_row = self.state.focus.and_then(|focus| focus.row);
        if let Some(row) = focused_row
            && row.list == list
            && !self.state.has_scrolled_away
        {
            let top = row.index as f32 * pitch;
            offset = offset.max(top + height - viewport.h).min(top);
        }
        let offset = offset.clamp(0.0, most);
        self.nodes[index].scroll = Some(Scroll {
            offset,
            most,
            pitch,
        });

        let first = ((offset / pitch) as usize).saturating_sub(1);
        let last = ((offset + viewport.h) / pitch) as usize + 1;
        let width = (viewport.w - self.style.width(SCROLL_BAR_ROOM)).max(0.0);
        for row in first..rows.count.min(last + 1) {
            let mut content = (rows.build)(row);
            content.flex.growth = Growth::Fill(1.0);
            let role = Role::ListItem {
                index: row,
                count: rows.count,
            };
            let item = Widget {
                role: Some(role),
                key: Some(hash_of(&[list.0, row as u64])),
                children: vec![content],
                ..Widget::default()
            };
            let y = viewport.y + row as f32 * pitch - offset;
            let area = Rect::new(viewport.x, y, width, height);
            self.place_tree(item, area, Some(index), Some(ListRow { list, index: row }));
        }
    }
}
