//! Month-end balances by group.

use std::ops::Range;

use milepost_model::{
    Decimal, Month,
    query::{BalanceQuery, Period},
    report::balances::{Balances, Series, Span},
};

use super::{
    movements::{Movements, Sums},
    sales,
    scope::Scope,
};

/// One group's sales by month index. `None` where nothing moved.
type Monthly = [Option<i64>];

pub fn report(scope: &Scope, limit: usize) -> Balances {
    let mut movements = Movements::new(scope);
    scope.history.parts().for_each(|part| movements.add(&part));
    of_movements(scope, &scope.query.balance, &movements, limit)
}

pub fn of_movements(
    scope: &Scope,
    query: &BalanceQuery,
    movements: &Movements,
    limit: usize,
) -> Balances {
    let (data, months) = (scope.data, scope.data.months_through(scope.as_of));
    let shown = shown_months(scope, &movements.has_sale);

    // A group that sold earlier in the year has a balance in these months too.
    let year_began =
        data.month_at(shown.start).period_start(12, scope.year_start()).0 - data.month_at(0).0;
    let relevant = if query.never_reset { 0 } else { year_began.max(0) as usize }..shown.end;
    let closing_year = data.month_at(shown.end).plus(-1).period_start(12, scope.year_start()).0
        - data.month_at(0).0;
    let closing = if query.never_reset { 0 } else { closing_year.max(0) as usize };
    // By group: what is in its closing balance, and its other sales.
    let mut sold = Sums::new(scope.group_count() * 2);
    let sums = sold.cells();
    movements.each(move |group, month, value| {
        if relevant.contains(&month) {
            sums[group * 2 + usize::from(month < closing)].add(value);
        }
    });
    let size = |sums: &[Option<i64>]| {
        sums[0]
            .or(sums[1])
            .map(|_| (i128::from(sums[0].unwrap_or(0)) << 64) + i128::from(sums[1].unwrap_or(0)))
    };
    let sold: Vec<Option<i128>> = sold.finish().chunks(2).map(size).collect();
    let found = scope.matching(scope.group, &query.search);
    let candidates = (0..sold.len() as u32)
        .filter(|&code| sold[code as usize].is_some() && found[code as usize]);
    let top =
        scope.first_groups(candidates.collect(), limit, |code| -sold[code as usize].unwrap_or(0));
    let others = (sold.iter().flatten().count() - top.len()) as u64;

    let (slots, mut table) = (&scope.slots(&top)[..], Sums::new((top.len() + 1) * months));
    let sums = table.cells();
    movements
        .each(move |group, month, value| sums[slots[group] as usize * months + month].add(value));
    let table = table.finish();
    let by_slot = |slot: usize| &table[slot * months..][..months];
    let total: Vec<Option<i64>> = (0..months)
        .map(|month| table[month..].iter().step_by(months).flatten().copied().reduce(|a, b| a + b))
        .collect();
    let periods = periods(scope, query, shown, &movements.assumed);
    let series = |monthly: &Monthly| series(scope, query, monthly, &periods);
    Balances {
        measure: movements.measure,
        groups: top
            .iter()
            .enumerate()
            .map(|(slot, &code)| (scope.member(code), series(by_slot(slot))))
            .collect(),
        other: (others > 0).then(|| (others, series(by_slot(top.len())))),
        total: series(&total),
        periods,
        undated: movements.undated,
    }
}

fn shown_months(scope: &Scope, has_sale: &[bool]) -> Range<usize> {
    // Nothing is reversed before it is sold, so the first sale is the first movement.
    let Some(first) = has_sale.iter().position(|&sold| sold) else { return 0..0 };
    let (last_sale, months) =
        (has_sale.iter().rposition(|&sold| sold).unwrap_or(first), has_sale.len());
    let dates = scope.query.dates;
    let start =
        dates.from.map_or(0, |from| scope.data.months_through(from).saturating_sub(1)).max(first);
    let end = dates.to.map_or(last_sale + 1, |to| scope.data.months_through(to).min(months));
    start.min(end)..end
}

/// `first` to `last`, within one calendar period of `length` months.
pub fn span(scope: &Scope, first: Month, last: Month, length: i32) -> Span {
    let year_began = last.period_start(12, scope.year_start());
    let cut_off = scope.data.orders_end.filter(|_| sales::Booker::new(scope).milestone() == 0);
    let known_to =
        cut_off.filter(|end| end.month() == last).map_or(scope.as_of, |end| end.min(scope.as_of));
    Span {
        first,
        last,
        resets: first == year_began,
        runs_to: known_to.min(last.last_day()),
        unfinished: known_to
            < last.period_start(length, scope.year_start()).plus(length - 1).last_day(),
        partial_year: year_began < scope.data.first_sales_month,
        assumed_dates: false,
    }
}

fn periods(
    scope: &Scope,
    query: &BalanceQuery,
    shown: Range<usize>,
    assumed: &[bool],
) -> Vec<Span> {
    let (length, indexes) = (query.period.months(), shown.collect::<Vec<_>>());
    let start_of =
        |index: usize| scope.data.month_at(index).period_start(length, scope.year_start());
    let period = |months: &[usize]| {
        let plain = span(
            scope,
            scope.data.month_at(months[0]),
            scope.data.month_at(months[months.len() - 1]),
            length,
        );
        let resets = !query.never_reset && (plain.resets || query.period == Period::Year);
        Span { resets, assumed_dates: months.iter().any(|&month| assumed[month]), ..plain }
    };
    indexes.chunk_by(|&a, &b| start_of(a) == start_of(b)).map(period).collect()
}

fn series(scope: &Scope, query: &BalanceQuery, monthly: &Monthly, periods: &[Span]) -> Series {
    let first = scope.data.month_at(0);
    let balances = sales::running(scope, first, query.never_reset, monthly);
    let index = |month: Month| usize::try_from(month.0 - first.0).ok();
    let sales = |span: &Span, back: i32| {
        let months = span.first.plus(-back).through(span.last.plus(-back));
        Decimal(months.filter_map(|month| monthly[index(month)?]).sum())
    };
    let balance = |span: &Span, back: i32| balances[index(span.last.plus(-back))?];
    let is_covered = |span: &Span| span.last.plus(-12) >= scope.data.first_sales_month;
    Series {
        sales: periods.iter().map(|span| sales(span, 0)).collect(),
        balances: periods.iter().map(|span| balance(span, 0)).collect(),
        sales_last_year: periods
            .iter()
            .map(|span| is_covered(span).then(|| sales(span, 12)))
            .collect(),
        balances_last_year: periods.iter().map(|span| balance(span, 12)).collect(),
        total_sales: Decimal(periods.iter().map(|span| sales(span, 0).0).sum()),
    }
}
