//! The lines, orders or customers with the most at risk, and when they are expected.

use std::sync::Arc;

use leptos::prelude::*;
use milepost_model::{
    protocol::{Export, ExportFormat},
    query::Dimension,
    report::forecast::{Forecast, ForecastRow, RowsOf},
    selection::{LineSet, Standing},
};
use milepost_words::{
    Text,
    page::{forecast as said, format, open_orders as named},
    terms,
};

use crate::{
    charts::{Card, Cell, Figure, Table},
    controls::{Choices, Segmented, button, live, nothing},
    state::{Shown, app},
};

const ROWS: [(RowsOf, &Text); 3] = [
    (RowsOf::Lines, named::LINES),
    (RowsOf::Orders, named::ORDERS),
    (RowsOf::Customers, said::CUSTOMERS),
];

pub fn card(forecast: RwSignal<Option<Arc<Forecast>>>, rows_of: RwSignal<RowsOf>) -> AnyView {
    let choices = Signal::derive(move || {
        let has_customers = app().inventory.read().dimensions.contains(&Dimension::Customer);
        let rows = ROWS.map(|(rows_of, name)| (rows_of, name.as_str()));
        Choices::of(&rows[..if has_customers { 3 } else { 2 }], &rows_of.get())
    });
    let on_pick = Callback::new(move |index: usize| rows_of.set(ROWS[index].0));
    let see_all = live(move || match forecast.get().map_or(0, |it| it.at_risk.lines) {
        0 => nothing(),
        lines => {
            button("link", &said::show_at_risk(lines), || app().open_lines(LineSet::AtRisk.into()))
        }
    });
    Card::new("arrivals", move |shown| Some(figure(shown, forecast.try_get()?)))
        .wide()
        .control(
            view! { <Segmented label=named::ROWS choices=choices on_pick=on_pick /> }.into_any(),
        )
        .csv(Callback::new(|()| app().export(Export::Forecast, ExportFormat::Csv)))
        .footer(see_all)
        .view()
}

fn figure(shown: &Shown, forecast: Option<Arc<Forecast>>) -> Figure<'_> {
    let title = said::TITLE.to_owned();
    match forecast {
        None => Figure::absent(title, said::WORKING),
        Some(forecast) if forecast.rows.is_empty() => Figure::absent(title, said::ALL_DELIVERED),
        Some(forecast) => {
            let note = said::list_note(forecast.rows_of, shown.inventory.has_requested_dates);
            Figure::tabular(title, note, move || table(shown, &forecast))
        }
    }
}

fn table(shown: &Shown, Forecast { rows, rows_of, backtest, .. }: &Forecast) -> Table {
    let (has_due_dates, of_lines) =
        (shown.inventory.has_requested_dates, *rows_of == RowsOf::Lines);
    let has_dates = *rows_of != RowsOf::Customers;
    let mut table = Table::default();
    table.rows.resize_with(rows.len(), Vec::new);
    let mut column = |is_shown: bool, heading: &str, cell: &dyn Fn(&ForecastRow) -> Cell| {
        if is_shown {
            table.headings.push(heading.to_owned());
            for (cells, row) in table.rows.iter_mut().zip(rows) {
                cells.push(cell(row).opening_line(row.line));
            }
        }
    };
    let has_customers = shown.inventory.dimensions.contains(&Dimension::Customer);
    let is_forecast = has_dates && backtest.is_some();
    let text = |text: String| Cell::text(&text);
    // The forecast comes straight after the order, so that a phone shows it without scrolling.
    column(has_dates, named::ORDER, &|row| Cell::text(&row.order));
    column(has_dates && has_due_dates, said::CHANCE_LATE, &|row| {
        text(match (row.standing, row.miss_probability) {
            (Standing::Overdue, _) => said::standing(row.standing).to_owned(),
            (_, chance) => chance.map_or(format::NONE.to_owned(), said::chance),
        })
    });
    column(is_forecast, said::EXPECTED, &|row| {
        text(row.arrival.map_or(said::UNDATED.to_owned(), |it| format::day(it.expected)))
    });
    column(is_forecast, said::RANGE, &|row| {
        text(row.arrival.map_or(format::NONE.to_owned(), said::range))
    });
    column(has_dates && has_due_dates, named::DUE, &|row| {
        text(row.due.map_or(format::NONE.to_owned(), format::day))
    });
    column(has_customers, named::CUSTOMER, &|row| Cell::text(terms::member(&row.customer)));
    column(of_lines, named::PRODUCT, &|row| Cell::text(terms::member(&row.product)));
    column(has_dates, named::STAGE, &|row| Cell::text(&shown.milestone(row.stage)));
    column(!of_lines, named::LINES, &|row| Cell::count(row.open.lines));
    column(!of_lines && has_due_dates, said::LINES_AT_RISK, &|row| Cell::count(row.at_risk.lines));
    column(shown.has_amounts(), named::OUTSTANDING, &|row| Cell::two_places(row.open.amount));
    column(shown.has_amounts() && !of_lines && has_due_dates, said::VALUE_AT_RISK, &|row| {
        Cell::two_places(row.at_risk.amount)
    });
    table
}
