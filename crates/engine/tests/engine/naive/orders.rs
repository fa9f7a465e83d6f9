//! The rules for orders in any shape: amounts, refunds and lookups.

use milepost_model::Day;

use super::{History, Line, events};
use crate::shapes::{
    Book, Money, Shape,
    book::{Item, Order, RECLASSIFIED},
};

/// Money for a whole order is shared among its lines by value. The manual doesn't say who gets a
/// remainder, so books have none.
fn shares(money: i64, values: &[i64]) -> Vec<i64> {
    let sum: i64 = values.iter().sum();
    assert!(values.iter().all(|value| money * value % sum == 0));
    values.iter().map(|value| money * value / sum).collect()
}

fn amounts(shape: Shape, order: &Order) -> Vec<i64> {
    let each = |of: fn(&Item) -> i64| order.items.iter().map(of).collect::<Vec<_>>();
    let gross = each(|item| item.quantity * item.price_cents * 100);
    let net = each(|item| item.quantity * item.price_cents * (100 - item.percent_off));
    let total = net.iter().sum();
    match shape.money {
        Money::Amounts | Money::Prices => net,
        Money::OrderDiscount => {
            let discounts = shares(gross.iter().sum::<i64>() - total, &gross);
            gross.iter().zip(discounts).map(|(gross, discount)| gross - discount).collect()
        }
        Money::ListPrices => shares(total, &each(|item| item.quantity * item.product.list_cents)),
    }
}

/// An order's refund takes back no more than its lines came to.
fn refunds(shape: Shape, order: &Order, amounts: &[i64]) -> Vec<i64> {
    let refund = |item: &Item, paid: i64| item.refund.map_or(0, |it| paid * it.percent / 100);
    if shape.dates_lines() {
        return order.items.iter().zip(amounts).map(|(item, &paid)| refund(item, paid)).collect();
    }
    let paid = amounts.iter().sum();
    shares(refund(&order.items[0], paid).min(paid), amounts)
}

impl History for Book {
    fn last_day(&self) -> Day {
        let items = self.orders.iter().flat_map(|order| &order.items);
        items.flat_map(|item| &item.steps).map(|step| step.day).max().unwrap()
    }

    fn lines_on(&self, day: Day) -> Vec<Line> {
        let (shape, mut lines) = (self.shape, Vec::new());
        for order in self.orders.iter().filter(|order| order.items[0].steps[0].day <= day) {
            let amounts = amounts(shape, order);
            let refunds = refunds(shape, order, &amounts);
            for (at, item) in order.items.iter().enumerate() {
                let mut attributes = vec![("channel", order.channel), ("note", order.note)];
                if shape.has_lookups {
                    let version = usize::from(item.steps[0].day >= RECLASSIFIED);
                    attributes.push(("category", item.product.categories[version]));
                    attributes.push(("region", order.customer.1));
                }
                let mut steps = events::counted(&item.steps, shape.has_times);
                steps.retain(|step| step.day <= day);
                let refunded = item.refund.and_then(|refund| refund.day.by(day));
                lines.push(Line {
                    order: order.number.as_str().into(),
                    product: item.product.code,
                    customer: Some(order.customer.0),
                    attributes,
                    requested: order.requested,
                    amount: Some(amounts[at]),
                    refund: refunded.map(|day| (day, refunds[at])),
                    steps,
                    has_times: shape.has_times,
                });
            }
        }
        lines
    }
}
