//! The last guard: amounts that can't be right are a question, never a result.

use foldhash::HashMap;
use milepost_ingest::sample::Sample;
use milepost_model::{
    Arrange, FileId, Kind, Mapping, Role, Stamp,
    plan::{Checks, Plan, Slot},
    question::{AmountFault, CellAt},
};
use milepost_stage::{OrderIndex, Row, Stage, StagedFile};
use milepost_vocabulary::{ideas::*, name::Name};

use crate::{
    amount::{self, VALUES},
    coverage,
    recognise::{self, is_titled_returns},
};

/// How many of a file's rows are compared with their price × quantity.
const COMPARED_ROWS: usize = 1_000;

pub struct Doubt {
    pub fault: AmountFault,
    /// The files whose columns could settle it, the likeliest first.
    pub files: Vec<FileId>,
    /// The cell to blame, which only the build can find.
    pub largest: Option<CellAt>,
}

impl Doubt {
    fn new(fault: AmountFault, files: &[&StagedFile]) -> Doubt {
        Doubt { fault, files: files.iter().map(|it| it.id).collect(), largest: None }
    }
}

/// What is wrong with the amounts that a plan gave, if anything.
pub fn doubt(stage: &Stage, orders: &OrderIndex, plan: &Plan, checks: &Checks) -> Option<Doubt> {
    let added = || {
        Some(Doubt::new(
            AmountFault::AddedToOthers,
            &coverage::unrelated_sales(stage, orders, plan)?,
        ))
    };
    let undated = || {
        Some(Doubt::new(AmountFault::MostlyUndated, &[coverage::mostly_undated(stage, checks)?]))
    };
    added().or_else(|| of_amounts(stage, plan, checks)).or_else(undated)
}

fn of_amounts(stage: &Stage, plan: &Plan, checks: &Checks) -> Option<Doubt> {
    let mut files: Vec<&StagedFile> = stage.files.iter().filter(|it| it.has_orders()).collect();
    files.arrange_by_key(|file| !file.names_lines);
    let has_value = |row: Row| VALUES.iter().any(|&slot| row.value(slot).is_some_and(|it| it != 0));
    let (orders, far) = (checks.orders_with_totals, checks.totals_far);
    let fault = if !stage.rows_where(|file| file.kind != Kind::Lookup).any(has_value) {
        AmountFault::NoSales
    } else if far * 2 > orders {
        AmountFault::FarFromTotals { far, orders }
    } else if one_line_outweighs(checks) {
        AmountFault::OneLineOutweighs
    } else if is_largely_negative(checks) && !files.iter().all(|it| is_titled_returns(&it.name)) {
        AmountFault::LargelyNegative
    } else if amount::totals_follow_another_column(plan, checks) {
        AmountFault::TotalsFollowPrices
    } else if matches!(files[..], [file, ..] if is_repeated_on_rows(stage, file, &files, plan.schema.milestone_slot("order")))
    {
        AmountFault::RepeatedOnRows
    } else {
        files.retain(|file| is_unrelated_to_prices(stage, file));
        AmountFault::UnrelatedToPrices
    };
    if fault != AmountFault::NoSales {
        files.retain(|file| VALUES.iter().any(|&slot| file.has(slot)));
    }
    (!files.is_empty()).then(|| Doubt::new(fault, &files))
}

/// Among fewer lines, one large contract can really be nearly all the sales.
fn one_line_outweighs(checks: &Checks) -> bool {
    let others = checks.all_amounts - checks.largest_amount;
    checks.valued_lines >= 50 && checks.largest_amount / 10 > others
}

/// No business gives back two thirds of what it sells, but an account pays out what comes in.
fn is_largely_negative(checks: &Checks) -> bool {
    let positive = checks.all_amounts - checks.negative_amounts;
    checks.valued_lines >= 20 && checks.negative_amounts / 2 > positive / 3
}

/// The doubt that a table's columns raise before any row is built. `files` are those of its sales.
pub fn from_columns<'a>(
    mut files: impl Iterator<Item = (FileId, &'a Sample, &'a Mapping)>,
) -> Option<Doubt> {
    files.find_map(|(file, sample, mapping)| {
        let is_empty = || is_mostly_empty(sample, mapping).then_some(AmountFault::MostlyEmpty);
        let fault = recognise::has_equal_rival(sample, mapping).then_some(AmountFault::Unproven);
        Some(Doubt { fault: fault.or_else(is_empty)?, files: vec![file], largest: None })
    })
}

/// Whether a column of money that no figure rests on is filled on over twice as many rows as those
/// that the amount comes from. Events are exempt, as only the order's own has to carry its amount.
fn is_mostly_empty(sample: &Sample, mapping: &Mapping) -> bool {
    use Role::{Amount, GrossAmount, OrderAmount, OrderTotal, UnitPrice};
    let roles = [Amount, GrossAmount, UnitPrice, OrderTotal, OrderAmount];
    let used: Vec<usize> = roles.iter().filter_map(|role| mapping.anchor(role)).collect();
    let filled = |columns: &[usize]| {
        // A statement's fees and payouts fill its net amount too, but with negative figures.
        let has_figure =
            |text: &String| text.contains(|c| matches!(c, '1'..='9')) && !text.contains(['-', '(']);
        sample.rows.iter().filter(|row| columns.iter().any(|&at| has_figure(&row[at]))).count()
    };
    let least = (2 * filled(&used)).max(10);
    let is_fuller = |it: &recognise::MoneyColumn| filled(&[it.column]) > least;
    !used.is_empty()
        && mapping.kind != Kind::Events
        && least < sample.rows.len()
        && recognise::money_columns(sample, mapping).iter().any(is_fuller)
}

/// A name such as "order total" settles whose figure it is, and so does any other money to hold it against.
fn is_repeated_on_rows(
    stage: &Stage,
    file: &StagedFile,
    files: &[&StagedFile],
    order_date: Option<Slot>,
) -> bool {
    let mut given = VALUES.iter().filter(|&&slot| files.iter().any(|file| file.has(slot)));
    let (Some(&slot), None) = (given.next(), given.next()) else { return false };
    let name = Name::read(file.column_name(slot).unwrap_or_default());
    let is_flat = file.kind == Kind::MilestoneColumns && file.has(slot);
    // The rows of one sale may lie far apart, as in a file that is sorted by product.
    let rows = || stage.rows_where(|other| other.id == file.id).take(50 * COMPARED_ROWS);
    let sales = match file.rows.mapping.has(&Role::Order) {
        true if slot == Slot::TOTAL
            && file.names_lines
            && !name.any(ORDER | TOTAL | SUBTOTAL | GRAND | DOCUMENT | INVOICE | PAY) =>
        {
            Slot::ORDER
        }
        // With no order number, the rows of one sale still share its minute.
        false if slot != Slot::PRICE && name.any(TOTAL) => match order_date {
            Some(date)
                if rows().any(|row| row.value(date).is_some_and(|it| Stamp(it).has_clock())) =>
            {
                date
            }
            _ => return false,
        },
        _ => return false,
    };
    let mut groups: HashMap<i64, Vec<i64>> = HashMap::default();
    for (sale, value) in rows().filter_map(|row| row.value(sales).zip(row.value(slot))) {
        groups.entry(sale).or_default().push(value);
    }
    let several = || groups.values().filter(|values| values.len() > 1);
    let alike = several().filter(|values| values.iter().all(|value| *value == values[0])).count();
    is_flat && alike >= 10 && alike * 10 >= several().count() * 9 && alike * 10 >= groups.len()
}

/// Discounts, tax, packs and prices per hundred all move an amount one way, or by a whole factor.
/// One that is far above price × quantity in some rows and far below in others is something else.
fn is_unrelated_to_prices(stage: &Stage, file: &StagedFile) -> bool {
    if ![Slot::AMOUNT, Slot::PRICE, Slot::QUANTITY].iter().all(|&slot| file.has(slot)) {
        return false;
    }
    let ratio = |row: Row| {
        let [amount, price, quantity] = [Slot::AMOUNT, Slot::PRICE, Slot::QUANTITY]
            .map(|slot| row.value(slot).filter(|&value| value > 0).map(|value| value as f64));
        Some(amount? * amount::PRICE_SCALE as f64 / (price? * quantity?))
    };
    let is_whole = |factor: f64| (factor - factor.round()).abs() < 0.01;
    let rows = stage.rows_where(|other| other.id == file.id).take(COMPARED_ROWS);
    let ratios: Vec<f64> = rows.filter_map(ratio).collect();
    let above = ratios.iter().filter(|&&it| it > 1.5 && !is_whole(it)).count();
    let below = ratios.iter().filter(|&&it| it < 0.67 && !is_whole(1.0 / it)).count();
    ratios.len() >= 10 && above.min(below) * 20 > ratios.len() && (above + below) * 2 > ratios.len()
}
