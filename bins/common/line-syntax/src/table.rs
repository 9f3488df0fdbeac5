//! Table formatting: aligned columns for a terminal, or tab-separated values for a pipe.

use std::iter;

use unicode_width::UnicodeWidthStr;

use crate::text::escape_text;

/// The first characters that make a spreadsheet or a CSV reader treat a cell as more than text.
const SPECIAL_PREFIXES: [char; 5] = ['"', '=', '+', '-', '@'];

/// How the cells of a row are joined.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TableLayout {
    /// Padded to the column's display width, and separated by two spaces.
    Aligned,
    /// Separated by tabs. In a text cell, each backslash is doubled, and a backslash precedes a
    /// leading `"`, `=`, `+`, `-` or `@`.
    TabSeparated,
}

/// One column of a table whose rows have type `T`.
#[expect(missing_debug_implementations, reason = "it holds a closure")]
pub struct Column<'a, T> {
    heading: &'a str,
    kind: CellKind,
    write_cell: Box<WriteCell<'a, T>>,
}

type WriteCell<'a, T> = dyn Fn(&T, &mut String) + 'a;

#[derive(Clone, Copy, PartialEq)]
enum CellKind {
    Number,
    Token,
    Text,
}

impl<'a, T> Column<'a, T> {
    /// Creates a right-aligned column. `write_cell` appends a row's number, or nothing.
    pub fn number(heading: &'a str, write_cell: impl Fn(&T, &mut String) + 'a) -> Self {
        Self { heading, kind: CellKind::Number, write_cell: Box::new(write_cell) }
    }

    /// Creates a column of program-generated ASCII, such as a date, which needs no escaping.
    pub fn token(heading: &'a str, write_cell: impl Fn(&T, &mut String) + 'a) -> Self {
        Self { heading, kind: CellKind::Token, write_cell: Box::new(write_cell) }
    }

    /// Creates a column of user text, which is escaped.
    pub fn text(heading: &'a str, write_cell: impl Fn(&T, &mut String) + 'a) -> Self {
        Self { heading, kind: CellKind::Text, write_cell: Box::new(write_cell) }
    }

    /// Replaces `cell` with the escaped cell of `row`, or with the heading if `row` is `None`.
    fn format_cell(&self, row: Option<&T>, layout: TableLayout, cell: &mut String) {
        cell.clear();
        match row {
            Some(row) => (self.write_cell)(row, cell),
            None => cell.push_str(self.heading),
        }
        if self.kind != CellKind::Text {
            return;
        }
        if layout == TableLayout::TabSeparated {
            if memchr::memchr(b'\\', cell.as_bytes()).is_some() {
                *cell = cell.replace('\\', r"\\");
            }
            if cell.starts_with(SPECIAL_PREFIXES) {
                cell.insert(0, '\\');
            }
        }
        if let std::borrow::Cow::Owned(escaped) = escape_text(cell) {
            *cell = escaped;
        }
    }
}

/// Formats the headings and `rows`, and passes each line to `emit` with its row, which is `None`
/// for the headings. A line has no line break.
pub fn format_table<T>(
    columns: &[Column<'_, T>],
    rows: impl Iterator<Item = T> + Clone,
    layout: TableLayout,
    mut emit: impl FnMut(Option<&T>, &str),
) {
    let (mut line, mut cell) = (String::new(), String::new());
    let widths = match layout {
        TableLayout::Aligned => measure_columns(columns, rows.clone()),
        TableLayout::TabSeparated => vec![0; columns.len()],
    };
    for row in iter::once(None).chain(rows.map(Some)) {
        line.clear();
        for (column, &width) in iter::zip(columns, &widths) {
            column.format_cell(row.as_ref(), layout, &mut cell);
            if layout == TableLayout::TabSeparated {
                line.extend([&cell, "\t"]);
                continue;
            }
            let padding = iter::repeat_n(' ', if width == 0 { 0 } else { width - cell.width() });
            if column.kind == CellKind::Number {
                line.extend(padding);
                line.push_str(&cell);
            } else {
                line.push_str(&cell);
                line.extend(padding);
            }
            line.push_str("  ");
        }
        match layout {
            TableLayout::Aligned => emit(row.as_ref(), line.trim_end_matches(' ')),
            TableLayout::TabSeparated => emit(row.as_ref(), line.trim_suffix('\t')),
        }
    }
}

/// Returns the display width of each column, or 0 for a last column that needs no padding.
/// Formatting each cell twice avoids holding the table in memory.
fn measure_columns<T>(columns: &[Column<'_, T>], rows: impl Iterator<Item = T>) -> Vec<usize> {
    let is_last_padded = columns.last().is_none_or(|last| last.kind == CellKind::Number);
    let padded_columns = &columns[..columns.len() - usize::from(!is_last_padded)];
    let (mut widths, mut cell) = (vec![0; columns.len()], String::new());
    for row in iter::once(None).chain(rows.map(Some)) {
        for (column, width) in iter::zip(padded_columns, &mut widths) {
            column.format_cell(row.as_ref(), TableLayout::Aligned, &mut cell);
            *width = cell.width().max(*width);
        }
    }
    widths
}

#[cfg(test)]
mod tests {
    use super::*;

    fn format_rows(rows: &[(&str, &str)], layout: TableLayout) -> Vec<String> {
        let columns = [
            Column::text("TEXT", |row: &&(&str, &str), cell| cell.push_str(row.0)),
            Column::number("N", |row: &&(&str, &str), cell| cell.push_str(row.1)),
        ];
        let mut lines = Vec::new();
        format_table(&columns, rows.iter(), layout, |_, line| lines.push(line.to_owned()));
        lines
    }

    #[test]
    fn aligned_layout_pads_by_display_width() {
        let lines = format_rows(&[("日本語", "-10"), ("=a\\", "2")], TableLayout::Aligned);
        assert_eq!(lines, ["TEXT      N", "日本語  -10", "=a\\       2"]);
    }

    #[test]
    fn tab_separated_layout_escapes_only_text_cells() {
        let rows = [("C:\\tmp", "-1"), ("C:\tmp", ""), ("\"a", ""), ("=1+1", ""), ("@a -b", "")];
        let expected =
            ["TEXT\tN", "C:\\\\tmp\t-1", "C:\\tmp\t", "\\\"a\t", "\\=1+1\t", "\\@a -b\t"];
        assert_eq!(format_rows(&rows, TableLayout::TabSeparated), expected);
    }
}
