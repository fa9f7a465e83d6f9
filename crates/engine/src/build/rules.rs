//! The plan, arranged for the loop over orders.

use milepost_model::{
    Decimal, Kind,
    plan::{
        Extracts, Formula, Measure, Plan, Relation, Slot,
        step::{CANCEL, CLOSED, IGNORED, Step},
    },
};
use milepost_stage::{Stage, StagedFile, versions::Comparison};
use milepost_store::packed::NONE;

pub struct Rules {
    pub milestones: usize,
    /// By status code.
    pub steps: Vec<Step>,
    /// Each milestone that has a date column, and its slot.
    pub columns: Vec<(Step, Slot)>,
    /// Those that each file has, and any for cancelling.
    pub columns_by_file: Vec<Vec<(Step, Slot)>>,
    /// Whether some event file also has a column of dates for a milestone or for cancelling.
    pub events_have_columns: bool,
    /// Where no file has quantities, a line is one of its product.
    pub assumes_one: bool,
    /// Whether some file has totals, refunds or discounts for whole orders.
    pub has_order_money: bool,
    /// Whether some row has a mark, or a quantity that is cancelled, returned or open.
    pub has_marks: bool,
    /// How far a line has got that is marked as shipped.
    pub shipped: Option<Step>,
    /// The milestone that has to be on time, unless it is the last.
    pub delivered: Option<Step>,
    pub uses_list_prices: bool,
    pub measures: Vec<Measure>,
    pub formula: Formula,
    /// Each with whether it starts from the same column as `formula`.
    pub formulas_on_trial: Vec<(Formula, bool)>,
    pub has_included_tax: bool,
    pub extracts: Extracts,
    /// Whether some extract can take a line away from an older one.
    pub has_restatements: bool,
    pub comparison: Comparison,
    /// The slots in which a change is a correction, rather than the order's progress.
    pub corrected_slots: Vec<Slot>,
}

impl Rules {
    pub fn for_orders(stage: &Stage, plan: &Plan) -> Rules {
        let files = || stage.files.iter().filter(|file| file.has_orders());
        let has_any = |file: &StagedFile, slots: &[Slot]| slots.iter().any(|&slot| file.has(slot));
        let has_order_money = |file: &StagedFile| {
            has_any(file, &[Slot::TOTAL, Slot::ORDER_DISCOUNT, Slot::REFUND, Slot::TAX])
                || !file.names_lines && has_any(file, &[Slot::AMOUNT, Slot::GROSS, Slot::DISCOUNT])
        };
        let has_columns = |file: &StagedFile| {
            has_any(file, &[Slot::CANCEL, Slot::CANCEL_FLAG])
                || file.rows.mapping.milestones().next().is_some()
        };
        let columns: Vec<_> = (plan.milestones.iter().zip(0..))
            .filter_map(|(milestone, step)| {
                Some((step, plan.schema.milestone_slot(&milestone.key)?))
            })
            .collect();
        let step_of =
            |key: &str| plan.milestones.iter().position(|it| it.key == key).map(|at| at as Step);
        let shipped = plan.process.shipped_among(&plan.milestones).map(|at| at as Step);
        let delivered = plan.process.delivered_among(&plan.milestones);
        let any_has = |slot: Slot| stage.files.iter().any(|file| file.has(slot));
        let base = |formula: Formula| formula.base_in(any_has);
        let corrected = [
            Slot::DATE,
            Slot::QUANTITY,
            Slot::AMOUNT,
            Slot::GROSS,
            Slot::PRICE,
            Slot::DISCOUNT,
            Slot::ORDER_DISCOUNT,
            Slot::TOTAL,
            Slot::REQUESTED,
            Slot::CANCEL,
            Slot::CANCEL_FLAG,
            Slot::PRODUCT,
            Slot::CUSTOMER,
            Slot::CURRENCY,
        ];
        Rules {
            milestones: plan.milestones.len(),
            steps: plan.steps.clone(),
            columns_by_file: by_file(stage, &columns),
            columns,
            events_have_columns: files().any(|file| file.kind == Kind::Events && has_columns(file)),
            assumes_one: !files().any(|file| file.has(Slot::QUANTITY)),
            has_order_money: files().any(has_order_money),
            has_marks: !plan.rulings.is_empty()
                || files().any(|it| {
                    has_any(
                        it,
                        &[Slot::CANCELLED_QUANTITY, Slot::RETURNED_QUANTITY, Slot::OPEN_QUANTITY],
                    )
                }),
            shipped: shipped.or(step_of("receive").is_none().then_some(CLOSED)),
            delivered: delivered.filter(|at| at + 1 < plan.milestones.len()).map(|at| at as Step),
            uses_list_prices: plan.price_list.is_some(),
            measures: plan.schema.measures.clone(),
            formula: plan.formula,
            formulas_on_trial: (plan.formulas_on_trial.iter())
                .map(|&formula| (formula, base(formula) == base(plan.formula)))
                .collect(),
            has_included_tax: any_has(Slot::TAX),
            extracts: plan.extracts.clone(),
            has_restatements: plan
                .extracts
                .overlaps
                .values()
                .any(|it| it.relation == Relation::Restates),
            comparison: Comparison::new(&plan.schema),
            corrected_slots: corrected.into_iter().chain(plan.schema.milestone_slots()).collect(),
        }
    }

    /// A month's sales are built as an order with one milestone.
    pub fn for_monthly_sales(stage: &Stage, plan: &Plan) -> Rules {
        let columns = vec![(0, Slot::DATE)];
        Rules {
            milestones: 1,
            delivered: None,
            steps: vec![IGNORED; plan.steps.len()],
            columns_by_file: by_file(stage, &columns),
            columns,
            events_have_columns: false,
            assumes_one: false,
            has_order_money: false,
            has_marks: false,
            formula: Formula::default(),
            ..Rules::for_orders(stage, plan)
        }
    }

    #[inline]
    pub fn or_one(&self, quantity: i64) -> i64 {
        if quantity == NONE && self.assumes_one { Decimal::SCALE } else { quantity }
    }
}

fn by_file(stage: &Stage, columns: &[(Step, Slot)]) -> Vec<Vec<(Step, Slot)>> {
    let all = || columns.iter().copied().chain([(CANCEL, Slot::CANCEL)]);
    stage.files.iter().map(|file| all().filter(|&(_, slot)| file.has(slot)).collect()).collect()
}
