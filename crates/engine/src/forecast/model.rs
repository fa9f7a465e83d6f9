//! What was learnt from the lines as of one day, and what it says of an open line.

use std::rc::Rc;

use milepost_forecast::{
    Forecaster, Goal, History, Method, Outlook, Score, Trials, Visit, Waiting,
};
use milepost_model::{
    Day, Decimal,
    report::forecast::{Arrival, Backtest, Predictor},
    selection::Standing,
};

use super::{
    predictors::{Candidate, Candidates, MOST_LINES},
    route::Route,
};
use crate::{dataset::Dataset, line::Line, pause::pause, sample};

/// With fewer past forecasts to check, there is none.
const LEAST_CHECKED: u64 = 30;
/// A small history is tried on more days, since each has few open lines and costs little.
const BACKTEST_DAYS: (usize, usize) = (6, 16);
const BACKTEST_LINES: usize = 160_000;

pub struct Model {
    route: Route,
    candidates: Rc<Candidates>,
    /// By stage. Empty where the history is too thin.
    stages: Vec<Stage>,
    pub backtest: Option<Backtest>,
}

struct Stage {
    history: History,
    method: Method,
    delivery: Forecaster,
    /// For the stages before goods leave, unless they leave by being delivered.
    shipment: Option<Forecaster>,
}

impl Model {
    pub async fn learn(data: &Dataset, candidates: Rc<Candidates>, as_of: Day) -> Model {
        let route = Route::of(data);
        let mut model = Model { route, candidates, stages: Vec::new(), backtest: None };
        if route.delivered == 0 {
            return model;
        }
        let lines = sample::existing(data, as_of, MOST_LINES);
        let (days, mut checked) = (backtest_days(&lines, route, as_of), Backtest::default());
        for stage in 0..=route.delivered {
            pause().await;
            let (history, mut trials) = (model.history(&lines, stage), Trials::default());
            for &day in &days {
                pause().await;
                trials.add(&history, day);
            }
            pause().await;
            let Score { method, backtest } = trials.best();
            checked.add(backtest);
            let learn = |goal, method| Forecaster::learn(&history, goal, as_of, Some(method));
            let is_unshipped = route.shipped.is_some_and(|shipped| stage < shipped);
            let shipment = is_unshipped.then(|| learn(Goal::Shipment, method));
            let delivery = learn(Goal::Delivery, method);
            model.stages.push(Stage { history, method, delivery, shipment });
        }
        match checked.forecasts >= LEAST_CHECKED {
            true => model.backtest = Some(checked),
            false => model.stages.clear(),
        }
        model
    }

    fn history(&self, lines: &[Line], stage: usize) -> History {
        let (mut visits, mut on_entry) = (Vec::<Visit>::new(), Vec::<Line>::new());
        for &line in lines {
            // Nothing waits at the milestone of delivery but the rest of a part delivery.
            let is_a_wait = |it: &Visit| stage < self.route.delivered || it.entered < it.left;
            if let Some(visit) = self.route.visit(line, stage).filter(is_a_wait) {
                visits.push(visit);
                on_entry.push(line.on(visit.entered));
            }
        }
        let mut rest = &mut visits[..];
        for order in on_entry.chunk_by(|a, b| a.order() == b.order() && a.as_of == b.as_of) {
            let together = rest.split_off_mut(..order.len()).unwrap_or_default();
            together.iter_mut().for_each(|visit| visit.weight /= order.len() as f64);
        }
        let codes = |candidate: &Candidate| {
            let is_known = stage >= candidate.known_from;
            let code = |&line: &Line| if is_known { candidate.code(line) } else { 0 };
            on_entry.iter().map(code).collect()
        };
        let features: Vec<Vec<u32>> = self.candidates.0.iter().map(codes).collect();
        History::new(visits, &features)
    }

    /// What the forecasts go by, besides each line's stage and wait.
    pub fn predictors(&self) -> Vec<Predictor> {
        let mut used = Vec::new();
        for Stage { method, delivery, .. } in &self.stages {
            let features = delivery.features(*method).into_iter();
            let features = features.map(|at| self.candidates.0[at].predictor.clone());
            for predictor in
                method.from_due.then_some(Predictor::DueDate).into_iter().chain(features)
            {
                if !used.contains(&predictor) {
                    used.push(predictor);
                }
            }
        }
        used
    }

    /// `line` is open, as of the day that this was learnt on.
    pub fn prospect(&self, line: Line) -> Prospect<'_> {
        let delivered = self.route.arrival(line);
        let outlook = if delivered.is_some() { None } else { self.outlook(line, Goal::Delivery) };
        Prospect { as_of: line.as_of, due: line.requested(), delivered, outlook }
    }

    /// The chance that an open line ships after the as-of date and by the end of a day.
    pub fn chance_to_ship(&self, line: Line, by: Day) -> f64 {
        let is_unshipped = line.stage() < self.route.shipped.unwrap_or(usize::MAX);
        let goal = if self.route.shipped.is_some() { Goal::Shipment } else { Goal::Delivery };
        let outlook = (is_unshipped && self.route.arrival(line).is_none())
            .then(|| self.outlook(line, goal))
            .flatten();
        outlook.map_or(0.0, |outlook| outlook.chance_by(by))
    }

    fn outlook(&self, line: Line, goal: Goal) -> Option<Outlook<'_>> {
        let (stage, entered) = self.route.position(line)?;
        let Stage { history, method, delivery, shipment } = self.stages.get(stage)?;
        let forecaster = if goal == Goal::Delivery { delivery } else { shipment.as_ref()? };
        let code = |at: usize| self.candidates.0[at].code(line.on(entered));
        let due = line.requested().unwrap_or(Day::NEVER);
        forecaster.outlook(history, *method, &Waiting { entered, due, code: &code })
    }
}

/// Days spread over the later lines. They end early enough for most lines that were open then to
/// have arrived, since scoring only the quick ones would favour a method that guesses early.
fn backtest_days(lines: &[Line], route: Route, as_of: Day) -> Vec<Day> {
    let sorted = |days: &dyn Fn(Line) -> Option<i32>| {
        let mut days: Vec<i64> = lines.iter().filter_map(|&it| days(it)).map(i64::from).collect();
        days.sort_unstable();
        days
    };
    let takes = sorted(&|line| Some(route.arrival(line)?.0 - line.reached(0)?.0));
    let Some(&long) = takes.get(takes.len() * 9 / 10) else { return Vec::new() };
    let ordered = sorted(&|line| Some(line.reached(0)?.0));
    let usable = ordered.partition_point(|&day| day + long <= as_of.0.into());
    let count = (BACKTEST_LINES / lines.len()).clamp(BACKTEST_DAYS.0, BACKTEST_DAYS.1);
    // The first two fifths are only learnt from.
    let place = |nth: usize| (usable * (2 * count + 3 * nth) / (5 * count)).checked_sub(1);
    let mut days: Vec<Day> =
        (1..=count).filter_map(place).map(|at| Day(ordered[at] as i32)).collect();
    days.dedup();
    days
}

/// What is expected of one open line.
pub struct Prospect<'a> {
    as_of: Day,
    due: Option<Day>,
    /// A line can be open after its delivery, such as for its payment.
    delivered: Option<Day>,
    outlook: Option<Outlook<'a>>,
}

impl Prospect<'_> {
    /// `None` where there is no forecast for it.
    pub fn arrival(&self) -> Option<Arrival> {
        if let Some(day) = self.delivered {
            return Some(Arrival { early: day, expected: day, late: day });
        }
        let outlook = self.outlook.as_ref()?;
        let (early, late) = outlook.range();
        Some(Arrival { early, expected: outlook.likely(), late })
    }

    /// From 0 to 1. Only what has happened is certain.
    pub fn miss_probability(&self) -> Option<Decimal> {
        let (due, one) = (self.due?, Decimal::whole(1));
        if let Some(day) = self.delivered {
            return Some(Decimal::whole((day > due).into()));
        } else if due <= self.as_of {
            return Some(one);
        }
        let units = self.outlook.as_ref()?.chance_of_missing(due) * one.0 as f64;
        Some(Decimal((units.round() as i64).clamp(1, one.0 - 1)))
    }

    /// `None` once it has been delivered.
    pub fn standing(&self) -> Option<Standing> {
        self.delivered.is_none().then(|| Standing::of(self.miss_probability()))
    }
}
