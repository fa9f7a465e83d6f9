use milepost_model::{
    report::lines::ValueKind::{Decimal, Text},
    sort,
};
use milepost_store::packed::NONE;

use super::{Body, Rows, headings};
use crate::{
    block::PRODUCT,
    derive::slot,
    query::{sales, scope::Scope},
};

/// By product, then by month, to the as-of month.
pub(super) fn body(scope: Scope<'_>) -> Body<'_> {
    let headings = headings(&[
        ("month", Text),
        ("product_code", Text),
        ("month_order_amount", Decimal),
        ("month_order_quantity", Decimal),
        ("month_end_amount_balance", Decimal),
        ("month_end_quantity_balance", Decimal),
    ]);
    let data = scope.data;
    let mut movements = vec![Vec::new(); data.texts(PRODUCT).len()];
    sales::each_movement(&scope, |line, movement| {
        movements[line.code(PRODUCT) as usize].push((
            data.month_index(movement.day),
            movement.amount,
            movement.quantity,
        ));
    });
    let mut products: Vec<_> =
        movements.into_iter().zip(0..).filter(|(movements, _)| !movements.is_empty()).collect();
    sort::by_key(&mut products, |&(_, code): &(_, u32)| data.ranks(PRODUCT)[code as usize]);

    let (dates, count) = (scope.query.dates, data.months_through(scope.as_of));
    let shown = |month| {
        dates.from.is_none_or(|from| from.month() <= month)
            && dates.to.is_none_or(|to| month <= to.month())
    };
    let names: Vec<Option<String>> = (0..count)
        .map(|at| data.month_at(at))
        .map(|month| shown(month).then(|| month.to_string()))
        .collect();
    let is_given = [
        data.amount_rule.is_some(),
        !data.blocks.is_empty() || data.catalog.any_file_has(slot::QUANTITY),
    ];
    let batches = Rows::batches(&headings, products.into_iter(), move |rows, (movements, code)| {
        let (mut amounts, mut quantities) = (vec![None; count], vec![None; count]);
        for (month, amount, quantity) in movements {
            *amounts[month].get_or_insert(0) += amount;
            *quantities[month].get_or_insert(0) += quantity;
        }
        let running = |sales| {
            sales::running(&scope, data.month_at(0), scope.query.balance.never_reset, sales)
        };
        for (at, balances) in running(&amounts).into_iter().zip(running(&quantities)).enumerate() {
            if let ((Some(amount), Some(quantity)), Some(month)) = (balances, &names[at]) {
                let figures = [
                    amounts[at].unwrap_or(0),
                    quantities[at].unwrap_or(0),
                    amount.figure().0,
                    quantity.figure().0,
                ];
                let figures: [i64; 4] =
                    std::array::from_fn(|at| if is_given[at % 2] { figures[at] } else { NONE });
                rows.push(&[month, data.key(PRODUCT, code)], &figures);
            }
        }
    });
    (headings, None, batches)
}
