//! The figures at the top of the first page. One that the files can't give is left out.

use milepost_model::{
    Balance, Decimal,
    query::Measure,
    report::{
        lags::Step,
        open::OnTime,
        overview::{Sales, TrendMonth},
    },
};
use milepost_words::{self as words, pack as said};

use super::context::Context;
use crate::{
    cell::{Better, Cell, Scale},
    document::{Earlier, Headline},
};

pub fn all(context: Context) -> Vec<Headline> {
    [sales, balance, orders, lag, on_time, open_lines]
        .into_iter()
        .filter_map(|headline: fn(Context) -> Option<Headline>| headline(context))
        .collect()
}

fn headline(
    context: Context,
    name: &str,
    figure: Cell,
    of_month: &dyn Fn(&TrendMonth) -> Option<Decimal>,
) -> Headline {
    let trend = &context.figures.overview.trend;
    Headline {
        name: name.to_owned(),
        figure,
        unit: String::new(),
        earlier: None,
        note: String::new(),
        trend: trend.iter().map(|month| of_month(month).map(Decimal::to_f64)).collect(),
        own_months: trend.iter().filter(|it| context.months().contains(&it.month)).count(),
    }
}

fn earlier(context: Context, figure: Cell, change: Cell) -> Option<Earlier> {
    let period = context.earlier_name(context.period.before?);
    (figure != Cell::Empty).then_some(Earlier { period, figure, change })
}

fn of_sales(
    context: Context,
    name: &str,
    figure: fn(&Sales) -> Decimal,
    cell: &dyn Fn(Decimal) -> Cell,
) -> Option<Headline> {
    let overview = &context.figures.overview;
    let sales = overview.sales.as_ref()?;
    let now = figure(&sales.now);
    let before = sales.before.as_ref().map(figure).filter(|_| !overview.balances.is_much_undated);
    Some(Headline {
        earlier: before.and_then(|it| earlier(context, cell(it), Cell::growth(Some(now), before))),
        ..headline(context, name, cell(now), &|month| Some(figure(&month.sales)))
    })
}

fn sales(context: Context) -> Option<Headline> {
    let figure: fn(&Sales) -> Decimal = match context.measure() {
        Measure::Amount => |sales| sales.amount,
        Measure::Quantity => |sales| sales.quantity,
    };
    of_sales(context, said::sales(context.measure()), figure, &|it| context.sold(Some(it)))
}

fn orders(context: Context) -> Option<Headline> {
    context.figures.inventory.milestones.first()?;
    of_sales(context, said::ORDERS, |sales| Decimal::whole(sales.orders), &Cell::Exact)
}

fn balance(context: Context) -> Option<Headline> {
    let balances = &context.figures.balances;
    let (span, total) = (balances.periods.last()?, &balances.total);
    let now = (*total.balances.last()?)?.figure();
    let is_comparable = !span.unfinished && !balances.is_much_undated;
    let before = (*total.balances_last_year.last()?).map(Balance::figure).filter(|_| is_comparable);
    let by_month = context.charted(balances.periods.iter().map(|it| it.last).zip(&total.balances));
    Some(Headline {
        name: said::running_total(context.measure(), context.query.balance.never_reset).to_owned(),
        figure: context.sold(Some(now)),
        unit: String::new(),
        earlier: before.map(|_| Earlier {
            period: words::month(span.last.plus(-12)),
            figure: context.sold(before),
            change: Cell::growth(Some(now), before),
        }),
        note: said::balance_at_end_of(span.last),
        trend: by_month.iter().map(|(_, it)| it.map(|it| it.figure().to_f64())).collect(),
        own_months: 1,
    })
}

fn lag(context: Context) -> Option<Headline> {
    let (overview, unit) = (&context.figures.overview, context.query.lag.unit);
    let now = overview.now.lag?.adjusted?;
    let before = overview.before.and_then(|before| before.lag?.adjusted);
    // The difference of two figures means nothing while one is only a lower bound.
    let [median, median_before] = [Some(now), before]
        .map(|it| it.and_then(|it| it.p50.reached()).map(|lag| Decimal::whole(lag.into())));
    let change = Cell::change(median, median_before, Scale::Difference(0), Better::Lower);
    let step = context.step(Step { from: 0, to: overview.pipeline.len().saturating_sub(1) });
    let figure = Some(Cell::lag(Some(now.p50))).filter(|cell| *cell != Cell::Empty)?;
    Some(Headline {
        unit: said::unit_after(now.p50.lag(), unit),
        earlier: earlier(context, Cell::lag(before.map(|it| it.p50)), change),
        note: now.p90.reached().map(|lag| said::nine_in_ten_within(lag, unit)).unwrap_or_default(),
        ..headline(context, &said::median_of(&step), figure, &|month| {
            Some(Decimal::whole(month.p50?.into()))
        })
    })
}

fn on_time(context: Context) -> Option<Headline> {
    let overview = &context.figures.overview;
    let percent = |it: OnTime| Decimal::percent(it.lines_on_time, it.lines_due);
    let share = |it: OnTime| Cell::share(it.lines_on_time, it.lines_due);
    let now = overview.now.delivery.filter(|it| it.lines_due > 0)?;
    let before = overview.before.and_then(|before| before.delivery);
    let change =
        Cell::change(percent(now), before.and_then(percent), Scale::Points, Better::Higher);
    // The months count lines by when they were due, and a date filter by when they were ordered.
    let of_month =
        |month: &TrendMonth| percent(month.delivery).filter(|_| !context.query.dates.is_set());
    Some(Headline {
        earlier: before.and_then(|before| earlier(context, share(before), change)),
        note: words::page::delivery::of_lines_due(now.lines_due),
        ..headline(context, said::ON_TIME_IN_FULL, share(now), &of_month)
    })
}

fn open_lines(context: Context) -> Option<Headline> {
    let overview = &context.figures.overview;
    context.figures.inventory.milestones.get(1)?;
    // Last year's orders have had a year longer to finish, so under a date filter nothing compares.
    let is_filtered = context.query.dates.is_set();
    let now = overview.now.open;
    let before = overview.before.filter(|_| !is_filtered).map(|before| before.open.lines);
    let [lines, lines_before] = [Some(now.lines), before].map(|it| it.map(Decimal::whole));
    let change = Cell::change(lines, lines_before, Scale::Percent, Better::Neither);
    let day = if is_filtered { context.figures.as_of } else { context.period.now.to };
    let worth =
        context.has_amounts().then(|| words::page::open_orders::worth(&context.money(now.amount)));
    Some(Headline {
        earlier: before.and_then(|lines| earlier(context, Cell::Count(lines), change)),
        note: worth.unwrap_or_default(),
        ..headline(context, &said::open_lines_on(day), Cell::Count(now.lines), &|month| {
            (!is_filtered).then(|| Decimal::whole(month.open_lines))
        })
    })
}
