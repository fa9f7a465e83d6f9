//! The row of figures at the top of the Overview, each with its change and its sparkline.

use leptos::prelude::*;
use milepost_model::{
    Decimal,
    period::Comparison,
    query::Measure,
    report::{
        explanation::Figure,
        lags::Step,
        open::OnTime,
        overview::{Overview, Sales, SalesHeadline, Service, TrendMonth},
        period::Window,
    },
    selection::{LagLines, LineSet},
};
use milepost_words::{self as words, page::format};

use crate::{
    charts::sparkline,
    controls::{div, drill, span},
    state::Shown,
    views::{
        balances,
        change::{Better, Scale, change},
        explain,
        lags::summary,
        on_time,
        open::{STALE, open_lines},
        tiles::{Tile, tiles},
    },
};

pub fn headline(shown: &Shown, overview: &Overview) -> AnyView {
    let headline = Headline { shown, overview };
    let absent = |why| vec![Tile::absent(words::page::overview::SALES, why)];
    let mut all = match &overview.sales {
        Some(sales) => headline.sales_tiles(sales),
        None if shown.query.dates.is_set() => absent(words::page::balances::NO_SALES),
        None if overview.period.from > shown.report.as_of => absent(words::page::period::NOT_BEGUN),
        None if shown.cohort().is_set() => absent(words::page::balances::NO_SALES),
        None => absent(words::page::overview::NO_SALES_DATES),
    };
    all.extend([headline.lag_tile(), headline.open_tile(), headline.on_time_tile()]);
    let spans = Vec::from_iter(overview.sales.as_ref().map(|sales| sales.span));
    tiles(all, balances::footnote(shown, &spans, overview.balances.undated))
}

#[derive(Clone, Copy)]
struct Headline<'a> {
    shown: &'a Shown,
    overview: &'a Overview,
}

/// The figure of the period that this one is compared with, as it is spelt, and the change from it.
type Earlier = Option<(String, Option<(String, &'static str)>)>;

impl Headline<'_> {
    fn sparkline(self, value: &dyn Fn(&TrendMonth) -> Option<Decimal>) -> AnyView {
        let Overview { trend, period, .. } = self.overview;
        let ends = trend.first().zip(trend.last());
        let label =
            ends.map(|(first, last)| words::page::period::by_month(first.month, last.month));
        let first = self.shown.query.calendar().month_of(period.from);
        let values: Vec<_> = trend.iter().map(|month| value(month).map(Decimal::to_f64)).collect();
        sparkline(
            label.unwrap_or_default(),
            &values,
            trend.iter().filter(|it| it.month >= first).count(),
        )
    }

    /// All time has nothing before it, which needs no saying. `explained` is the figure, if its
    /// change can be explained.
    fn against(self, earlier: Earlier, explained: Option<Figure>) -> Option<AnyView> {
        let period = &self.overview.period;
        let is_yearly = period.against == Comparison::YearEarlier;
        let Some(((figure, change), before)) = earlier.zip(period.before) else {
            let why = if is_yearly {
                words::page::overview::NO_YEAR_BEFORE
            } else {
                words::page::period::NOTHING_TO_COMPARE
            };
            return (self.shown.cohort().is_set() || is_yearly).then(|| span("", why));
        };
        let figure = match is_yearly {
            true => words::page::overview::last_year(&figure),
            false => words::page::period::figure_in(&self.shown.earlier_name(before), &figure),
        };
        let change =
            change.map(|(text, class)| span(class, &words::page::overview::leading_change(&text)));
        let change = div("tile-change", change.into_iter().chain([span("", &figure)]).collect());
        let explain = explained.map(|figure| {
            // Sales go by their own days, even under a date filter.
            let days = Window::of_days(period.from, period.to.min(self.shown.report.as_of));
            explain::link(figure, if figure.is_sum() { days } else { period.now }, before)
        });
        Some([change].into_iter().chain(explain).collect::<Vec<_>>().into_any())
    }

    fn sales_tiles(self, sales: &SalesHeadline) -> Vec<Tile> {
        let (shown, period, name) = (self.shown, &self.overview.period, self.shown.period_name());
        let tile = |name: &str,
                    figure: fn(&Sales) -> Option<Decimal>,
                    spell: fn(Decimal) -> String,
                    measure: Option<Measure>| {
            let Some(now) = figure(&sales.now) else {
                return Tile::absent(name, words::page::overview::NO_ORDERS);
            };
            let against = match sales.before.as_ref().and_then(figure) {
                Some(_) if self.overview.balances.is_much_undated => {
                    Some(span("", words::page::balances::TOO_MUCH_UNDATED))
                }
                before => self.against(
                    before.map(|before| {
                        (spell(before), change(now, before, Scale::Percent, Better::Higher))
                    }),
                    measure.map(Figure::Sales),
                ),
            };
            let lines = LineSet::MovedOn { from: period.from, to: period.to };
            Tile::new(name, &spell(now), lines.into())
                .over_time(self.sparkline(&|month| figure(&month.sales)), against)
        };
        let (has_orders, average) =
            (!shown.inventory.milestones.is_empty(), words::page::overview::AVERAGE_ORDER);
        vec![
            match shown.has_amounts() {
                true => tile(
                    &words::page::overview::sales_in(&name),
                    |sales| Some(sales.amount),
                    format::money,
                    Some(Measure::Amount),
                ),
                false => tile(
                    &words::page::overview::quantity_in(&name),
                    |sales| Some(sales.quantity),
                    format::exact,
                    Some(Measure::Quantity),
                ),
            },
            match has_orders {
                true => tile(
                    &words::page::overview::orders_in(&name),
                    |sales| Some(Decimal::whole(sales.orders)),
                    format::exact,
                    None,
                ),
                false => {
                    Tile::absent(words::page::overview::ORDERS, words::page::overview::NEEDS_ORDERS)
                }
            },
            match (has_orders, shown.has_amounts()) {
                (true, true) => tile(average, |sales| sales.average_order, format::money, None)
                    .note(&words::page::overview::booked_in(&name)),
                (true, false) => Tile::absent(average, words::page::common::NEEDS_AMOUNTS),
                _ => Tile::absent(average, words::page::overview::NEEDS_ORDERS),
            },
        ]
    }

    fn lag_tile(self) -> Tile {
        let Headline { shown, overview } = self;
        let Some(figures) = &overview.now.lag else {
            return Tile::absent(
                words::page::overview::LAG,
                words::page::common::NEEDS_TWO_MILESTONES,
            );
        };
        let step = Step { from: 0, to: overview.pipeline.len().saturating_sub(1) };
        let name = words::page::overview::median_lag(&shown.step(step));
        let Some(adjusted) = figures.adjusted else {
            return Tile::absent(&name, words::page::overview::NONE_BEGUN)
                .note(&shown.cohort_name());
        };
        let earlier = overview.before.and_then(|before| before.lag?.adjusted).map(|before| {
            // The difference of two figures means nothing while one is only a lower bound.
            let both = adjusted.p50.reached().zip(before.p50.reached());
            let change = both.and_then(|(now, before)| {
                change(
                    Decimal::whole(now.into()),
                    Decimal::whole(before.into()),
                    Scale::Difference(0),
                    Better::Lower,
                )
            });
            (shown.estimate(before.p50), change)
        });
        let lines = shown.in_cohort(summary::set(step, LagLines::FinishedOrWaiting));
        let tile = Tile::new(&name, &shown.estimate(adjusted.p50), lines)
            .over_time(
                self.sparkline(&|month| Some(Decimal::whole(month.p50?.into()))),
                self.against(earlier, Some(Figure::Lag(step))),
            )
            .note(&shown.cohort_name())
            .note(&words::page::overview::p90(adjusted.p90, shown.lag_unit()));
        summary::caveats(shown, step, figures).into_iter().fold(tile, Tile::with)
    }

    fn open_tile(self) -> Tile {
        let (shown, Overview { period, now, before, open, stale, .. }) =
            (self.shown, self.overview);
        let name = words::page::open_orders::OPEN_LINES;
        if shown.inventory.milestones.len() < 2 {
            return Tile::absent(name, words::page::common::NEEDS_TWO_MILESTONES);
        }
        let earlier = before.map(|Service { open, .. }| {
            let change = change(
                Decimal::whole(now.open.lines),
                Decimal::whole(open.lines),
                Scale::Percent,
                Better::Neither,
            );
            (words::count(open.lines), change)
        });
        // Last year's orders have had a year longer to finish, so under a date filter nothing compares.
        let is_filtered = shown.query.dates.is_set();
        let sparkline =
            self.sparkline(&|month| (!is_filtered).then(|| Decimal::whole(month.open_lines)));
        let has_own_end = shown.cohort().is_set();
        let when = if has_own_end {
            words::page::period::open_on(period.now.to)
        } else {
            shown.cohort_name()
        };
        let mut tile =
            Tile::new(name, &words::count(now.open.lines), period.now.open_lines().into())
                .over_time(sparkline, self.against(earlier, None).filter(|_| !is_filtered))
                .note(&when);
        if shown.has_amounts() {
            tile = tile.note(&words::page::open_orders::worth(&shown.money(now.open.amount)));
        }
        if has_own_end && period.now.to < shown.report.as_of {
            tile.with(drill(&words::page::overview::open_now(open.lines), open_lines(None, None)))
        } else if stale.lines > 0 {
            tile.with(drill(
                &words::page::open_orders::long_stale_lines(stale.lines),
                open_lines(None, Some(STALE)),
            ))
        } else {
            tile
        }
    }

    fn on_time_tile(self) -> Tile {
        let Headline { shown, overview } = self;
        let tile = on_time::on_time_tile(shown, overview.now.delivery);
        let share = |figures: OnTime| Decimal::percent(figures.lines_on_time, figures.lines_due);
        let Some(now) = overview.now.delivery.and_then(share) else { return tile };
        let earlier = overview.before.and_then(|before| before.delivery).and_then(|before| {
            let change = change(now, share(before)?, Scale::Points, Better::Higher);
            Some((format::percent(before.lines_on_time, before.lines_due), change))
        });
        // The months count lines by when they were due, and a date filter by when they were ordered.
        let sparkline =
            self.sparkline(&|month| share(month.delivery).filter(|_| !shown.query.dates.is_set()));
        tile.over_time(sparkline, self.against(earlier, Some(Figure::OnTime { grace_days: 0 })))
    }
}
