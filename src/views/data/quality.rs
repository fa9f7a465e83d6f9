//! The quality report: where every row and all the money went, and what was odd.

use leptos::prelude::*;
use milepost_model::{
    Decimal,
    inventory::RowTally,
    protocol::{Export, ExportFormat},
    report::quality::{Finding, MoneyTally, Topic},
    selection::LineSet,
    words,
};

use super::parts::{card_top, cell, clipped, note, only_if, row, table};
use crate::{
    controls::{Icon, button, div, live, nothing, paragraph, span},
    format,
    state::app,
};

pub fn report() -> AnyView {
    let quality = Memo::new(|last: Option<&Option<_>>| app().quality().or(last.cloned().flatten()));
    let money = move || {
        let rule = app().inventory.read().amount_rule.clone();
        quality.get().zip(rule).map_or_else(nothing, |(quality, rule)| money(&quality.money, &rule))
    };
    let findings =
        move || quality.get().map_or_else(nothing, |quality| findings(&quality.findings));
    div("stack", vec![div("quality", vec![live(rows), live(money)]), live(findings)])
}

fn rows() -> AnyView {
    let inventory = app().inventory.get();
    let figures = |t: RowTally| [t.read, t.used, t.repeats, t.skipped, t.set_aside];
    let line = |class, name: &str, figures: [u64; 5]| {
        let figure = |(index, count): (usize, u64)| {
            let class = match (index, count) {
                (_, 0) => "number muted",
                (4, _) => "number warn",
                _ => "number",
            };
            cell(class, span("", &words::count(count)))
        };
        row(class, clipped("", name), figures.into_iter().enumerate().map(figure).collect())
    };
    let (mut lines, mut total) = (Vec::new(), [0; 5]);
    for file in &inventory.files {
        let figures = figures(file.rows.unwrap_or_default());
        total.iter_mut().zip(figures).for_each(|(sum, figure)| *sum += figure);
        lines.push(line("", &file.name, figures));
    }
    lines.extend((lines.len() > 1).then(|| line("total", "All files", total)));
    let figures = ["Read", "Used", "Repeats", "Skipped", "Set aside"].map(|name| ("number", name));
    let about = "Every row read is used, a repeat, skipped (titles, blanks, totals, ignored statuses, unused lists) or set aside.";
    let table = table("Rows", &[&[("", "File")], &figures[..]].concat(), lines);
    div("card stack", vec![card_top("Rows", note(about), Vec::new()), table])
}

fn money(tally: &MoneyTally, rule: &str) -> AnyView {
    let parts = [
        ("Booked as sales", tally.booked),
        ("Cancelled", tally.cancelled),
        ("Refunded", tally.refunded),
        ("With no date", tally.undated),
        ("After the as-of date", tally.after_as_of),
        ("In other currencies", tally.other_currencies),
        ("In repeats", tally.repeats),
        ("Set aside", tally.set_aside),
    ];
    // Rounded parts might not add up to the rounded whole.
    let places = if parts.iter().all(|part| part.1.0 % 100 == 0) { 2 } else { 4 };
    let line = |class, (name, amount): (&str, Decimal)| {
        row(class, span("", name), vec![cell("number", span("", &format::fixed(amount, places)))])
    };
    let shown =
        parts.into_iter().enumerate().filter(|(at, part)| *at == 0 || part.1 != Decimal::ZERO);
    let lines =
        shown.map(|(_, part)| line("", part)).chain([line("total", ("Ordered", tally.ordered))]);
    let table = table("Money", &[("", "Where it went"), ("number", "Amount")], lines.collect());
    let about = format!("Amounts come from {rule}. No filter applies here.");
    div("card stack", vec![card_top("Money", note(&about), Vec::new()), table])
}

fn findings(findings: &[Finding]) -> AnyView {
    let body = match findings {
        [] => paragraph("good", "No row was set aside, no cell was unreadable and no line is odd."),
        findings => div("faults", findings.iter().map(finding).collect()),
    };
    div("card stack", vec![card_top("Problems and oddities", nothing(), Vec::new()), body])
}

fn finding(finding: &Finding) -> AnyView {
    let Finding { topic, count, headings, examples } = finding;
    let (topic, title) = (*topic, topic.title());
    let headings: Vec<String> = headings.iter().map(|heading| format::title(heading)).collect();
    let headings: Vec<_> = headings.iter().map(|heading| ("", heading.as_str())).collect();
    let example = |cells: &Vec<String>| {
        let mut cells = cells.iter().map(|text| clipped("", text));
        row("", cells.next().unwrap_or_else(nothing), cells.map(|text| cell("", text)).collect())
    };
    let download = move || app().export(Export::Finding(topic), ExportFormat::Csv);
    let mut actions = vec![button("button", "Download all", download)];
    let (icon, tone) = match topic {
        Topic::Line(oddity) => {
            let open = move || app().open_lines(LineSet::Odd(oddity).into());
            actions.push(button("button", "Show these lines", open));
            (Icon::Info, "muted")
        }
        _ => (Icon::Warning, "warn"),
    };
    let shown = format!("The first {} of {}", examples.len(), words::count(*count));
    actions.push(only_if((examples.len() as u64) < *count, || span("muted", &shown)));
    let summary = vec![
        view! { <span class=tone>{icon.view()}</span> }.into_any(),
        span("fault-title", &title),
        span("fault-count", &words::count(*count)),
        Icon::Down.view(),
    ];
    let body =
        vec![table(&title, &headings, examples.iter().map(example).collect()), div("row", actions)];
    view! { <details><summary>{summary}</summary>{div("stack", body)}</details> }.into_any()
}
