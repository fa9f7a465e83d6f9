//! What is decided once for all the files of a table.

use milepost_model::{
    Decimal, Kind, Role,
    plan::{DiscountUnit, FirstRowFields, Plan, Schema, Slot, TablePlan},
};
use milepost_stage::{OrderIndex, Stage, StagedFile, StagedSegment, first_rows};
use milepost_store::packed::NONE;
use milepost_vocabulary::{
    ideas::{AMOUNT, SUBTOTAL, TOTAL},
    name::Name,
};

use crate::{amount::PRICE_SCALE, implied_decimals, recognise::is_titled_returns};

pub fn decide(stage: &Stage, orders: &OrderIndex, plan: &Plan) -> Vec<TablePlan> {
    let tables = stage.files.iter().map(|file| file.table + 1).max().unwrap_or(0);
    let of_table = |table| TablePlan {
        discount: discount_unit(stage, table),
        in_hundreds: implied_decimals::currencies(stage, table),
        in_cents: implied_decimals::cents(stage, table),
        has_subtotals: has_subtotals(stage, table),
        signs_returns_twice: signs_returns_twice(stage, table),
        has_ledger_signs: has_ledger_signs(stage, table),
        first_row_fields: first_row_fields(stage, orders, &plan.schema, table),
        has_a_row_per_order: has_a_row_per_order(stage, orders, table),
    };
    (0..tables).map(of_table).collect()
}

/// Whether most rows with a negative quantity have a negative price too. If only a few do, they are
/// discounts that were taken back.
fn signs_returns_twice(stage: &Stage, table: usize) -> bool {
    let is_priced = |file: &StagedFile| {
        file.table == table && file.has(Slot::PRICE) && file.has(Slot::QUANTITY)
    };
    let (mut returns, mut twice) = (0_u64, 0_u64);
    for segment in stage.segments.iter().filter(|it| is_priced(&stage.files[it.file])) {
        segment.each_value(Slot::QUANTITY, |row, quantity| {
            if (NONE + 1..0).contains(&quantity) {
                returns += 1;
                twice += u64::from((NONE + 1..0).contains(&segment.fields[Slot::PRICE].get(row)));
            }
        });
    }
    twice * 2 > returns
}

/// Whether it alone has money, and four fifths of its sums are negative though no quantity or name says
/// that goods went back.
fn has_ledger_signs(stage: &Stage, table: usize) -> bool {
    const SUMS: [Slot; 3] = [Slot::AMOUNT, Slot::GROSS, Slot::TOTAL];
    let has_money =
        |file: &StagedFile| file.kind != Kind::Lookup && SUMS.iter().any(|&at| file.has(at));
    let is_alone = stage.files.iter().filter(|it| has_money(it)).all(|file| {
        file.table == table && file.kind == Kind::MilestoneColumns && !is_titled_returns(&file.name)
    });
    // Fees make most of a marketplace's rows negative too, but little of its money.
    let (mut rows, mut money) = ([0_i128; 2], [0_i128; 2]);
    for row in stage.rows_where(has_money).take(if is_alone { 5_000 } else { 0 }) {
        let Some(sum) = SUMS.iter().find_map(|&at| row.value(at)) else { continue };
        let side = usize::from(sum < 0 && row.value(Slot::QUANTITY).is_none_or(|it| it > 0));
        rows[side] += i128::from(sum != 0);
        money[side] += i128::from(sum).abs();
    }
    rows[1] >= 10 && [rows, money].iter().all(|[other, negative]| *negative >= other * 4)
}

fn has_subtotals(stage: &Stage, table: usize) -> bool {
    let mut files = stage.files.iter().filter(|file| file.table == table);
    files
        .find_map(|file| file.column_name(Slot::TOTAL))
        .is_some_and(|it| Name::read(it).any(SUBTOTAL))
}

/// A rate may be written as 15 or as 0.15, whatever its column is called. Values up to 1 are
/// fractions only if they then make sense: few shops give more than half off as a rule.
fn discount_unit(stage: &Stage, table: usize) -> DiscountUnit {
    let has_discounts = |file: &StagedFile| file.table == table && file.has(Slot::DISCOUNT);
    let Some(file) = stage.files.iter().find(|file| has_discounts(file)) else {
        return DiscountUnit::default();
    };
    if file.rows.mapping.has(&Role::DiscountPerUnit) {
        return DiscountUnit::MoneyPerUnit;
    }
    let (mut given, mut large, mut ones, mut small_sum) = (0_i64, 0, 0, 0_i64);
    let mut least = i64::MAX;
    let values = stage.rows_where(has_discounts).filter_map(|row| row.value(Slot::DISCOUNT));
    for value in values.map(i64::abs).filter(|&value| value != 0) {
        given += 1;
        least = least.min(value);
        large += i64::from(value > PRICE_SCALE);
        ones += i64::from(value == PRICE_SCALE);
        small_sum += if value > PRICE_SCALE { 0 } else { value };
    }
    let name = Name::read(file.column_name(Slot::DISCOUNT).unwrap_or_default());
    let says_percent = !file.rows.mapping.has(&Role::Discount);
    let says_money = name.any(AMOUNT | TOTAL);
    let are_modest = small_sum * 2 <= (given - large) * PRICE_SCALE;
    // No shop gives nearly everything away, so values that lie just under 1 are what is paid.
    let are_shares_paid =
        large == 0 && least >= PRICE_SCALE / 2 && small_sum * 4 >= given * 3 * PRICE_SCALE;
    if are_shares_paid && given >= 3 && ones < given && !says_money && !says_percent {
        DiscountUnit::SharePaid
    // One mistyped cell doesn't turn all the other fractions into cents.
    } else if given > 0
        && large * 100 <= given
        && (are_modest || ones == 0 && !says_percent && !says_money)
    {
        DiscountUnit::Fraction
    } else if says_percent {
        DiscountUnit::Percent
    } else {
        DiscountUnit::Money
    }
}

/// Whether the few orders that have several rows in an extract only have copies of one. With
/// products and no quantities, such copies are more likely a row for each unit. Where the copies are of
/// several units they can't be that, however many they are.
fn has_a_row_per_order(stage: &Stage, orders: &OrderIndex, table: usize) -> bool {
    /// Enough orders of differing rows to stop looking.
    const PLENTY: u32 = 50;
    let files = || stage.files.iter().filter(|file| file.table == table);
    let could_be = |file: &StagedFile| {
        file.kind == Kind::MilestoneColumns
            && !file.has(Slot::ID)
            && !file.has(Slot::LINE)
            && (!file.names_lines || file.has(Slot::QUANTITY))
    };
    if !files().all(could_be) {
        return false;
    }
    let (mut copied, mut of_several_units, mut differing) = (0_u32, 0_u32, 0_u32);
    for (_, ids) in orders.iter().filter(|(_, ids)| ids.len() > 1) {
        let mut rows = ids.iter().map(|&id| stage.row(id)).filter(|row| row.file.table == table);
        let Some(row) = rows.next() else { continue };
        let mut others = rows.filter(|other| other.file.extract == row.file.extract).peekable();
        if others.peek().is_none() {
            continue;
        } else if others.all(|other| stage.compare_values(row, other).is_eq()) {
            copied += 1;
            of_several_units += u32::from(row.get(Slot::QUANTITY) > Decimal::SCALE);
        } else {
            differing += 1;
        }
        if differing > PLENTY && differing > copied {
            return false;
        }
    }
    let rows = files().map(|file| file.rows.tally.used).sum::<u64>();
    copied > 9 * differing && (u64::from(copied) * 8 < rows || of_several_units * 10 > copied * 9)
}

fn first_row_fields(
    stage: &Stage,
    orders: &OrderIndex,
    schema: &Schema,
    table: usize,
) -> Option<FirstRowFields> {
    let lists_lines = |file: &StagedFile| {
        file.names_lines && matches!(file.kind, Kind::MilestoneColumns | Kind::OrderLines)
    };
    stage.files.iter().find(|file| file.table == table).filter(|file| lists_lines(file))?;

    // Every order has these, so a line that lacks one isn't simply waiting for it.
    let markers = [Slot::TOTAL, Slot::CURRENCY, Slot::STATUS, Slot::CUSTOMER];
    let mut markers = schema.milestone_slot("order").into_iter().chain(markers);
    let marker = markers.find(|&marker| is_given_once(stage, orders, table, marker))?;

    let of_order = [
        Slot::STATUS,
        Slot::TOTAL,
        Slot::ORDER_DISCOUNT,
        Slot::TAX,
        Slot::MODIFIED,
        Slot::REFUND,
        Slot::REFUND_DATE,
        Slot::REQUESTED,
        Slot::CANCEL,
        Slot::CANCEL_FLAG,
        Slot::CUSTOMER,
        Slot::CURRENCY,
    ];
    let mut inherited: Vec<Slot> = (of_order.into_iter())
        .chain(schema.attribute_slots())
        .chain(schema.milestone_slots())
        .filter(|&slot| stage.files.iter().any(|file| file.table == table && file.has(slot)))
        .collect();
    // A field that some other row has is the line's own.
    let followers = first_rows::followers(stage, orders, table, marker);
    for (segment, followers) in stage.segments.iter().zip(&followers) {
        let rows = || followers.iter().map(|follower| follower.index as usize);
        inherited.retain(|&slot| segment.fields[slot].all_of(rows(), |value| value == NONE));
    }
    Some(FirstRowFields { marker, inherited })
}

/// Whether nine in ten orders of several rows have `marker` on one row only. Overlapping extracts
/// each have their own copy of that row.
fn is_given_once(stage: &Stage, orders: &OrderIndex, table: usize, marker: Slot) -> bool {
    let has_marker = |file: &StagedFile| file.table == table && file.has(marker);
    let is_filled = |it: &StagedSegment| it.fields[marker].all_of(it.used_rows(), |it| it != NONE);
    if stage.segments_where(has_marker).all(is_filled) {
        return false;
    }
    let (mut of_several_rows, mut given_once, mut marked) = (0_u64, 0_u64, Vec::new());
    orders.for_each(2, |_, ids| {
        let mut rows = 0;
        marked.clear();
        for row in ids.iter().map(|&id| stage.row(id)).filter(|row| has_marker(row.file)) {
            rows += 1;
            marked.extend(row.value(marker).map(|_| row.file.extract));
        }
        marked.sort_unstable();
        let is_repeated = marked.windows(2).any(|pair| pair[0] == pair[1]);
        if is_repeated || rows > marked.len().max(1) {
            of_several_rows += 1;
            given_once += u64::from(!is_repeated && !marked.is_empty());
        }
    });
    given_once * 10 > of_several_rows * 9
}
