//! The editor's board, and the panel beside or under it.

use tilefall_draw::{Align, GridLayout, Icon, Rect, Shape, Sprite};
use tilefall_rules::{Setup, Tile};

use super::{Choice, Editor, Part};
use crate::context::{Context, Device};
use crate::games;
use crate::stage::{Counts, Stage, StageLayout};
use crate::ui::{Button, Font, Painter};

pub(super) struct Layout {
    pub(super) grid: GridLayout,
    pub(super) buttons: Vec<Button<Choice>>,
    title: Rect,
    comment: Rect,
}

impl Layout {
    pub(super) fn new(editor: &Editor, cx: &Context) -> Self {
        let (look, text, portrait) = (&cx.look, &cx.look.text, cx.look.scene.is_portrait());
        let mut area = look
            .scene
            .content
            .inset(look.space(0.4, 0.5), look.space(0.4, 0.0));
        let mut panel = if portrait {
            area.take_bottom(look.space(12.2, 0.0))
        } else {
            let side = area.take_right(look.space(13.0, 19.0));
            look.scene
                .snap(side.centred(side.w, side.h.min(look.space(21.0, 22.0))))
        };
        let (columns, rows) = (i32::from(editor.rules.width()), editor.rows());
        let room = area.inset(look.space(0.4, 1.0), look.space(0.4, 1.0));
        let tile = look.scene.tile(room.size(), columns as f32, rows as f32);
        let grid = GridLayout::around(area.centre(), columns, rows, tile, &look.scene);

        let mut line = |height: f32, coarse: f32| {
            let line = panel.take_top(look.space(height, coarse));
            panel.take_top(look.space(if portrait { 0.2 } else { 0.4 }, 1.0));
            line
        };
        let button = |choice, label, rect| Button {
            choice,
            label,
            rect: look.scene.snap(rect),
        };
        let (mut title, side) = (line(1.5, 1.0), look.space(1.5, 2.0));
        let mut buttons = vec![button(Choice::Leave, String::new(), title.take_left(side))];
        if editor.position.pages().len() > 1 {
            buttons.push(button(
                Choice::Turn(1),
                String::new(),
                title.take_right(side),
            ));
            title.take_right(look.space(0.2, 0.5));
            buttons.push(button(
                Choice::Turn(-1),
                String::new(),
                title.take_right(side),
            ));
        }
        let tiles = editor
            .rules
            .board_tiles()
            .into_iter()
            .map(Some)
            .chain([None]);
        let (tiles, palette): (Vec<_>, _) = (tiles.collect(), line(1.6, 3.0));
        for (index, &tile) in tiles.iter().enumerate() {
            let rect = palette.column(index, tiles.len(), 0.0);
            buttons.push(button(Choice::Tile(tile), String::new(), rect));
        }
        for (&part, id) in editor.parts()[1..].iter().zip(["queue", "hold"]) {
            buttons.push(button(Choice::Part(part), text.get(id), line(1.4, 1.0)));
        }
        let choices = vec![
            (Choice::Play, text.get("play-from-here")),
            (Choice::Copy, text.get("copy-position")),
            (Choice::Game, text.get("next-game")),
            (Choice::Menu, cx.keyed("Enter", "more")),
        ];
        buttons.extend(Button::grid(choices, line(3.2, 3.0), 2, look));
        Self {
            grid,
            buttons,
            title,
            comment: panel,
        }
    }
}

pub(super) fn view(editor: &Editor, cx: &Context, p: &mut Painter<'_>) {
    let (layout, game) = (Layout::new(editor, cx), editor.position.game());
    let (accent, pages) = (games::of(game).accent(), editor.position.pages().len());
    view_board(editor, &layout.grid, cx, p);
    let page = if pages > 1 {
        format!(" {}/{pages}", editor.page + 1)
    } else {
        String::new()
    };
    let (title, room) = (
        p.text.game(game) + &page,
        layout.title.inset(p.space(0.4, 0.5), 0.0),
    );
    p.write(
        &title,
        room,
        Font::HEADING,
        p.theme.readable(accent),
        Align::Left,
    );
    for button in &layout.buttons {
        match button.choice {
            Choice::Tile(tile) => view_swatch(editor, tile, button.rect, cx, p),
            Choice::Part(part) => view_part(editor, part, button, p),
            Choice::Leave | Choice::Turn(_) => {
                let icon = if button.choice == Choice::Turn(1) {
                    Icon::Right
                } else {
                    Icon::Left
                };
                p.panel(button.rect, p.theme.panel);
                p.icon(icon, button.rect.centre(), 0.8, p.theme.text);
            }
            _ => button.view(false, accent, p),
        }
    }
    let mut room = layout.comment;
    let hint = cx.hint("hint-editor");
    let foot = room.take_bottom(if hint.is_empty() {
        0.0
    } else {
        p.space(2.3, 3.0)
    });
    p.paragraph(
        &editor.page().comment,
        room,
        Font::BODY,
        p.theme.text,
        Align::Left,
    );
    p.paragraph(&hint, foot, Font::SMALL, p.theme.muted, Align::Left);
    if let Some(card) = &editor.card {
        card.view(accent, p);
    }
}

fn view_board(editor: &Editor, grid: &GridLayout, cx: &Context, p: &mut Painter<'_>) {
    let mut visible = Setup::new(editor.rules.clone(), "").start().visible();
    (visible.board, visible.falling) = (editor.page().board.clone(), None);
    let stage = Stage::new(editor.rules.clone(), visible, Counts::default());
    let headroom = editor.rows() - i32::from(editor.rules.height());
    let tray = grid.rect.inset(-p.space(0.2, 0.5), -p.space(0.2, 1.0));
    p.halo(tray, stage.accent().faded(0.25));
    p.frame(
        tray,
        if editor.part == Part::Board {
            stage.accent()
        } else {
            p.theme.line
        },
    );
    stage.game().view_board(
        &stage,
        &StageLayout {
            headroom,
            ..StageLayout::bare(*grid)
        },
        p,
    );
    for &(pos, tile) in editor
        .page()
        .piece
        .iter()
        .filter(|(pos, _)| pos.y < editor.rows())
    {
        let colour = stage.game().sprite(tile, p).colour;
        p.sprite(Sprite::new(Shape::Ghost, colour), grid.cell(pos.into()));
    }
    if editor.part == Part::Board && cx.device != Device::Touch {
        p.sprite(
            Sprite::new(Shape::Cursor, p.theme.text),
            grid.cell(editor.cursor.into()),
        );
    }
}

fn view_swatch(
    editor: &Editor,
    tile: Option<Tile>,
    mut rect: Rect,
    cx: &Context,
    p: &mut Painter<'_>,
) {
    let game = games::of(editor.position.game());
    let key = rect.take_bottom(p.space(if cx.device == Device::Touch { 0.0 } else { 0.5 }, 1.0));
    let side = p
        .space(1.05, 1.0)
        .min(rect.w * p.space(0.8, 1.0) / p.scene.unit);
    let cell = p.scene.snap(
        rect.centred(side, rect.h)
            .take_bottom(side.max(rect.h / 2.0)),
    );
    let cell = if p.scene.is_coarse() {
        cell
    } else {
        rect.centred(side, side)
    };
    let eraser = Sprite::new(Shape::Cross, p.theme.muted);
    p.sprite(tile.map_or(eraser, |tile| game.sprite(tile, p)), cell);
    if tile == editor.brush && editor.part == Part::Board {
        if p.scene.is_coarse() {
            p.icon(
                Icon::Down,
                cell.shifted(0.0, -cell.h).centre(),
                1.0,
                p.theme.text,
            );
        } else {
            p.frame(cell.scaled(1.22), p.theme.text);
        }
    }
    if let Some(tile) = tile.filter(|_| key.h > 0.0) {
        let letter = if tile == Tile::GARBAGE {
            'X'
        } else {
            tile.letter()
        };
        let key = Rect {
            x: cell.x,
            w: cell.w,
            ..key
        }
        .shifted(0.0, p.space(0.15, 0.0));
        p.write(
            &letter.to_string(),
            key,
            Font::SMALL,
            p.theme.muted,
            Align::Centre,
        );
    }
}

/// The queue or the hold. A long queue shows its end while it is being added to.
fn view_part(editor: &Editor, part: Part, button: &Button<Choice>, p: &mut Painter<'_>) {
    let (game, page) = (games::of(editor.position.game()), editor.page());
    let (is_chosen, mut inside) = (
        editor.part == part,
        button.rect.inset(p.space(0.3, 0.5), 0.0),
    );
    let fill = if is_chosen {
        game.accent()
    } else {
        p.theme.panel
    };
    p.panel(button.rect, fill);
    let ink = if is_chosen { fill.ink() } else { p.theme.text };
    p.write(
        &button.label,
        inside.take_left(p.space(3.0, 4.5)),
        Font::STRONG,
        ink,
        Align::Left,
    );
    let (tiles, side) = (
        if part == Part::Hold {
            page.hold.as_slice()
        } else {
            &page.queue
        },
        p.space(0.8, 1.0),
    );
    let room = (inside.w / side) as usize;
    let skipped = if is_chosen {
        tiles.len().saturating_sub(room)
    } else {
        0
    };
    let mut marked = p.at(p.now);
    marked.marks |= editor.rules.blocks().is_some() && p.scene.is_coarse();
    for &tile in tiles.iter().skip(skipped).take(room) {
        let cell = p.scene.snap(inside.take_left(side).centred(side, side));
        p.fill(cell, p.theme.well);
        p.sprite(game.sprite(tile, &marked), cell);
    }
}
