//! A query resolved against a dataset: its lines, and its choices as indexes and codes.

use std::rc::Rc;

use milepost_model::{
    Day, FiscalCalendar, Month, Query, Settings, Stamp,
    query::{Booking, DateRange, Filter},
    report::{QueryError, lags::Step},
};

use super::{
    accumulator::{Accumulator, OrderedIn},
    axes::{Axes, GroupBy},
    filters::{self, CodeFilter},
    lags::{LagAccumulator, LagMeasure, TargetedStep},
    memo::Memo,
    oddities::{OddLines, OddityAccumulator},
    sales::{ActivityAccumulator, BookingDate, MonthActivity, MovementAccumulator, SalesMeasure},
    selected::{SelectedLines, SelectionVectors},
};
use crate::{
    block::PRODUCT,
    dataset::{Dataset, LineKind, MonthIndex},
    forecast::{Candidates, Model},
    line::{END_OF_TIME, Oddities},
    pause::at_once,
};

/// What the last scope worked out that the next may need too. Good until the dataset changes.
#[derive(Default)]
pub struct ScopeCache {
    /// For each of [`LineKind::ALL`], the lines that exist on a day.
    existing: Memo<Day, [SelectionVectors; 3]>,
    /// Those of them that pass some filters.
    filtered: Memo<FilterKey, [SelectionVectors; 3]>,
    months: Memo<FiscalCalendar, MonthIndex>,
    /// What moved in each month, by as-of date, currency, booking and calendar.
    activity: Memo<(Day, Option<u32>, BookingDate, FiscalCalendar), Vec<MonthActivity>>,
    /// Each line's oddities after its last event.
    final_oddities: Memo<(), Vec<Oddities>>,
    predictors: Memo<(), Candidates>,
    /// By as-of date, since no filter changes it.
    forecast: Memo<Day, Model>,
}

impl ScopeCache {
    /// For each of [`LineKind::ALL`], the lines that exist on a day and pass these filters.
    fn passing<'a>(
        &self,
        data: &'a Dataset,
        as_of: Day,
        currency: Option<u32>,
        filters: &[Filter],
    ) -> [SelectedLines<'a>; 3] {
        let existing = |kind| SelectedLines::existing(data.blocks_of(kind), kind, as_of).vectors;
        let mut kept =
            selected(data, as_of, &self.existing.get(as_of, || LineKind::ALL.map(existing)));
        let filters = filters.iter().filter(|filter| !filter.values.is_empty());
        let filters = filters.map(|filter| CodeFilter::new(data, filter));
        let of_currency = currency.map(|code| CodeFilter::of_currency(data, code));
        for CodeFilter { dimension, allowed } in filters.chain(of_currency) {
            kept = kept.map(|lines| {
                lines.narrow(|batch| batch.having(dimension, &allowed).into_indexes())
            });
        }
        kept
    }
}

fn selected<'a>(
    data: &'a Dataset,
    as_of: Day,
    vectors: &[SelectionVectors; 3],
) -> [SelectedLines<'a>; 3] {
    LineKind::ALL.map(|kind| {
        let vectors = Rc::clone(&vectors[kind as usize]);
        SelectedLines { blocks: data.blocks_of(kind), kind, as_of, vectors }
    })
}

#[derive(PartialEq)]
struct FilterKey {
    as_of: Day,
    currency: Option<u32>,
    filters: Vec<Filter>,
}

pub struct Scope<'a> {
    pub data: &'a Dataset,
    pub query: &'a Query,
    pub as_of: Day,
    pub calendar: FiscalCalendar,
    /// The months of that calendar.
    pub months: Rc<MonthIndex>,
    pub group: GroupBy,
    /// The code of the chosen currency. `None` where all lines are in one.
    pub currency: Option<u32>,
    /// The lines of orders that pass every filter.
    pub lines: SelectedLines<'a>,
    /// Those that pass every filter but the dates, for the figures that accumulate over time.
    pub(super) history: SelectedLines<'a>,
    /// Filtered as `history` is.
    pub(super) monthly: SelectedLines<'a>,
    /// Filtered as `history` is.
    pub(super) unallocated: SelectedLines<'a>,
    settings: &'a Settings,
    cache: &'a ScopeCache,
}

impl<'a> Scope<'a> {
    pub fn new(
        data: &'a Dataset,
        settings: &'a Settings,
        cache: &'a ScopeCache,
        query: &'a Query,
    ) -> Result<Scope<'a>, QueryError> {
        if query.shows_statuses() {
            // Stored lines come without their statuses.
            data.lineage()?;
        }
        let as_of = query.as_of.unwrap_or(data.default_as_of);
        let currency = filters::chosen_currency(data, query.currency.as_deref())?;
        let calendar = query.calendar();
        if calendar.weeks.pattern.is_some() && !data.monthly.is_empty() {
            return Err(QueryError::WeeksWithMonthlySales);
        }
        let last_day = data.summary.last_day.unwrap_or(data.first_day);
        let key = FilterKey { as_of, currency, filters: query.filters.clone() };
        let filtered = cache.filtered.get(key, || {
            cache.passing(data, as_of, currency, &query.filters).map(|lines| lines.vectors)
        });
        let [history, monthly, unallocated] = selected(data, as_of, &filtered);
        Ok(Scope {
            data,
            query,
            as_of,
            calendar,
            months: cache
                .months
                .get(calendar, || MonthIndex::new(data.first_day, last_day, calendar)),
            group: GroupBy::new(data, data.dimension_index(&query.group).unwrap_or(PRODUCT)),
            currency,
            lines: history.ordered_in(query.dates),
            history,
            monthly,
            unallocated,
            settings,
            cache,
        })
    }

    /// Measures the lines of every kind that pass every filter but the dates. For those too, wrap
    /// the accumulator in [`OrderedIn`].
    pub fn aggregate<A: Accumulator>(&self, mut accumulator: A) -> A::Output {
        for lines in [&self.monthly, &self.unallocated, &self.history] {
            lines.add_to(&mut accumulator);
        }
        accumulator.finish()
    }

    /// Measures every line in the files as it stands after its last event, whatever the query.
    pub fn aggregate_unfiltered<A: Accumulator>(&self, mut accumulator: A) -> A::Output {
        for kind in LineKind::ALL {
            SelectedLines::existing(self.data.blocks_of(kind), kind, END_OF_TIME)
                .add_to(&mut accumulator);
        }
        accumulator.finish()
    }

    /// How many lines of orders pass every filter but the dates.
    pub fn history_count(&self) -> usize {
        self.history.count()
    }

    /// What moved in each month among all products and customers. `own` is the same for this scope,
    /// where that is known already.
    pub fn activity_of_all(&self, own: Option<&[MonthActivity]>) -> Rc<Vec<MonthActivity>> {
        self.cache.activity.get(
            (self.as_of, self.currency, self.booking_date(), self.calendar),
            || {
                let is_unfiltered =
                    self.query.filters.iter().all(|filter| filter.values.is_empty());
                if let Some(own) = own.filter(|_| is_unfiltered) {
                    return own.to_vec();
                }
                let mut activity = ActivityAccumulator::new(self.axes(), self.booking_date());
                let all = self.cache.passing(self.data, self.as_of, self.currency, &[]);
                all.iter().for_each(|lines| lines.add_to(&mut activity));
                activity.finish()
            },
        )
    }

    /// What is odd about each line at the as-of date, whatever the filters.
    pub fn odd_lines(&self) -> OddLines<'a> {
        let data = self.data;
        let on = |as_of| OddityAccumulator::new(as_of, data.has_amounts());
        let at_last = || self.aggregate_unfiltered(on(END_OF_TIME));
        let at_last = self.cache.final_oddities.get((), at_last);
        let by_position = self.aggregate_unfiltered(on(self.as_of).reusing(data, &at_last));
        OddLines { data, as_of: self.as_of, by_position }
    }

    /// What the lines up to the as-of date say about deliveries, whatever the filters.
    pub async fn forecast_in_stretches(&self) -> Rc<Model> {
        let candidates =
            self.cache.predictors.get_in_stretches((), Candidates::of(self.data)).await;
        let learning = Model::learn(self.data, candidates, self.as_of);
        self.cache.forecast.get_in_stretches(self.as_of, learning).await
    }

    pub fn forecast(&self) -> Rc<Model> {
        at_once(self.forecast_in_stretches())
    }

    /// The currency that the lines are in, if the files name one.
    pub fn currency_name(&self) -> Option<&'a str> {
        let is_chosen = |code: u32| self.currency.is_none_or(|chosen| chosen == code);
        let found = self.data.currencies.iter().find(|(code, _)| is_chosen(*code));
        found.map(|(_, known)| known.currency.as_str())
    }

    pub fn axes(&self) -> Axes<'_> {
        Axes {
            months: &self.months,
            as_of: self.as_of,
            milestones: self.data.milestones.len(),
            group: self.group,
        }
    }

    /// The month, 1 to 12, in which years and quarters begin.
    pub fn year_start(&self) -> u8 {
        self.calendar.year_start
    }

    pub fn first_sales_month(&self) -> Month {
        self.calendar.month_of(self.data.first_sale)
    }

    /// The month in which balances start again, if they do.
    pub fn balances_reset_in(&self) -> Option<u8> {
        (!self.query.balance.never_reset).then(|| self.year_start())
    }

    /// The index of the milestone with this key.
    pub fn milestone(&self, key: &str) -> Option<usize> {
        self.data.milestones.iter().position(|milestone| milestone.key == key)
    }

    pub fn booking_date(&self) -> BookingDate {
        match &self.query.balance.booking {
            Booking::Order => BookingDate::ORDER,
            Booking::Milestone(key) => {
                self.milestone(key).map_or(BookingDate::ORDER, BookingDate::Milestone)
            }
            Booking::Earliest => BookingDate::Earliest,
        }
    }

    /// An empty accumulator of sales and reversals, booked as the query says.
    pub fn movement_accumulator<M: SalesMeasure>(
        &self,
        group: GroupBy,
    ) -> MovementAccumulator<'_, M> {
        let axes = Axes { group, ..self.axes() };
        MovementAccumulator::new(axes, self.booking_date(), self.history.count())
    }

    /// The end of the as-of date or, if the files end on that day, their last moment.
    fn now(&self) -> Stamp {
        match self.data.summary.last_moment.filter(|last| last.day() == self.as_of) {
            Some(last) if last.has_clock() => last,
            Some(_) => Stamp::at(self.as_of, 0, 0, None),
            None => Stamp::at(self.as_of, 86_399, 0, None),
        }
    }

    pub fn lag_measure(&self) -> LagMeasure {
        let (unit, calendar) = (self.query.lag.unit, &self.settings.calendar);
        LagMeasure::new(unit, calendar, self.data.first_day, self.now())
    }

    /// An empty accumulator of these steps' lags, in the query's unit and with their targets.
    pub fn lag_accumulator(&self, group: GroupBy, steps: &[Step]) -> LagAccumulator<'_> {
        self.lag_accumulator_for(self.lines.count(), group, steps)
    }

    /// The same for only the lines ordered in a range, which may lie outside the date filter.
    pub fn cohort_lags(&self, dates: DateRange, steps: &[Step]) -> OrderedIn<LagAccumulator<'_>> {
        OrderedIn { dates, inner: self.lag_accumulator_for(0, self.group, steps) }
    }

    fn lag_accumulator_for(
        &self,
        lines: usize,
        group: GroupBy,
        steps: &[Step],
    ) -> LagAccumulator<'_> {
        let steps = steps.iter().map(|&step| TargetedStep { step, target: self.target(step) });
        let axes = Axes { group, ..self.axes() };
        LagAccumulator::new(axes, self.lag_measure(), steps, lines)
    }

    fn target(&self, step: Step) -> Option<u32> {
        let key = |milestone: usize| &self.data.milestones[milestone].key;
        let wanted = (key(step.from), key(step.to), self.query.lag.unit);
        let mut targets = self.settings.targets.iter();
        targets.find(|it| (&it.from, &it.to, it.unit) == wanted).map(|target| target.limit)
    }
}
