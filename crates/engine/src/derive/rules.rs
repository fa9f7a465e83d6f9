use milepost_model::{Decimal, Kind, MAX_MILESTONES, Meaning};
use milepost_store::packed::NONE;
use milepost_vocabulary::is_quotation;

use super::{
    amounts::Formula,
    facts::{Facts, Sheet, slot},
    process::Resolved,
};

/// A milestone's index, or one of the constants below.
pub type Step = u8;
pub const CANCEL: Step = MAX_MILESTONES as Step;
pub const CLOSED: Step = CANCEL + 1;
pub const NO_STATUS: Step = CANCEL + 2;
pub const IGNORED: Step = CANCEL + 3;
pub const UNKNOWN: Step = CANCEL + 4;
/// Ignored, and as a current status it means that nothing has been sold.
pub const QUOTED: Step = CANCEL + 5;

/// What turning one order's rows into lines depends on.
#[derive(Debug, Clone)]
pub struct Rules {
    pub milestones: usize,
    /// By status code.
    pub steps: Vec<Step>,
    /// Each milestone that has a date column, and its slot.
    pub columns: Vec<(Step, usize)>,
    /// Those that each sheet has, and any for cancelling.
    pub columns_by_sheet: Vec<Vec<(Step, usize)>>,
    pub events_have_ids: bool,
    /// Whether some event file also has a column of dates for a milestone or for cancelling.
    pub events_have_columns: bool,
    /// Where no file has quantities, a line is one of its product.
    pub assumes_one: bool,
    /// Whether some file has totals, refunds or discounts for whole orders.
    pub has_order_money: bool,
    pub formula: Formula,
    pub fast_path: bool,
}

impl Rules {
    pub fn for_orders(facts: &Facts, resolved: &Resolved) -> Rules {
        let index =
            |key: &str| resolved.milestones.iter().position(|m| m.key == key).map(|at| at as Step);
        let step = |(code, status): (usize, &super::statuses::Status)| match &status.meaning {
            Some(Meaning::Milestone(key)) => index(key).unwrap_or(IGNORED),
            Some(Meaning::Cancel) => CANCEL,
            Some(Meaning::Closed) => CLOSED,
            Some(Meaning::Ignore) if is_quotation(status.words()) => QUOTED,
            Some(Meaning::Ignore) => IGNORED,
            None if code == 0 => NO_STATUS,
            None => UNKNOWN,
        };
        let sheets = || facts.sheets.iter().filter(|sheet| sheet.has_orders());
        let of_order = |sheet: &Sheet| {
            [slot::TOTAL, slot::ORDER_DISCOUNT, slot::REFUND].iter().any(|&at| sheet.has(at))
                || !sheet.names_lines
                    && [slot::AMOUNT, slot::GROSS, slot::DISCOUNT].iter().any(|&at| sheet.has(at))
        };
        let columns: Vec<_> = (resolved.milestones.iter().zip(0..))
            .filter_map(|(m, at)| Some((at, facts.milestone_slot(&m.key)?)))
            .collect();
        Rules {
            milestones: resolved.milestones.len(),
            steps: resolved.statuses.iter().enumerate().map(step).collect(),
            columns_by_sheet: by_sheet(facts, &columns),
            columns,
            events_have_ids: sheets()
                .all(|sheet| sheet.kind != Kind::Events || sheet.has(slot::ID)),
            events_have_columns: sheets().any(|sheet| {
                sheet.kind == Kind::Events
                    && (sheet.has(slot::CANCEL)
                        || sheet.has(slot::CANCEL_FLAG)
                        || sheet.table.mapping.milestones().next().is_some())
            }),
            assumes_one: !sheets().any(|sheet| sheet.has(slot::QUANTITY)),
            has_order_money: sheets().any(of_order),
            formula: Formula::USUAL,
            fast_path: true,
        }
    }

    #[inline]
    pub fn or_one(&self, quantity: i64) -> i64 {
        if quantity == NONE && self.assumes_one { Decimal::SCALE } else { quantity }
    }

    pub fn for_monthly_sales(facts: &Facts) -> Rules {
        Rules {
            milestones: 1,
            steps: vec![IGNORED; facts.texts_in(slot::STATUS).len()],
            columns: vec![(0, slot::DATE)],
            columns_by_sheet: by_sheet(facts, &[(0, slot::DATE)]),
            events_have_ids: false,
            events_have_columns: false,
            assumes_one: false,
            has_order_money: false,
            formula: Formula::USUAL,
            fast_path: true,
        }
    }
}

fn by_sheet(facts: &Facts, columns: &[(Step, usize)]) -> Vec<Vec<(Step, usize)>> {
    let all = || columns.iter().copied().chain([(CANCEL, slot::CANCEL)]);
    facts.sheets.iter().map(|sheet| all().filter(|&(_, at)| sheet.has(at)).collect()).collect()
}
