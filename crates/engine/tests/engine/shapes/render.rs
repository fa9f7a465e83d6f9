//! Writes a book as the tables that its shape has.

use milepost_model::{Day, Decimal};

use super::{
    Book, Dice, Layout, Money, Shape, Table,
    book::{CUSTOMERS, Item, Order, PRODUCTS, RECLASSIFIED, Refund, Step},
};

type Cells = Vec<(&'static str, String)>;

/// By status.
const DATE_COLUMNS: [&str; 6] =
    ["order_date", "allocate_date", "packing_date", "ship_date", "receive_date", "cancel_date"];

pub fn stamp(day: Day, second: Option<u32>) -> String {
    match second {
        Some(s) => format!("{day} {:02}:{:02}:{:02}", s / 3600, s / 60 % 60, s % 60),
        None => day.to_string(),
    }
}

fn blank_or(value: Option<impl ToString>) -> String {
    value.map_or(String::new(), |value| value.to_string())
}

/// In ten-thousandths, as a [`Decimal`] counts.
fn gross(item: &Item) -> i64 {
    item.quantity * item.price_cents * 100
}

fn net(item: &Item) -> i64 {
    gross(item) * (100 - item.percent_off) / 100
}

/// A row is saved within minutes of what it records, and saved again if it was wrong.
#[derive(Clone, Copy, PartialEq)]
enum Version {
    Mistaken,
    Final,
}

impl Version {
    fn saved_after(self, step: &Step) -> String {
        stamp(step.day, Some(step.second + if self == Version::Final { 200 } else { 20 }))
    }
}

impl Book {
    pub fn tables(&self) -> Vec<Table> {
        let mut tables = match self.shape.layout {
            Layout::Events => vec![self.events()],
            Layout::MilestoneColumns => vec![self.dated_lines()],
            Layout::OrdersAndLines => vec![self.dated_orders(), self.lines()],
            Layout::HistoryAndLines => vec![self.events(), self.lines()],
        };
        if self.shape.has_lookups {
            tables.extend([products(self.shape), customers()]);
        }
        tables
    }

    /// Each order as it is, and a few also as they were first saved, with a wrong price.
    fn versions(&self) -> Vec<(Order, Version)> {
        let mut versions = Vec::new();
        for order in &self.orders {
            versions.push((order.clone(), Version::Final));
            let seed = self.seed ^ order.number.parse::<u64>().unwrap();
            if self.shape.has_versions && Dice::new(seed).one_in(8) {
                let mut mistaken = order.clone();
                mistaken.items.iter_mut().for_each(|item| item.price_cents *= 2);
                versions.push((mistaken, Version::Mistaken));
            }
        }
        versions
    }

    fn events(&self) -> Table {
        let (shape, mut rows) = (self.shape, Vec::new());
        for (order, version) in self.versions() {
            let dated = if shape.dates_lines() { order.items.len() } else { 1 };
            for (item, line) in order.items[..dated].iter().zip(1..) {
                for step in &item.steps {
                    let mut cells = order_cells(&order);
                    cells.push(("order_status", step.word.into()));
                    cells.push(("status_date", self.stamp_of(step)));
                    cells.extend(
                        shape.has_versions.then(|| ("entry_date", version.saved_after(step))),
                    );
                    if shape.dates_lines() {
                        cells.extend(item_cells(shape, item, line, step.quantity));
                    }
                    let family = format!("{} {} {}", family(&order, item), step.status, step.day);
                    let event = (step.day, step.second, order.number.clone(), line, step.word);
                    rows.push((event, family, cells));
                }
            }
        }
        rows.sort();
        let mut table = Table::new("history");
        for (versions, id) in rows.chunk_by(|a, b| a.0 == b.0).zip(1..) {
            for (_, family, cells) in versions {
                let id = shape.has_ids.then(|| ("id", format!("{id}")));
                table.push(family.clone(), id.into_iter().chain(cells.clone()).collect());
            }
        }
        table
    }

    fn dated_lines(&self) -> Table {
        let mut table = Table::new("sales");
        for (order, version) in self.versions() {
            for (item, line) in order.items.iter().zip(1..) {
                let cells = [
                    order_cells(&order),
                    item_cells(self.shape, item, line, item.quantity),
                    self.date_cells(&item.steps, version),
                    total_cells(self.shape, &order),
                    refund_cells(self.shape, item.refund, net(item)),
                ];
                table.push(family(&order, item), cells.concat());
            }
        }
        table
    }

    fn dated_orders(&self) -> Table {
        let mut table = Table::new("orders");
        for (order, version) in self.versions() {
            let (first, paid) = (&order.items[0], order.items.iter().map(net).sum());
            let cells = [
                order_cells(&order),
                self.date_cells(&first.steps, version),
                total_cells(self.shape, &order),
                refund_cells(self.shape, first.refund, paid),
            ];
            table.push(order.number.clone(), cells.concat());
        }
        table
    }

    fn lines(&self) -> Table {
        let mut table = Table::new("items");
        for order in &self.orders {
            for (item, line) in order.items.iter().zip(1..) {
                let mut cells = vec![("order_number", order.number.clone())];
                cells.extend(item_cells(self.shape, item, line, item.quantity));
                table.push(family(order, item), cells);
            }
        }
        table
    }

    fn stamp_of(&self, step: &Step) -> String {
        stamp(step.day, self.shape.has_times.then_some(step.second))
    }

    fn date_cells(&self, steps: &[Step], version: Version) -> Cells {
        let last = steps.last().unwrap();
        let mut cells = vec![("order_status", last.word.to_owned())];
        for (status, column) in DATE_COLUMNS.into_iter().enumerate() {
            let step = steps.iter().find(|step| step.status == status);
            cells.push((column, blank_or(step.map(|step| self.stamp_of(step)))));
        }
        cells.extend(self.shape.has_versions.then(|| ("last_modified", version.saved_after(last))));
        cells
    }
}

fn family(order: &Order, item: &Item) -> String {
    format!("{} {}", order.number, item.product.code)
}

fn order_cells(order: &Order) -> Cells {
    vec![
        ("order_number", order.number.clone()),
        ("customer_number", order.customer.0.into()),
        ("channel", order.channel.into()),
        ("note", order.note.into()),
        ("request_delivery_date", blank_or(order.requested)),
    ]
}

fn item_cells(shape: Shape, item: &Item, line: u32, quantity: i64) -> Cells {
    let mut cells = Cells::new();
    cells.extend(shape.has_line_numbers.then(|| ("line_number", line.to_string())));
    cells.extend([("product_code", item.product.code.into()), ("quantity", quantity.to_string())]);
    let price = ("unit_price", Decimal(item.price_cents * 100).to_string());
    match shape.money {
        Money::Amounts if shape.layout == Layout::Events => {
            cells.push(("order_amount", Decimal(net(item)).to_string()))
        }
        Money::Amounts => cells.push(("amount", Decimal(net(item)).to_string())),
        Money::Prices => cells.extend([price, ("discount_percent", item.percent_off.to_string())]),
        Money::OrderDiscount => cells.push(price),
        Money::ListPrices => {}
    }
    cells
}

fn total_cells(shape: Shape, order: &Order) -> Cells {
    let [gross, net] = [gross, net].map(|of| order.items.iter().map(of).sum::<i64>());
    let total = ("order_total", Decimal(net).to_string());
    match shape.money {
        Money::Amounts => Vec::new(),
        Money::Prices | Money::ListPrices => vec![total],
        Money::OrderDiscount => vec![("order_discount", Decimal(gross - net).to_string()), total],
    }
}

fn refund_cells(shape: Shape, refund: Option<Refund>, paid: i64) -> Cells {
    let amount = refund.map(|refund| Decimal(paid * refund.percent / 100));
    let day = refund.map(|refund| refund.day);
    let cells = vec![("refund_amount", blank_or(amount)), ("refund_date", blank_or(day))];
    if shape.has_refunds { cells } else { Vec::new() }
}

/// A product that changed its category has two versions.
fn products(shape: Shape) -> Table {
    let (mut table, launched) = (Table::new("products"), Day::from_ymd(2015, 3, 20).unwrap());
    for product in &PRODUCTS {
        let versions = match product.categories {
            [old, new] if old == new => vec![(old, launched, None)],
            [old, new] => vec![(old, launched, Some(RECLASSIFIED)), (new, RECLASSIFIED, None)],
        };
        for (category, effective, expiry) in versions {
            let mut cells = vec![
                ("product_code", product.code.into()),
                ("category", category.into()),
                ("effective_date", effective.to_string()),
                ("expiry_date", blank_or(expiry)),
            ];
            let price = ("unit_price", Decimal(product.list_cents * 100).to_string());
            cells.extend((shape.money == Money::ListPrices).then_some(price));
            table.push(product.code.into(), cells);
        }
    }
    table
}

fn customers() -> Table {
    let mut table = Table::new("customers");
    for (code, region) in CUSTOMERS {
        table.push(code.into(), vec![("customer_number", code.into()), ("region", region.into())]);
    }
    table
}
