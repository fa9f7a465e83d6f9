//! One file's card: what it was taken for, and how to correct that.

use leptos::prelude::*;
use milepost_model::{
    DateOrder, DecimalMark, Kind, Mapping, Settings,
    inventory::{FileId, FileSummary},
    words,
};

use super::{
    columns,
    edits::Edits,
    parts::{card_top, focus_soon, menu, note, only_if, question_card},
};
use crate::{
    controls::{Icon, button, div, icon_button, live, nothing, span, when},
    format,
    state::app,
};

/// With a `question`, the card asks it.
pub fn card(id: FileId, question: Option<AnyView>) -> AnyView {
    let file = app().inventory.read_untracked().files.iter().find(|file| file.id == id).cloned();
    let Some(file) = file else { return nothing() };
    let name = file.name.clone();
    let edits = Edits::new(file);
    let remove = icon_button(Icon::Close, &format!("Remove {name}"), move || app().remove_file(id));
    let orders = [(DateOrder::Dmy, "day first"), (DateOrder::Mdy, "month first")];
    let marks = [(DecimalMark::Point, "point"), (DecimalMark::Comma, "comma")];
    let controls = vec![
        kind(edits),
        spelling(edits, "Dates", orders, |m| &mut m.date_order, |s| s.date_order),
        spelling(edits, "Decimal mark", marks, |m| &mut m.decimal_mark, |s| s.decimal_mark),
    ];
    let body = vec![
        card_top(&name, live(move || note(&facts(&edits.file.read()))), vec![remove]),
        div("row file-reading", controls),
        columns::table(edits, question.is_some()),
        when(move || edits.mapping.read() != *edits.in_force.read(), move || pending(edits)),
    ];
    let class = if question.is_some() { "stack" } else { "card stack" };
    let card = view! {
        <section class=class id=format!("file-{id}") tabindex="-1" aria-label=name>{body}</section>
    };
    match question {
        Some(cause) => question_card("Which column is which?", cause, vec![card.into_any()]),
        None => card.into_any(),
    }
}

fn facts(file: &FileSummary) -> String {
    let units = [(1e9, "GB"), (1e6, "MB"), (1e3, "kB")];
    let size = match units.into_iter().find(|unit| file.bytes as f64 >= unit.0) {
        Some((scale, unit)) => format!("{:.1} {unit}", file.bytes as f64 / scale),
        None => words::counted(file.bytes, "byte"),
    };
    let columns = words::counted(file.mapping.columns.len() as u64, "column");
    let rows = file.rows.map(|rows| words::counted(rows.read, "row"));
    let facts = [Some(file.format.clone()), Some(size), rows, Some(columns)];
    facts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
}

fn kind(edits: Edits) -> AnyView {
    let options = move || {
        (Kind::ALL.map(|kind| (kind, kind.label().to_owned())).to_vec(), edits.reading.read().kind)
    };
    let one_row = move || {
        if edits.reading.read().is_unused() {
            return span("muted", "Not used: it names no order, product or customer.");
        }
        let row = match edits.reading.read().kind {
            Kind::Events => "a change of status",
            Kind::MilestoneColumns => "an order or a line, with its dates",
            Kind::OrderLines => "a line of an order in another file",
            Kind::Lookup => "what a code or key stands for",
            Kind::MonthlySales => "a product's sales in a month",
        };
        span("muted", &format!("Each row is {row}."))
    };
    let menu = menu("Kind", false, options, move |kind| edits.reading.write().kind = kind);
    div("row file-kind", vec![menu, live(one_row)])
}

/// How dates or numbers are spelt: nothing where it makes no difference, a statement where the
/// file's rows prove it, and otherwise a choice.
fn spelling<T: Copy + PartialEq + Send + Sync + 'static>(
    edits: Edits,
    label: &'static str,
    ways: [(T, &'static str); 2],
    field: fn(&mut Mapping) -> &mut Option<T>,
    for_any_file: fn(&Settings) -> Option<T>,
) -> AnyView {
    let state = Memo::new(move |_| {
        let used = *field(&mut edits.file.get().mapping);
        let chosen =
            field(&mut edits.in_force.get()).or(for_any_file(&app().inventory.read().settings));
        used.map(|used| (used, chosen != Some(used)))
    });
    live(move || match state.get() {
        None => nothing(),
        Some((used, true)) => {
            let way = ways.iter().find(|way| way.0 == used).map_or("", |way| way.1);
            span("muted", &format!("{label}: {way}, as its rows show"))
        }
        Some((used, false)) => {
            let options = move || {
                let chosen = field(&mut edits.reading.get()).unwrap_or(used);
                (ways.map(|way| (way.0, format::title(way.1))).to_vec(), chosen)
            };
            menu(label, false, options, move |way| *field(&mut edits.reading.write()) = Some(way))
        }
    })
}

fn pending(edits: Edits) -> AnyView {
    let keep_focus = move || focus_soon(format!("#file-{}", edits.file.read_untracked().id));
    let apply = move || {
        keep_focus();
        app().edit_settings(|settings| settings.set_mapping(edits.mapping.get_untracked()));
    };
    let discard = move || {
        keep_focus();
        edits.discard();
    };
    let state = move || {
        let missing = edits.mapping.read().missing();
        let (class, text) = match missing.is_empty() {
            true => ("", "The file will be read again.".to_owned()),
            false => ("warn", format!("This kind of file still needs {}.", words::list(&missing))),
        };
        let apply = only_if(missing.is_empty(), || button("button primary", "Apply", apply));
        div("row", vec![apply, button("button", "Discard", discard), span(class, &text)])
    };
    div("pending", vec![live(state)])
}
