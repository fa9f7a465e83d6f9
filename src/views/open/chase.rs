//! The card of open lines to chase, singly or by order.

use std::sync::Arc;

use leptos::prelude::*;
use milepost_model::{
    protocol::{Export, ExportFormat, Request, Response},
    query::{Dimension, Tab},
    report::{
        chase::{Chase, ChaseList, ChaseRow},
        lines::COUNTED_AMOUNT,
        open::STALE_AFTER_DAYS,
    },
    selection::LinesQuery,
};
use milepost_words::{
    self as words,
    page::{format, open_orders as said},
    terms,
};

use super::selections::{STALE, open, open_lines};
use crate::{
    charts::{Card, Cell, Figure, Table},
    controls::{Choices, Select, button, live, nothing, query, when},
    state::{Shown, app, subscribe},
};

const LISTED: usize = 9;
const RECENT: (u32, u32) = (0, STALE_AFTER_DAYS);
/// The idle days that the list can be limited to.
const LIMITS: [(u32, u32); 6] =
    [(0, u32::MAX), RECENT, (8, STALE_AFTER_DAYS), (31, STALE_AFTER_DAYS), (31, u32::MAX), STALE];

pub fn card() -> AnyView {
    let [by_amount, by_order] = [false; 2].map(RwSignal::new);
    let limit = RwSignal::new(None::<(u32, u32)>);
    let list = RwSignal::new(None::<Arc<ChaseList>>);
    let chase = move || Chase {
        idle: limit.get().unwrap_or_else(first_limit),
        by_amount: by_amount.get(),
        by_order: by_order.get(),
    };
    let request = move || {
        let shown = app().shown.get().filter(|shown| open(shown).is_some())?;
        Some(Request::Chase { query: shown.query.clone(), chase: chase(), count: LISTED })
    };
    subscribe(request, move |response, _| {
        if let Response::Chase(found) = response {
            list.set(Some(Arc::new(found)));
        }
    });
    let see_all = live(move || match list.get().map(|list| (list.total.lines, list.chase)) {
        Some((total, chase)) if total > 0 => {
            button("link", &words::page::common::show_all(total), move || show_lines(chase))
        }
        _ => nothing(),
    });
    let limits = Signal::derive(move || Choices {
        labels: LIMITS.map(said::idle_limit).into(),
        chosen: LIMITS.iter().position(|&it| it == chase().idle),
    });
    let on_pick = Callback::new(move |index: usize| limit.set(LIMITS.get(index).copied()));
    Card::new("stuck-lines", move |shown| {
        open(shown).and(list.get()).map(|list| figure(shown, list))
    })
    .wide()
    .control(view! { <Select label=said::IDLE_FOR choices=limits on_pick=on_pick /> }.into_any())
    .control(query::either(said::ROWS, [said::LINES, said::ORDERS], by_order))
    .control(when(
        || app().inventory.read().amount_rule.is_some(),
        move || query::either(said::SORT_ORDER, [said::OLDEST, said::HIGHEST_VALUE], by_amount),
    ))
    .csv(Callback::new(move |()| app().export(Export::Chase(untrack(chase)), ExportFormat::Csv)))
    .footer(see_all)
    .view()
}

/// Long-stale lines would crowd out the rest, so they come first only where nothing else is open.
fn first_limit() -> (u32, u32) {
    let shown = app().shown.get();
    let open = shown.as_deref().and_then(open);
    let all_stale = open.is_some_and(|it| it.stale.lines > 0 && it.stale.lines == it.open.lines);
    if all_stale { STALE } else { RECENT }
}

fn show_lines(chase: Chase) {
    let sort = if chase.by_amount { COUNTED_AMOUNT } else { "idle_days" };
    let lines = LinesQuery {
        selection: open_lines(None, Some(chase.idle)),
        search: String::new(),
        sort: Some(sort.to_owned()),
        descending: true,
    };
    app().edit_query(|query| (query.tab, query.lines) = (Tab::Orders, lines));
}

fn figure(shown: &Shown, list: Arc<ChaseList>) -> Figure<'_> {
    let title = said::CHASE_TITLE.to_owned();
    if list.rows.is_empty() {
        let is_any_open = open(shown).is_some_and(|it| it.open.lines > 0);
        return Figure::absent(
            title,
            if is_any_open { said::NONE_SO_IDLE } else { said::NONE_OPEN },
        );
    }
    let by_order = list.chase.by_order;
    let note = said::chase_note(&shown.tally(list.total), list.orders, by_order);
    let table = move || {
        let mut table = Table::default();
        table.rows.resize_with(list.rows.len(), Vec::new);
        let mut column = |heading: &str, cell: &dyn Fn(&ChaseRow) -> Option<Cell>| {
            table.headings.push(heading.to_owned());
            for (cells, row) in table.rows.iter_mut().zip(&list.rows) {
                cells.push(cell(row).unwrap_or_else(Cell::empty).opening_line(row.line));
            }
        };
        column(said::ORDER, &|row| Some(Cell::text(&row.order)));
        if shown.inventory.dimensions.contains(&Dimension::Customer) {
            column(said::CUSTOMER, &|row| {
                Some(Cell::text(row.customer.as_ref().map_or(format::NONE, terms::member)))
            });
        }
        if !by_order {
            column(said::PRODUCT, &|row| Some(Cell::text(terms::member(&row.product))));
        }
        column(said::STAGE, &|row| Some(Cell::text(&shown.milestone(row.stage))));
        if by_order {
            column(said::LINES, &|row| Some(Cell::count(row.lines)));
        }
        if shown.inventory.has_requested_dates {
            column(said::DUE, &|row| row.due.map(|day| Cell::remark(format::day(day))));
        }
        column(said::IDLE_DAYS, &|row| row.idle_days.map(|days| Cell::count(days.into())));
        if shown.has_amounts() {
            column(said::OUTSTANDING, &|row| row.outstanding.map(Cell::two_places));
        }
        table
    };
    Figure::tabular(title, note, table)
}
