use milepost_model::{
    Day,
    query::{BalanceQuery, Period},
    report::{
        Tally,
        overview::{Overview, Stage},
    },
};

use super::{
    balances,
    counter::{Counted, Counter},
    delivery::{self, Score},
    headline, insights, lags,
    movements::Movements,
    open,
    picks::{Orders, Picks},
    scope::Scope,
};

pub fn report(scope: &Scope, groups: usize) -> Overview {
    let milestones = scope.data.milestones.len();
    let whole = lags::whole_process(scope).map(|whole| lags::steps_with(scope, whole));
    let mut counter = whole.as_ref().map(|(steps, _)| Counter::new(scope, scope.group, steps));
    let (mut movements, mut ageing) = (Movements::new(scope), open::start_ageing(scope));
    let (mut orders, mut score) = (Orders::default(), Score::default());
    let shares = scope.unallocated.ordered_in(scope.query.dates);
    let mut cancelled = Tally { lines: 0, ..cancelled_among(&shares) };
    let mut reached = vec![0; milestones];
    for history in scope.history.parts() {
        movements.add(&history);
        let lines = history.ordered_in(scope.query.dates);
        counter.iter_mut().for_each(|counter| counter.add(&lines));
        orders = lines.fold(orders, |orders, line| orders.with(line, true));
        score = score.with_all(&lines);
        open::add_ageing(&mut ageing, &lines);
        let [settled, others] = lines.halves();
        cancelled = open::sum([&cancelled, &cancelled_among(&others)]);
        for (milestone, count) in reached.iter_mut().enumerate() {
            *count +=
                settled.count() + others.reaching(milestone, Day(i32::MIN), Day::NEVER).count();
        }
    }

    let (mut steps, mut lag, mut lag_groups) = (Vec::new(), None, Vec::new());
    if let Some((counter, (_, at))) = counter.zip(whole) {
        let shown =
            lags::largest_groups(scope, &counter.group_sizes(&counter.observed[at]), groups);
        steps = counter.count(&shown);
        lag = Some(steps[at].figures());
        lag_groups = lags::group_lags(scope, &shown, &steps[at], &steps[..milestones - 1]);
        steps.truncate(milestones - 1);
    }
    let stage = |at: usize| Stage {
        reached: reached[at] as u64,
        open: open::sum(&ageing[at]),
        onward: steps.get(at).map(Counted::figures),
    };
    let by_month = BalanceQuery {
        period: Period::Month,
        search: String::new(),
        ..scope.query.balance.clone()
    };
    let balances = balances::of_movements(scope, &by_month, &movements, groups);
    Overview {
        orders: orders.count.into(),
        sales: headline::report(scope, &balances),
        lag,
        open: open::sum(ageing.iter().flatten()),
        stale: open::stale(&ageing),
        cancelled,
        delivery: delivery::is_measurable(scope).then(|| score.figures()),
        insights: insights::find(scope, &steps, &ageing),
        pipeline: (0..milestones).map(stage).collect(),
        lag_groups,
        balances,
    }
}

fn cancelled_among(lines: &Picks) -> Tally {
    lines.narrowed(|line| line.cancelled().is_some()).tally()
}
