//! Figures as text.

use comfy_table::{CellAlignment, Row, Table, presets};

/// A Markdown table whose first column names the rows.
pub fn table(header: impl Into<Row>, rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let mut table = Table::new();
    table.load_style(presets::ASCII_MARKDOWN).set_header(header).add_rows(rows);
    table.column_iter_mut().skip(1).for_each(|column| column.set_cell_alignment(CellAlignment::Right));
    table.to_string()
}

/// `part` as a percentage of `whole`, to two decimals.
pub fn percent(part: usize, whole: usize) -> f64 {
    (part as f64 * 1e4 / whole.max(1) as f64).round() / 100.0
}
