//! Figures in rows and columns.

use std::rc::Rc;

use tilefall_draw::Align;

use super::containers::{column, row};
use super::text::{as_wide_as, with_role};
use crate::element::Element;
use crate::semantics::Role;
use crate::style::{Font, Gap};
use crate::widget::Tone;

/// A row of a [`table`].
pub struct TableRow {
    /// What the row is about.
    pub label: String,
    /// One for each column.
    pub values: Vec<String>,
}

/// Labels at the left, and columns of values at the right. `header` names the columns, and may be
/// left out.
pub fn table<'a, M>(
    name: impl Into<String>,
    header: Option<TableRow>,
    rows: Vec<TableRow>,
) -> Element<'a, M> {
    let column_count = rows.first().map_or(0, |first| first.values.len());
    let mut columns: Vec<Rc<[String]>> = Vec::new();
    for index in 0..column_count {
        let values = rows.iter().filter_map(|row| row.values.get(index));
        let mut values: Vec<String> = values.cloned().collect();
        // A long name at the head of a column wraps, so it counts for no more than its start.
        if let Some(head) = header.as_ref().and_then(|header| header.values.get(index)) {
            values.push(head.chars().take(HEAD_CHARACTERS).collect());
        }
        columns.push(values.into());
    }

    let mut table = column();
    table.widget.role = Some(Role::Table);
    table.widget.name = name.into();
    if let Some(header) = header {
        table = table.push(line(
            header,
            &columns,
            &Role::ColumnHeader,
            &Role::ColumnHeader,
        ));
    }
    for row in rows {
        table = table.push(line(row, &columns, &Role::RowHeader, &Role::Cell));
    }
    table
}

const HEAD_CHARACTERS: usize = 12;

fn line<'a, M>(
    cells: TableRow,
    columns: &[Rc<[String]>],
    first: &Role,
    rest: &Role,
) -> Element<'a, M> {
    let label = Element::new(with_role(cells.label, Font::regular(0.56), first.clone()));
    let mut line = row().gap(Gap::Medium).push(label.tone(Tone::Muted).fill());
    line.widget.role = Some(Role::Row);
    for (value, siblings) in cells.values.into_iter().zip(columns) {
        let cell = as_wide_as(
            with_role(value, Font::LABEL, rest.clone()),
            siblings.clone(),
        );
        line = line.push(Element::new(cell).text_align(Align::Right).rigid());
    }
    line
}
