//! The order book over time: the backlog at each month end, and how it rolls forward.

use milepost_model::{
    report::{
        Tally,
        open::{BookMonth, OpenOrders},
    },
    selection::{Flow, LineSet, Selection},
    words,
};

use crate::{
    charts::{
        Cell, Columns, Figure, Mark, Plot, Series, Slots, Spot, Style, Table, Unit, milestone_tone,
    },
    format,
    state::Shown,
    views::actions::{keep_months, look_back, show_counted},
};

const NO_MONTHS: &str = "No line entered the order book in these months.";

fn tally_cell(tally: Tally, by_value: bool) -> Cell {
    if by_value { Cell::two_places(tally.amount) } else { Cell::count(tally.lines) }
}

fn backlog_lines(book: &BookMonth, stage: Option<usize>) -> Selection {
    LineSet::Backlog { month: book.month, stage }.into()
}

pub fn backlog<'a>(shown: &'a Shown, open: &'a OpenOrders, by_value: bool) -> Figure<'a> {
    let (title, months) = ("Backlog at each month end".to_owned(), &open.months);
    let held = |stage: &usize| months.iter().any(|book| book.backlog[*stage].lines > 0);
    let stages: Vec<usize> =
        (0..months.first().map_or(0, |book| book.backlog.len())).filter(held).collect();
    if stages.is_empty() {
        return Figure::absent(title, "No line was open at the end of any of these months.");
    }
    let height =
        |tally: Tally| Some(if by_value { tally.amount.to_f64() } else { tally.lines as f64 });
    let series = stages.iter().map(|&stage| {
        let values = months.iter().map(|book| height(book.backlog[stage])).collect();
        Series::new(&shown.milestone(stage), milestone_tone(stage), Style::Bars, values)
    });
    let slots = Slots::months(months.iter().map(|book| book.month));
    let plot = Plot::Columns(Columns::new(slots, Unit::Whole, series.collect()));

    let listed = stages.clone();
    let mark = move |Spot { item, series }| {
        let (book, stage) = (&months[item], listed.get(series).copied());
        let tally = stage.map_or(book.closing, |stage| book.backlog[stage]);
        let name =
            stage.map_or("Open".to_owned(), |stage| format!("Open at {}", shown.milestone(stage)));
        let mut mark = Mark::new(
            &name,
            &format!("On {}", format::day(book.month.last_day().min(shown.report.as_of))),
        );
        mark.read("Lines", words::count(tally.lines));
        if shown.has_amounts() {
            mark.read("Value", shown.money(tally.amount));
        }
        if stage.is_some() {
            mark.read("Lines at all stages", words::count(book.closing.lines));
        }
        mark.actions.push(keep_months(shown, book.month, book.month));
        mark.actions.extend(show_counted(shown, tally.lines, "line", backlog_lines(book, stage)));
        mark.actions.extend(look_back(shown, book.month));
        mark
    };
    let table = move || {
        let mut table = Table::new(&["Month end"]);
        table.headings.extend(
            stages.iter().map(|&stage| shown.milestone(stage)).chain(["All stages".to_owned()]),
        );
        for book in months {
            let cell = |stage: Option<usize>| {
                let tally = stage.map_or(book.closing, |stage| book.backlog[stage]);
                tally_cell(tally, by_value).opening(backlog_lines(book, stage))
            };
            let cells = stages.iter().copied().map(Some).chain([None]).map(cell);
            table
                .rows
                .push([Cell::text(&book.month.to_string())].into_iter().chain(cells).collect());
        }
        table
    };
    let note = format!(
        "{} open on that day, by furthest milestone.",
        if by_value { "The value" } else { "Lines" }
    );
    Figure { title, note, plot, mark: Box::new(mark), table: Box::new(table) }
}

pub fn roll_forward(open: &OpenOrders, by_value: bool) -> Figure<'_> {
    let title = "Order book, rolled forward".to_owned();
    if open.months.is_empty() {
        return Figure::absent(title, NO_MONTHS);
    }
    let row = move |book: &BookMonth| {
        let month = book.month;
        let flow =
            |tally, flow| tally_cell(tally, by_value).opening(LineSet::Flow { month, flow }.into());
        let opening = LineSet::Backlog { month: month.plus(-1), stage: None };
        vec![
            Cell::text(&month.to_string()),
            tally_cell(book.opening, by_value).opening(opening.into()),
            flow(book.ordered, Flow::Ordered),
            flow(book.cancelled, Flow::Cancelled),
            flow(book.completed, Flow::Completed),
            tally_cell(book.closing, by_value).opening(backlog_lines(book, None)),
        ]
    };
    let table = move || Table {
        rows: open.months.iter().rev().map(row).collect(),
        ..Table::new(&["Month", "Opening", "Ordered", "Cancelled", "Completed", "Closing"])
    };
    let note = "Opening + ordered − cancelled − completed = closing. Latest month first.";
    Figure::tabular(title, note.to_owned(), table)
}
