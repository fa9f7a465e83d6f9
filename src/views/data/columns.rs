//! A file's columns: each one's role, and its first values as they were read.

use leptos::prelude::*;
use milepost_model::{
    Column, Form, Kind, Mapping, Milestone, Role, ValueType, inventory::CellPreview,
};
use milepost_words::{self as words, page::format};

use super::{
    edits::Edits,
    parts::{menu, only_if},
};
use crate::{
    controls::{
        button, div, keyed, live, span,
        table::{cell, clipped},
        when,
    },
    state::app,
};

/// A file with more columns shows at first only those with a role of their own.
const FEW_COLUMNS: usize = 14;
const SHOWN_VALUES: usize = 4;
const DEFAULT_PROCESS: [&str; 5] = ["order", "allocate", "packing", "ship", "receive"];

fn is_spare(column: &Column) -> bool {
    matches!(column.role, Role::Attribute | Role::Ignore) || column.role.is_measure()
}

pub fn table(edits: Edits, show_all: bool) -> AnyView {
    let count = edits.mapping.read_untracked().columns.len();
    let folds = count > FEW_COLUMNS && !show_all;
    let folded = RwSignal::new(folds);
    // Filters by the applied roles, so that a row doesn't vanish while its role is being edited.
    let shown = move || {
        let columns = &edits.file.read().mapping.columns;
        (0..count).filter(|&index| !folded.get() || !is_spare(&columns[index])).collect()
    };
    let label = words::page::columns::columns_of(&edits.file.read_untracked().name);
    let headings: [(_, &str); _] = [
        ("", words::page::columns::COLUMN),
        ("", words::page::columns::ROLE),
        ("", words::page::columns::FIRST_VALUES),
    ];
    let table = crate::controls::table::table(
        &label,
        &headings,
        vec![keyed(shown, move |index| row(edits, index))],
    );
    let toggle = move || {
        let columns = &edits.file.read().mapping.columns;
        let with = |role| columns.iter().filter(|column| column.role == role).count() as u64;
        let (attributes, ignored) = (with(Role::Attribute), with(Role::Ignore));
        let label = match folded.get() {
            true => words::page::columns::show_all(count),
            false => words::page::columns::SHOW_MAIN.to_owned(),
        };
        let measures = columns.iter().filter(|column| column.role.is_measure()).count() as u64;
        let rest = words::page::columns::spare_columns(attributes, measures, ignored);
        div(
            "row",
            vec![button("link", &label, move || folded.update(|f| *f = !*f)), span("muted", &rest)],
        )
    };
    div("stack columns", vec![table, only_if(folds, || live(toggle))])
}

fn row(edits: Edits, index: usize) -> AnyView {
    let column = Memo::new(move |_| edits.mapping.read().columns[index].clone());
    let name = column.read_untracked().name.clone();
    let role = menu(
        &words::page::columns::role_of(&name),
        true,
        move || (roles(&edits.mapping.read(), &column.read()), column.get().role),
        move |role| {
            let form = Some(column.read_untracked().form);
            let kept = form.filter(|form| forms(&role).iter().any(|option| option.0 == *form));
            edits.assign(index, role, kept.unwrap_or_default());
        },
    );
    let label = words::page::columns::form_of(&name);
    let form = move || {
        let options = move || (forms(&column.read().role), column.read().form);
        menu(&label, true, options, move |form| {
            edits.assign(index, column.get_untracked().role, form)
        })
    };
    let form = when(move || forms(&column.read().role).len() > 1, form);
    let is_edited = move || *column.read() != edits.file.read().mapping.columns[index];
    let values = move || {
        let file = edits.file.read();
        let Some(preview) = file.previews.get(index) else { return span("", "") };
        let cells = preview.cells.iter().take(SHOWN_VALUES).map(|cell| value(cell, is_edited()));
        let note = preview.note.as_ref().map(|note| {
            span("warn column-note", &format::title(&words::messages::unused_column(note)))
        });
        div("values", cells.chain(note).collect())
    };
    let cells = vec![cell("role", div("row", vec![role, form])), cell("", live(values))];
    view! {
        <tr class:spare=move || is_spare(&column.read()) class:edited=is_edited>
            <th scope="row">{clipped("", &name)}</th>
            {cells}
        </tr>
    }
    .into_any()
}

/// A cell's parsed value, above its text in the file where the two differ.
fn value(cell: &CellPreview, is_edited: bool) -> AnyView {
    let or_none = |text: &str| clipped("", if text.is_empty() { format::NONE } else { text });
    let is_same = |read: &str| {
        let rest = cell.written.strip_prefix(read).filter(|_| !read.is_empty());
        rest.is_some_and(|rest| rest.chars().all(|c| matches!(c, '.' | '0')))
    };
    let lines = match &cell.read {
        _ if is_edited => vec![or_none(&cell.written)],
        Ok(read) if cell.written.is_empty() || is_same(read) => vec![or_none(read)],
        Ok(read) => vec![or_none(read), clipped("muted written", &cell.written)],
        Err(cause) => {
            vec![clipped("bad", &cell.written), clipped("bad written", words::terms::cause(*cause))]
        }
    };
    div("value", lines)
}

fn suits(role: &Role, kind: Kind) -> bool {
    use Role::*;
    match (role, kind) {
        (Ignore | Attribute | Product | ProductName, _) => true,
        (
            StatusName | ListKey | EffectiveDate | ExpiryDate | Budget | Ledger | OpeningBalance,
            kind,
        ) => kind == Kind::Lookup,
        (Customer | Status | Date | Month | UnitPrice | Currency, Kind::Lookup) => true,
        (Month | Quantity | Amount | Currency, Kind::MonthlySales) => true,
        (_, Kind::Lookup | Kind::MonthlySales) | (Month, _) => false,
        (Date, kind) => kind == Kind::Events,
        (Milestone(_) | MilestoneQuantity(_), kind) => kind != Kind::Events,
        _ => true,
    }
}

fn roles(mapping: &Mapping, column: &Column) -> Vec<(Role, String)> {
    let inventory = app().inventory.read();
    let mut milestones = inventory.process.milestones.clone();
    let own = Milestone::key_for(&column.name);
    for key in DEFAULT_PROCESS.into_iter().chain(mapping.milestones()) {
        if milestones.iter().all(|milestone| milestone.key != key) {
            milestones.push(Milestone::keyed(key));
        }
    }
    let labelled = |role: Role| {
        let label = words::page::columns::role(&role);
        (role, label)
    };
    let mut roles = Role::PLAIN.map(labelled).to_vec();
    let name = |milestone| words::labels::milestone_name(&inventory, milestone);
    let dates = milestones
        .iter()
        .map(|m| (Role::Milestone(m.key.clone()), words::page::columns::milestone_date(name(m))));
    let new = (!own.is_empty() && milestones.iter().all(|milestone| milestone.key != own))
        .then(|| (Role::Milestone(own), words::page::columns::NEW_MILESTONE_DATE.to_owned()));
    let dated = milestones.iter().skip(1).filter(|m| mapping.milestones().any(|key| m.key == key));
    let quantities = dated.map(|m| {
        (Role::MilestoneQuantity(m.key.clone()), words::page::columns::milestone_quantity(name(m)))
    });
    let after_dates = roles.iter().position(|role| role.0 == Role::Quantity).unwrap_or(0);
    roles.splice(after_dates..after_dates, dates.chain(new).chain(quantities));
    roles.retain(|role| suits(&role.0, mapping.kind));
    if roles.iter().all(|role| role.0 != column.role) {
        roles.push(labelled(column.role.clone()));
    }
    roles
}

fn forms(role: &Role) -> Vec<(Form, String)> {
    let all = [Form::Value, Form::Key, Form::Year, Form::Month, Form::Day, Form::Time];
    let count = match role {
        Role::Order | Role::Product | Role::Customer => 2,
        Role::Month => 4,
        role if role.value_type() == ValueType::Time => all.len(),
        _ => 1,
    };
    all[..count].iter().map(|&form| (form, words::page::columns::form(form).to_owned())).collect()
}
