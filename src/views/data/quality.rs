//! The quality report: where every row and all the money went, and what was odd.

use leptos::prelude::*;
use milepost_model::{
    Decimal,
    inventory::RowTally,
    left_out::LeftOut,
    protocol::{Export, ExportFormat},
    report::quality::{Finding, MoneyTally, Topic},
    selection::LineSet,
};
use milepost_words::{self as words, page::format};

use super::parts::{card_top, first_few, note, only_if};
use crate::{
    controls::{
        Icon, button, div, examples_table, live, nothing, paragraph, span,
        table::{cell, clipped, row, table},
    },
    state::app,
};

pub fn report() -> AnyView {
    let quality = Memo::new(|last: Option<&Option<_>>| app().quality().or(last.cloned().flatten()));
    let money = move || {
        let rule = app().inventory.read().amount_rule.as_ref().map(words::terms::amount_rule);
        quality.get().zip(rule).map_or_else(nothing, |(quality, rule)| money(&quality.money, &rule))
    };
    let findings =
        move || quality.get().map_or_else(nothing, |quality| findings(&quality.findings));
    div("stack", vec![div("quality", vec![rows_card(), live(money)]), live(findings)])
}

fn rows_card() -> AnyView {
    let top =
        card_top(words::page::quality::ROWS, note(words::page::quality::ROWS_NOTE), Vec::new());
    div("card stack", vec![top, first_few(|| app().inventory.read().files.len(), rows)])
}

/// The total is of all the files, however few are listed.
fn rows(most_files: usize) -> AnyView {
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
        lines.extend((lines.len() < most_files).then(|| line("", &file.name, figures)));
    }
    lines.extend((lines.len() > 1).then(|| line("total", words::page::quality::ALL_FILES, total)));
    let figures = [
        words::page::quality::READ,
        words::page::quality::USED,
        words::page::quality::REPEATS,
        words::page::quality::SKIPPED,
        words::page::quality::SET_ASIDE,
    ]
    .map(|name| ("number", name.as_str()));
    table(
        words::page::quality::ROWS,
        &[&[("", words::page::quality::FILE.as_str())], &figures[..]].concat(),
        lines,
    )
}

fn money(tally: &MoneyTally, rule: &str) -> AnyView {
    let parts = [
        (words::page::quality::BOOKED, tally.booked),
        (words::page::quality::CANCELLED, tally.cancelled),
        (words::page::quality::REFUNDED, tally.refunded),
        (words::page::quality::UNDATED, tally.undated),
        (words::page::quality::AFTER_AS_OF, tally.after_as_of),
        (words::page::quality::OTHER_CURRENCIES, tally.other_currencies),
        (words::page::quality::IN_REPEATS, tally.repeats),
        (words::page::quality::SET_ASIDE, tally.set_aside),
    ];
    // Rounded parts might not add up to the rounded whole.
    let places = if parts.iter().all(|part| part.1.0 % 100 == 0) { 2 } else { 4 };
    let line = |class, (name, amount): (&words::Text, Decimal)| {
        row(class, span("", name), vec![cell("number", span("", &format::fixed(amount, places)))])
    };
    let shown =
        parts.into_iter().enumerate().filter(|(at, part)| *at == 0 || part.1 != Decimal::ZERO);
    let lines = shown
        .map(|(_, part)| line("", part))
        .chain([line("total", (words::page::quality::ORDERED, tally.ordered))]);
    let table = table(
        words::page::quality::MONEY,
        &[("", words::page::quality::DESTINATION), ("number", words::page::quality::AMOUNT)],
        lines.collect(),
    );
    let about = words::page::quality::money_note(rule);
    div("card stack", vec![card_top(words::page::quality::MONEY, note(&about), Vec::new()), table])
}

fn findings(findings: &[Finding]) -> AnyView {
    let body = match findings {
        [] => paragraph("good", words::page::quality::NO_FINDINGS),
        findings => div("faults", findings.iter().map(finding).collect()),
    };
    div(
        "card stack",
        vec![card_top(words::page::quality::FINDINGS, nothing(), Vec::new()), body, live(left_out)],
    )
}

fn finding(finding: &Finding) -> AnyView {
    let Finding { topic, count, examples, .. } = finding;
    let (topic, title) = (*topic, words::terms::topic(*topic));
    let download = move || app().export(Export::Finding(topic), ExportFormat::Csv);
    let mut actions = vec![button("button", words::page::quality::DOWNLOAD_ALL, download)];
    let (icon, tone) = match topic {
        Topic::Line(oddity) => {
            let open = move || app().open_lines(LineSet::Odd(oddity).into());
            actions.push(button("button", words::page::quality::SHOW_LINES, open));
            (Icon::Info, "muted")
        }
        _ => (Icon::Warning, "warn"),
    };
    let shown = words::page::quality::first_examples(examples.len(), *count);
    actions.push(only_if((examples.len() as u64) < *count, || span("muted", &shown)));
    disclosure((icon, tone), &title, *count, vec![examples_table(finding), div("row", actions)])
}

fn left_out() -> AnyView {
    let all = &app().inventory.get().left_out;
    let count = all.iter().map(LeftOut::count).sum::<usize>() as u64;
    let sentences = all.iter().map(|it| paragraph("", &words::messages::left_out(it))).collect();
    only_if(count > 0, || {
        div(
            "faults left-out",
            vec![disclosure(
                (Icon::Info, "muted"),
                words::page::quality::LEFT_OUT,
                count,
                sentences,
            )],
        )
    })
}

fn disclosure(
    (icon, tone): (Icon, &'static str),
    title: &str,
    count: u64,
    body: Vec<AnyView>,
) -> AnyView {
    let summary = vec![
        view! { <span class=tone>{icon.view()}</span> }.into_any(),
        span("fault-title", title),
        span("fault-count", &words::count(count)),
        Icon::Down.view(),
    ];
    view! { <details><summary>{summary}</summary>{div("stack", body)}</details> }.into_any()
}
