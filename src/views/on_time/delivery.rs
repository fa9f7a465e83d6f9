//! On time in full.

use leptos::prelude::*;
use milepost_model::{
    Month,
    query::DateRange,
    report::{
        Member,
        open::{OnTime, OpenOrders},
    },
    selection::{LineSet, Selection},
};
use milepost_words::{self as words, page::format};

use crate::{
    charts::{
        ACCENT, Bars, Cell, Columns, Figure, GROUP_TONES, Mark, MarkId, Plot, Rows, Series, Slots,
        Style, Table, Unit,
    },
    controls::{Icon, Popover, div, drill, paragraph},
    state::{Shown, app},
    views::{
        actions::{filter_to_member, show_counted, within},
        tiles::Tile,
    },
    wording,
};

fn why_absent(shown: &Shown) -> &'static str {
    match (shown.inventory.has_requested_dates, shown.inventory.milestones.len()) {
        (false, _) => words::page::delivery::NEEDS_REQUESTED_DATES,
        (true, ..2) => words::page::common::NEEDS_TWO_MILESTONES,
        (true, _) => words::page::delivery::NEEDS_DELIVERY,
    }
}

/// On-time figures, with the month or group that they were counted in.
#[derive(Clone, Copy)]
struct DueLines<'a> {
    figures: OnTime,
    requested: DateRange,
    member: Option<&'a Member>,
}

impl DueLines<'_> {
    fn lines(self, on_time: Option<bool>) -> Selection {
        let DateRange { from, to } = self.requested;
        within(LineSet::Due { from, to, on_time }, self.member)
    }

    fn missed(self) -> u64 {
        self.figures.lines_due - self.figures.lines_on_time
    }

    fn describe(self, shown: &Shown, title: &str) -> Mark {
        let OnTime { lines_due, lines_on_time, orders_due, orders_on_time } = self.figures;

        let mut mark = Mark::new(title, words::page::delivery::ON_TIME_IN_FULL);
        mark.read(
            words::page::delivery::LINES,
            words::page::delivery::share_of(lines_on_time, lines_due),
        );
        mark.read(
            words::page::delivery::ORDERS,
            words::page::delivery::share_of(orders_on_time, orders_due),
        );
        mark.actions.extend(self.member.map(|member| filter_to_member(shown, member)));
        mark.actions.extend(show_counted(
            shown,
            self.missed(),
            words::page::delivery::show_missed,
            self.lines(Some(false)),
        ));
        mark.actions.extend(show_counted(
            shown,
            lines_on_time,
            words::page::delivery::show_on_time,
            self.lines(Some(true)),
        ));
        mark
    }

    fn row(self, name: &str) -> Vec<Cell> {
        let OnTime { lines_due, lines_on_time, orders_due, orders_on_time } = self.figures;
        vec![
            Cell::text(name),
            Cell::count(lines_due).opening(self.lines(None)),
            Cell::count(self.missed()).opening(self.lines(Some(false))),
            Cell::percent(lines_on_time, lines_due).opening(self.lines(Some(true))),
            Cell::count(orders_due).opening(self.lines(None)),
            Cell::percent(orders_on_time, orders_due).opening(self.lines(None)),
        ]
    }
}

fn table(name: &str, rows: Vec<Vec<Cell>>) -> Table {
    Table {
        rows,
        ..Table::new(&[
            name,
            words::page::delivery::LINES_DUE,
            words::page::delivery::MISSED,
            words::page::delivery::LINES_ON_TIME,
            words::page::delivery::ORDERS_DUE,
            words::page::delivery::ORDERS_ON_TIME,
        ])
    }
}

fn hits_and_due(figures: &OnTime, by_order: bool) -> (u64, u64) {
    if by_order {
        (figures.orders_on_time, figures.orders_due)
    } else {
        (figures.lines_on_time, figures.lines_due)
    }
}

fn share(figures: &OnTime, by_order: bool) -> Option<f64> {
    let (hits, due) = hits_and_due(figures, by_order);
    (due > 0).then(|| hits as f64 * 100.0 / due as f64)
}

pub fn definition() -> AnyView {
    let text = || {
        let inventory = app().inventory.get_untracked();
        let delivered = inventory.process.delivered_among(&inventory.milestones);
        let name =
            delivered.map(|at| words::labels::milestone(&inventory, &inventory.milestones[at]));
        words::page::delivery::definition(name.as_deref())
    };
    view! {
        <Popover label=words::page::delivery::EXPLAIN icon=Icon::Info class="button quiet">
            {paragraph("", &text())}
        </Popover>
    }
    .into_any()
}

fn tile(shown: &Shown, name: &str, overall: Option<OnTime>, by_order: bool) -> Tile {
    let Some(figures) = overall else { return Tile::absent(name, why_absent(shown)) };
    let due = DueLines { figures, requested: shown.cohort(), member: None };
    let (none_due, when) = match due.requested.is_set() {
        true => {
            (words::page::overview::NONE_DUE, words::page::period::due_in(&shown.period_name()))
        }
        false => (words::page::delivery::NONE_DUE, shown.cohort_name()),
    };
    let (hits, count) = hits_and_due(&figures, by_order);
    if count == 0 {
        return Tile::absent(name, none_due);
    }
    let of = if by_order {
        words::page::delivery::of_orders_due(count)
    } else {
        words::page::delivery::of_lines_due(count)
    };
    let tile =
        Tile::new(name, &format::percent(hits, count), due.lines(None)).note(&when).note(&of);
    if by_order {
        return tile.note(words::page::delivery::ORDERS_TILE_NOTE);
    }
    let missed = drill(&words::page::delivery::missed(due.missed()), due.lines(Some(false)));
    tile.with(missed).with(div("tile-help", vec![definition()]))
}

pub fn on_time_tile(shown: &Shown, overall: Option<OnTime>) -> Tile {
    tile(shown, words::page::delivery::ON_TIME_IN_FULL, overall, false)
}

pub fn orders_tile(shown: &Shown, overall: Option<OnTime>) -> Tile {
    tile(shown, words::page::delivery::ORDERS_TILE, overall, true)
}

pub fn by_month<'a>(shown: &'a Shown, open: &'a OpenOrders) -> Figure<'a> {
    let title = words::page::delivery::BY_MONTH_TITLE.to_owned();
    let Some(delivery) = &open.delivery else { return Figure::absent(title, why_absent(shown)) };
    let months = &delivery.months;
    if months.is_empty() {
        return Figure::absent(title, words::page::delivery::NONE_DUE);
    }
    let line = |name, tone, by_order| {
        Series::new(
            name,
            tone,
            Style::Line,
            months.iter().map(|(_, figures)| share(figures, by_order)).collect(),
        )
    };
    let series = vec![
        line(words::page::delivery::LINES, GROUP_TONES[0], false),
        line(words::page::delivery::WHOLE_ORDERS, GROUP_TONES[2], true),
    ];
    // The date filter is on order dates, which these months aren't.
    let slots = Slots::months(months.iter().map(|(month, _)| *month)).without_brush();
    let due = |&(month, figures): &(Month, OnTime)| DueLines {
        figures,
        requested: shown.query.calendar().days(month, month),
        member: None,
    };
    let mark = move |mark_id: MarkId| {
        due(&months[mark_id.item])
            .describe(shown, &words::page::delivery::due_in(months[mark_id.item].0))
    };
    let rows = move || {
        let with_lines = months.iter().filter(|(_, figures)| figures.lines_due > 0);
        with_lines.map(|entry| due(entry).row(&entry.0.to_string())).collect()
    };
    Figure {
        title,
        note: words::page::delivery::BY_MONTH_NOTE.to_owned(),
        plot: Plot::Columns(Columns::new(slots, Unit::Percent, series)),
        mark: Box::new(mark),
        table: Box::new(move || table(words::page::delivery::REQUESTED_MONTH, rows())),
    }
}

pub fn by_group<'a>(shown: &'a Shown, open: &'a OpenOrders, by_order: bool) -> Figure<'a> {
    let title = words::page::delivery::by_group_title(&shown.query.group);
    let Some(delivery) = &open.delivery else { return Figure::absent(title, why_absent(shown)) };
    let groups = &delivery.groups;
    if groups.is_empty() {
        return Figure::absent(title, words::page::delivery::NONE_DUE);
    }
    let percent = |figures: &OnTime| {
        let (hits, due) = hits_and_due(figures, by_order);
        format::percent(hits, due)
    };
    let shares = groups.iter().map(|(_, figures)| share(figures, by_order)).collect();
    let plot = Plot::Rows(Rows {
        names: groups.iter().map(|(member, _)| shown.member(member)).collect(),
        figures: groups
            .iter()
            .map(|(_, figures)| {
                words::page::common::figure_and_count(
                    &percent(figures),
                    hits_and_due(figures, by_order).1,
                )
            })
            .collect(),
        unit: Unit::Percent,
        caption: if by_order {
            words::page::delivery::SHARE_OF_ORDERS_DUE
        } else {
            words::page::delivery::SHARE_OF_LINES_DUE
        }
        .to_owned(),
        bars: Bars::Stacked(vec![Series::new("", ACCENT, Style::Bars, shares)]),
        rule: share(&delivery.overall, by_order)
            .map(|all| (all, words::page::delivery::overall_rule(&percent(&delivery.overall)))),
    });
    let due = |(member, figures): &'a (Member, OnTime)| DueLines {
        figures: *figures,
        requested: DateRange::default(),
        member: Some(member),
    };
    let mark = move |mark_id: MarkId| {
        due(&groups[mark_id.item])
            .describe(shown, &wording::member(&shown.query.group, &groups[mark_id.item].0))
    };
    let rows = move || groups.iter().map(|group| due(group).row(&shown.member(&group.0))).collect();
    let (listed, all) = (groups.len(), delivery.group_count);
    let listed = (all > listed as u64).then(|| words::page::delivery::first_groups(listed, all));
    Figure {
        title,
        note: format::sentences(
            listed.into_iter().chain([words::page::delivery::BY_GROUP_NOTE.to_owned()]),
        ),
        plot,
        mark: Box::new(mark),
        table: Box::new(move || table(&words::page::common::dimension(&shown.query.group), rows())),
    }
}
