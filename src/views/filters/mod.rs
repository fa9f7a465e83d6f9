//! The bar of filters that every view obeys, with a chip for each that is in force.

mod dates;
pub mod members;

use std::sync::Arc;

use leptos::prelude::*;
use milepost_model::{
    Query,
    query::{Booking, DateRange, Dimension, Filter, Tab},
};
use milepost_words as words;

use self::members::{PickerBinding, picker};
use super::period;
use crate::{
    controls::{
        Icon, Popover, button, chip, div, focus_soon, keyed, live, query, span, switch, when,
    },
    state::app,
    wording,
};

/// Dimensions past these are under the "+" button.
const OWN_BUTTONS: usize = 3;

pub fn clear(query: &mut Query) {
    query.filters.clear();
    query.dates = DateRange::default();
}

fn dimensions() -> Vec<Dimension> {
    app().inventory.read().dimensions.clone()
}

pub fn filter_bar() -> AnyView {
    let own = Memo::new(|_| dimensions().into_iter().take(OWN_BUTTONS).collect::<Vec<_>>());
    let own = keyed(move || own.get(), own_button);
    let filters = vec![
        span("muted", words::page::filters::FILTERS),
        own,
        view! { <Popover label=words::page::filters::ORDER_DATE>{dates::picker()}</Popover> }
            .into_any(),
        when(
            || dimensions().len() > OWN_BUTTONS,
            || {
                view! { <Popover label=words::page::filters::MORE_FILTERS icon=Icon::Plus>{other_dimensions()}</Popover> }.into_any()
            },
        ),
    ];
    let tab_is = |tabs: &'static [Tab]| move || tabs.contains(&app().query.read().tab);
    let groups =
        move || !tab_is(&[Tab::Orders, Tab::Paths, Tab::OpenOrders])() && dimensions().len() > 1;
    let views = vec![
        when(|| app().inventory.read().currencies.len() > 1, currency),
        when(groups, group),
        when(tab_is(&[Tab::Overview, Tab::Scorecard, Tab::Balances]), period::fiscal_year),
    ];
    let bar = div("row", vec![div("row", filters), div("row view-choices", views)]);
    div("filter-bar", vec![bar, live(chips)])
}

fn own_button(dimension: Dimension) -> AnyView {
    let label = words::page::common::dimension(&dimension);
    view! { <Popover label=label>{filter_picker(dimension.clone())}</Popover> }.into_any()
}

fn other_dimensions() -> AnyView {
    let chosen = RwSignal::new(0);
    let item = move |(index, dimension): (usize, Dimension)| {
        button("", &words::page::common::dimension(&dimension), move || {
            chosen.set(index);
            focus_soon(".filter-bar .panel input[type=search]".to_owned());
        })
    };
    switch(
        move || chosen.get(),
        move |index| match dimensions().get(index) {
            Some(dimension) if index >= OWN_BUTTONS => vec![
                span("export-name clip", &words::page::common::dimension(dimension)),
                filter_picker(dimension.clone()),
            ]
            .into_any(),
            _ => div(
                "menu members",
                dimensions().into_iter().enumerate().skip(OWN_BUTTONS).map(item).collect(),
            ),
        },
    )
}

fn filter_picker(dimension: Dimension) -> AnyView {
    fn values<'a>(query: &'a mut Query, dimension: &Dimension) -> &'a mut Vec<String> {
        let index = query.filters.iter().position(|filter| filter.dimension == *dimension);
        let index = index.unwrap_or_else(|| {
            query.filters.push(Filter { dimension: dimension.clone(), values: Arc::default() });
            query.filters.len() - 1
        });
        Arc::make_mut(&mut query.filters[index].values)
    }
    picker(dimension, PickerBinding { values, most: usize::MAX })
}

/// For a chip or its link, which goes with what it undoes. The focus would be lost with it.
fn undo(edit: impl FnOnce(&mut Query)) {
    app().edit_query(edit);
    focus_soon(".filter-bar button".to_owned());
}

fn chips() -> AnyView {
    let query = app().query.get();
    let filter_chip = |filter: &Filter| {
        let dimension = filter.dimension.clone();
        chip(&wording::filter(filter), move || {
            undo(|query| query.filters.retain(|filter| filter.dimension != dimension));
        })
    };
    let mut chips: Vec<_> = query.filters.iter().map(filter_chip).collect();
    if query.dates.is_set() {
        let remove = || undo(|query| query.dates = DateRange::default());
        chips.push(chip(&words::page::selection::order_dates(query.dates), remove));
    }
    if chips.len() > 1 {
        chips.push(button("link", words::page::filters::CLEAR_ALL, || undo(clear)));
    }
    // It is chosen on one tab, but changes the sales on the others and in the exports.
    let booking = wording::booking(&query.balance.booking, &app().inventory.read());
    chips.extend(
        booking.map(|text| chip(&text, || undo(|query| query.balance.booking = Booking::Order))),
    );
    let weeks = wording::weeks(&query);
    chips.extend(weeks.map(|text| chip(&text, || undo(|query| query.weeks.pattern = None))));
    chips.extend(
        query.dates.is_reversed().then(|| span("warn", words::page::filters::FROM_AFTER_TO)),
    );
    div("row chips", chips)
}

fn currency() -> AnyView {
    query::select(words::page::filters::CURRENCY, |options| {
        for count in &app().inventory.read().currencies {
            options.add(&count.currency, &|query| query.currency = Some(count.currency.clone()));
        }
    })
}

fn group() -> AnyView {
    query::select(words::page::filters::GROUP_BY, |options| {
        for dimension in dimensions() {
            options.add(&words::page::common::dimension(&dimension), &|query| {
                query.group = dimension.clone()
            });
        }
    })
}
