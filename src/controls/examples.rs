//! A finding's first few instances, as a table.

use leptos::prelude::*;
use milepost_model::report::quality::{Finding, Topic};
use milepost_words as words;

use super::table::{cell, clipped, row, table};
use crate::state::app;

pub fn examples_table(Finding { topic, headings, examples, .. }: &Finding) -> AnyView {
    let inventory = app().inventory.get_untracked();
    let is_column = |at: usize| *topic == Topic::Difference && headings[at] == "column";
    let example = |cells: &Vec<String>| {
        let shown = |(at, text): (usize, &String)| match text.is_empty() && is_column(at) {
            true => clipped("muted", words::page::quality::ROW_GONE),
            false => clipped("", &words::labels::cell(&inventory, &headings[at], text)),
        };
        let mut cells = cells.iter().enumerate().map(shown);
        row(
            "",
            cells.next().unwrap_or_else(|| ().into_any()),
            cells.map(|text| cell("", text)).collect(),
        )
    };
    let labels: Vec<String> =
        headings.iter().map(|name| words::labels::heading(&inventory, name)).collect();
    let labels: Vec<_> = labels.iter().map(|label| ("", label.as_str())).collect();
    table(&words::terms::topic(*topic), &labels, examples.iter().map(example).collect())
}
