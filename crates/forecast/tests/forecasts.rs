//! Made-up histories whose right forecast is known.

use milepost_forecast::{
    Forecaster, Goal, History, Method, Outlook, Score, Trials, Visit, Waiting,
};
use milepost_model::Day;

const TODAY: Day = Day(1000);
const BY_FEATURES: Method = Method { by_features: true, is_recent: false, from_due: false };

/// It stays for `stay` days, and is delivered `onward` days after that.
fn visit(entered: i32, stay: i32, onward: i32) -> Visit {
    Visit {
        entered: Day(entered),
        left: Day(entered + stay),
        reached: [Day(entered + stay + onward); 2],
        dropped: Day::NEVER,
        due: Day::NEVER,
        weight: 1.0,
    }
}

fn unfinished(entered: i32) -> Visit {
    Visit { left: Day::NEVER, reached: [Day::NEVER; 2], ..visit(entered, 0, 0) }
}

/// A number below `limit` that has nothing to do with `at`, or with that of another `salt`.
fn noise(at: i32, salt: u64, limit: u64) -> i32 {
    let mixed = (at as u64 + (salt << 32)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (((mixed ^ mixed >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 33) % limit) as i32
}

struct Learnt {
    history: History,
    forecaster: Forecaster,
}

impl Learnt {
    fn from(visits: impl Iterator<Item = Visit>, features: &[Vec<u32>]) -> Learnt {
        let history = History::new(visits.collect(), features);
        Learnt { forecaster: Forecaster::learn(&history, Goal::Delivery, TODAY, None), history }
    }

    fn outlook(&self, waited: i32, code: u32) -> Option<Outlook<'_>> {
        let line = Waiting { entered: Day(TODAY.0 - waited), due: Day::NEVER, code: &|_| code };
        self.forecaster.outlook(&self.history, BY_FEATURES, &line)
    }

    /// The early, likely and late days from today.
    fn days(&self, waited: i32, code: u32) -> Option<[i32; 3]> {
        let outlook = self.outlook(waited, code)?;
        let (early, late) = outlook.range();
        Some([early, outlook.likely(), late].map(|day| day.0 - TODAY.0))
    }
}

#[track_caller]
fn assert_near(found: f64, expected: f64) {
    assert!((found - expected).abs() < 0.01, "{found} is not {expected}");
}

#[test]
fn the_wait_so_far_rules_out_the_quick_lines() {
    let learnt = Learnt::from((0..2100).map(|at| visit(at / 3, 1 + at % 21, 0)), &[]);
    assert_eq!(learnt.days(0, 0), Some([3, 11, 19]));
    assert_eq!(learnt.days(12, 0), Some([2, 5, 8]));
    assert_near(learnt.outlook(12, 0).unwrap().chance_of_missing(Day(1003)), 6.0 / 9.0);
    assert_eq!(learnt.days(21, 0), None);
}

#[test]
fn the_steps_to_come_are_added() {
    let learnt = Learnt::from((0..900).map(|at| visit(at, 1 + at % 3, 10 * (at / 3 % 3))), &[]);
    assert_eq!(learnt.days(0, 0), Some([2, 12, 22]));
    assert_near(learnt.outlook(0, 0).unwrap().chance_by(Day(1011)), 4.0 / 9.0);
    assert_near(learnt.outlook(2, 0).unwrap().chance_by(Day(1011)), 2.0 / 3.0);
}

#[test]
fn lines_that_still_wait_count_for_as_long_as_they_have() {
    // Three in five take 60 days, but most of those haven't had the time to.
    let stay = |at: i32| if at % 5 < 3 { 60 } else { 2 };
    let learnt = Learnt::from((0..8000).map(|at| visit(920 + at / 100, stay(at), 0)), &[]);
    assert_eq!(learnt.days(0, 0), Some([2, 60, 60]));
    assert_near(learnt.outlook(0, 0).unwrap().chance_by(Day(1002)), 0.4);
}

#[test]
fn a_cancellation_is_neither_a_delivery_nor_a_miss() {
    let cancelled = |at: i32| Visit { dropped: Day(at + 2), ..unfinished(at) };
    let visits = (0..800).map(|at| if at % 4 == 0 { cancelled(at) } else { visit(at, 5, 0) });
    let learnt = Learnt::from(visits, &[]);
    let outlook = learnt.outlook(0, 0).unwrap();
    assert_near(outlook.chance_by(Day(1005)), 0.75);
    assert_near(outlook.chance_of_missing(Day(1005)), 0.0);
    assert_near(learnt.outlook(2, 0).unwrap().chance_by(Day(1003)), 1.0);
}

#[test]
fn there_is_no_date_from_few_orders_or_where_most_such_lines_never_came() {
    assert_eq!(Learnt::from((0..19).map(|at| visit(at, 5, 0)), &[]).days(0, 0), None);
    let of_ten_orders = (0..100).map(|at| Visit { weight: 0.1, ..visit(at / 10, 5, 0) });
    assert_eq!(Learnt::from(of_ten_orders, &[]).days(0, 0), None);

    let fate = |at: i32| match at % 10 {
        0 => visit(at, 30, 0),
        1 | 2 => unfinished(at),
        _ => visit(at, 5, 0),
    };
    let learnt = Learnt::from((0..900).map(fate), &[]);
    assert_eq!((learnt.days(0, 0).unwrap()[1], learnt.days(10, 0)), (5, None));
}

#[test]
fn the_feature_that_explains_the_others_is_the_one_used() {
    let carrier = |at: i32| noise(at, 1, 2);
    let follower = |at: i32| if noise(at, 2, 5) == 0 { noise(at, 3, 2) } else { carrier(at) };
    let codes = |of: &dyn Fn(i32) -> i32| (0..3000).map(|at| of(at) as u32).collect();
    let features = [codes(&|at| noise(at, 4, 40)), codes(&follower), codes(&carrier)];
    let visits = (0..3000).map(|at| visit(at / 4, 1 + 8 * carrier(at) + noise(at, 5, 5), 0));
    let learnt = Learnt::from(visits, &features);
    assert_eq!(learnt.forecaster.features(BY_FEATURES), [2]);
    assert_eq!([0, 1].map(|carrier| learnt.days(0, carrier).unwrap()[1]), [3, 11]);
}

#[test]
fn lines_that_move_together_are_no_evidence_for_a_feature() {
    let line = |at: i32| Visit { weight: 0.1, ..visit(at / 10, 1 + noise(at / 10, 1, 20), 0) };
    let region = (0..9000).map(|at| noise(at / 10, 2, 12) as u32).collect();
    let learnt = Learnt::from((0..9000).map(line), &[region]);
    assert!(learnt.forecaster.features(BY_FEATURES).is_empty());
}

fn backtest(history: &History) -> Score {
    let mut trials = Trials::default();
    (0..8).for_each(|nth| trials.add(history, Day(800 + 20 * nth)));
    trials.best()
}

#[test]
fn the_backtest_trusts_due_dates_only_where_they_are_kept() {
    let scored = |due: &dyn Fn(i32, i32) -> i32| {
        let line = |at: i32| {
            let stay = 5 + noise(at, 1, 30);
            Visit { due: Day(at + due(at, stay)), ..visit(at, stay, 0) }
        };
        backtest(&History::new((0..960).map(line).collect(), &[]))
    };
    let always_two_late = scored(&|_, stay| stay - 2);
    let result = always_two_late.backtest;
    assert!(always_two_late.method.from_due);
    assert_eq!((result.days_off, result.in_range), (0, result.forecasts));
    assert!(result.due_days_off > result.forecasts);
    assert!(!scored(&|at, _| noise(at, 2, 200)).method.from_due);
}

#[test]
fn the_backtest_forgets_the_distant_past_once_things_have_changed() {
    let is_recent = |extra: i32| {
        let line =
            |at: i32| visit(at / 4, 2 + noise(at, 1, 5) + if at / 4 > 600 { extra } else { 0 }, 0);
        backtest(&History::new((0..3900).map(line).collect(), &[])).method.is_recent
    };
    assert_eq!([0, 6].map(is_recent), [false, true]);
}
