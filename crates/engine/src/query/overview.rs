use milepost_model::{
    Day, Decimal,
    query::{BalanceQuery, Period},
    report::{
        balances::{Balances, Span},
        overview::{Overview, Sales, SalesHeadline, Stage},
    },
};

use super::{
    balances,
    counter::{Counted, Counter},
    delivery, insights, lags, open,
    picks::Orders,
    sales::{self, Booker},
    scope::Scope,
};

pub fn report(scope: &Scope, groups: usize) -> Overview {
    let milestones = scope.data.milestones.len();
    let [settled, others] = scope.lines.halves();
    let orders = scope.lines.fold(Orders::default(), |orders, line| orders.with(line, true)).count;
    let cancelled = others.narrowed(|line| line.cancelled().is_some()).tally();
    let reached = |milestone: usize| {
        (settled.count() + others.reaching(milestone, Day(i32::MIN), Day::NEVER).count()) as u64
    };

    let (mut steps, mut lag, mut lag_groups) = (Vec::new(), None, Vec::new());
    if let Some(whole) = lags::whole_process(scope) {
        let counter = Counter::new(scope, scope.group);
        let observed = counter.observe(whole);
        let shown = lags::largest_groups(scope, &counter.group_sizes(&observed), groups);
        let (all_steps, at) = lags::steps_with(scope, whole);
        steps = counter.count(&all_steps, &observed, &shown);
        lag = Some(steps[at].figures());
        lag_groups = lags::group_lags(scope, &shown, &steps[at], &steps[..milestones - 1]);
        steps.truncate(milestones - 1);
    }
    let ageing = open::ageing(scope);
    let stage = |at: usize| Stage {
        reached: reached(at),
        open: open::sum(&ageing[at]),
        onward: steps.get(at).map(Counted::figures),
    };
    let by_month = BalanceQuery {
        period: Period::Month,
        search: String::new(),
        ..scope.query.balance.clone()
    };
    let balances = balances::report(scope, &by_month, groups);
    Overview {
        orders: orders.into(),
        sales: headline(scope, &balances),
        lag,
        open: open::sum(ageing.iter().flatten()),
        stale: open::stale(&ageing),
        cancelled,
        delivery: delivery::overall(scope),
        insights: insights::find(scope, &steps, &ageing),
        pipeline: (0..milestones).map(stage).collect(),
        lag_groups,
        balances,
    }
}

fn headline(scope: &Scope, balances: &Balances) -> Option<SalesHeadline> {
    let last = balances.periods.last()?.last;
    let first = last.period_start(12, scope.year_start());
    let assumed_dates =
        balances.periods.iter().any(|span| span.assumed_dates && span.first >= first);
    let span = Span { assumed_dates, ..balances::span(scope, first, last, 1) };
    let end = last.last_day().min(scope.as_of);
    let (year, month, day) = end.ymd();
    let a_year_before = Day::from_ymd(year - 1, month, day)
        .filter(|_| span.unfinished)
        .unwrap_or(last.plus(-12).last_day());
    let [now, before] = [(first.first_day(), end), (first.plus(-12).first_day(), a_year_before)]
        .map(|(from, to)| sales_in(scope, from, to));
    Some(SalesHeadline {
        span,
        now,
        last_year: (first.plus(-12) >= scope.data.first_sales_month).then_some(before),
    })
}

fn sales_in(scope: &Scope, from: Day, to: Day) -> Sales {
    let (booker, mut sales) = (Booker::new(scope), Sales::default());
    sales::each_movement(scope, &scope.history.unsettled(), |_, movement| {
        if (from..=to).contains(&movement.day) {
            sales.amount.0 += movement.amount;
            sales.quantity.0 += movement.quantity;
        }
    });
    let booked = match booker {
        Booker::At(milestone) => scope.history.reaching(milestone, from, to),
        Booker::Earliest => scope
            .history
            .narrowed(|line| booker.day(line).is_some_and(|day| (from..=to).contains(&day))),
    };
    let start = (Orders::default(), 0, sales.amount.0, sales.quantity.0);
    let (orders, standing, amount, quantity) =
        booked.fold(start, |(orders, standing, amount, quantity), line| {
            let (stands, own) = (line.on(to).cancelled().is_none(), line.amount().unwrap_or(0));
            let only_if = |is_so: bool, value: i64| value * i64::from(is_so);
            (
                orders.with(line, stands),
                standing + only_if(stands, own),
                amount + only_if(line.is_settled(), own),
                quantity + only_if(line.is_settled(), line.quantity().unwrap_or(0)),
            )
        });
    let average = Decimal::rounded(standing.into(), orders.count.into()).ok();
    Sales {
        amount: Decimal(amount),
        quantity: Decimal(quantity),
        orders: orders.count.into(),
        average_order: average.filter(|_| scope.data.amount_rule.is_some()),
    }
}
