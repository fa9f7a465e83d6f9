//! Three years of an invented seller of outdoor gear.
//!
//! Sales grow and follow the seasons, and prices rise each January. Bulky goods always wait longer
//! to ship. In 2026 on-time delivery falls for two reasons: from March the slow Economy carrier gets
//! far more of the orders, and from July a queue builds at the North warehouse.

use std::{f64::consts::TAU, fmt::Write};

use milepost_model::{Day, Stamp};

struct Product {
    code: &'static str,
    name: &'static str,
    category: &'static str,
    cents: u64,
    /// Lines a day, before growth and season.
    demand: f64,
    best_month: f64,
    is_bulky: bool,
}

const fn product(
    code: &'static str,
    name: &'static str,
    category: &'static str,
    cents: u64,
    demand: f64,
    best_month: f64,
    is_bulky: bool,
) -> Product {
    Product { code, name, category, cents, demand, best_month, is_bulky }
}

#[rustfmt::skip]
const PRODUCTS: [Product; 14] = [
    product("TN-200", "Ridge 2 tent",          "Camping",  34_900, 3.0,  6.0, true),
    product("TN-600", "Basecamp family tent",  "Camping",  64_900, 1.4,  6.5, true),
    product("SB-110", "Down sleeping bag",     "Camping",  21_900, 2.6,  5.0, false),
    product("ST-020", "Pocket stove",          "Camping",   4_950, 3.2,  6.0, false),
    product("KY-410", "Touring kayak",         "Paddling", 109_000, 1.1, 6.0, true),
    product("SU-320", "Inflatable paddleboard", "Paddling", 54_900, 1.6, 7.0, true),
    product("DB-030", "Dry bag",               "Paddling",  2_490, 2.4,  7.0, false),
    product("BP-045", "Trail pack 45",         "Hiking",   15_900, 3.4,  5.0, false),
    product("BT-300", "Alpine boots",          "Hiking",   22_900, 2.8,  9.0, false),
    product("RJ-150", "Storm shell jacket",    "Hiking",   27_900, 2.9, 10.0, false),
    product("HL-010", "Headlamp",              "Hiking",    3_990, 3.0, 11.0, false),
    product("SK-170", "Touring skis",          "Winter",   69_900, 1.5, 12.0, true),
    product("SS-025", "Snowshoes",             "Winter",   18_900, 1.5, 12.5, false),
    product("PK-800", "Expedition parka",      "Winter",   44_900, 1.7, 11.5, false),
];

const REGIONS: [(&str, &str, f64); 4] = [
    ("Highlands", "North", 2.6),
    ("Lakes", "North", 1.9),
    ("Coast", "South", 2.2),
    ("Capital", "South", 1.3),
];

/// SplitMix64, so that every visitor sees the same business.
struct Dice(u64);

impl Dice {
    fn uniform(&mut self) -> f64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed ^ mixed >> 31) >> 11) as f64 / (1_u64 << 53) as f64
    }

    /// A wait that is rarely nothing and has a tail.
    fn wait(&mut self, mean_days: f64) -> f64 {
        -((1.0 - self.uniform()) * (1.0 - self.uniform())).ln() * mean_days / 2.0
    }
}

/// What an order's lines share.
struct Order {
    number: u32,
    /// In days since 1970.
    placed: f64,
    customer: u32,
    requested: Day,
    is_economy: bool,
}

/// English names, each with what stands in its place.
type Translations = [(String, String)];

fn translated<'a>(name: &'a str, names: &'a Translations) -> &'a str {
    names.iter().find(|(english, _)| english == name).map_or(name, |(_, translation)| translation)
}

pub fn csv(names: &Translations) -> String {
    let day = |year, month, day| Day::from_ymd(year, month, day).expect("a valid date").0;
    let (first, end, jam_begins) = (day(2024, 1, 1), day(2027, 1, 1), day(2026, 7, 1));
    let economy_grows = day(2026, 3, 1);
    let header = "order_number,customer_number,product_code,product_name,order_status,status_date,\
         request_delivery_date,quantity,order_amount,Category,Region,Warehouse,Channel,Carrier";
    let headings: Vec<_> = header.split(',').map(|it| translated(it, names)).collect();
    let mut out = headings.join(",") + "\n";
    let mut dice = Dice(7);
    let mut order =
        Order { number: 100_000, placed: 0.0, customer: 0, requested: Day(0), is_economy: false };
    for today in first..end {
        let years = f64::from(today - first) / 365.25;
        let pace = (1.0 + 0.16 * years) * if Day(today).weekday() > 5 { 0.55 } else { 1.0 };
        let jam = (f64::from(today - jam_begins) / 20.0).clamp(0.0, 1.0);
        let economy_share = if today < economy_grows { 0.1 } else { 0.35 };
        for product in &PRODUCTS {
            let season = 1.0 + 0.75 * (TAU * (years - (product.best_month - 0.5) / 12.0)).cos();
            for nth in 0..(product.demand * pace * season * (0.6 + 0.8 * dice.uniform())
                + dice.uniform()) as u32
            {
                if nth > 0 || order.placed < f64::from(today) || dice.uniform() < 0.4 {
                    order = Order {
                        number: order.number + 1,
                        placed: f64::from(today) + 0.33 + 0.45 * dice.uniform(),
                        customer: (dice.uniform().powi(2) * 900.0) as u32,
                        requested: Day(today + 10 + (dice.uniform() * 7.0) as i32),
                        is_economy: dice.uniform() < economy_share,
                    };
                }
                write_line(&mut out, &mut dice, &order, product, jam, f64::from(end), names);
            }
        }
    }
    out
}

fn write_line(
    out: &mut String,
    dice: &mut Dice,
    order: &Order,
    product: &Product,
    jam: f64,
    end: f64,
    names: &Translations,
) {
    let (region, warehouse, transit) = REGIONS[order.customer as usize % REGIONS.len()];
    let is_trade = order.customer.is_multiple_of(3);
    let quantity = 1 + (dice.uniform() * if is_trade { 6.0 } else { 1.4 }) as u64;
    let price_rises = (Day(order.placed as i32).month().year() - 2024) as u64;
    let price = product.cents * (100 + 4 * price_rises) / 100;
    let cents = quantity * price * if is_trade { 85 } else { 100 } / 100;
    let backlog = if warehouse == "North" { 5.0 * jam } else { 0.0 };
    let queue = backlog + if product.is_bulky { 2.5 } else { 0.4 };
    let (carrier, detour) = if order.is_economy { ("Economy", 3.0) } else { ("Express", 0.0) };
    let channel = if is_trade { "Trade" } else { "Web shop" };
    let [name, category, region, warehouse, channel, carrier] =
        [product.name, product.category, region, warehouse, channel, carrier]
            .map(|it| translated(it, names));
    let (fate, mut time) = (dice.uniform(), order.placed);
    let steps = [
        ("Placed", 0.0),
        ("Allocated", 0.8),
        ("Packed", 1.0),
        ("Shipped", 1.1 + queue),
        ("Delivered", transit + detour),
    ];
    for (index, (status, mean_days)) in steps.into_iter().enumerate() {
        time += dice.wait(mean_days);
        let is_cancelled = index == 2 && fate < 0.025;
        let is_forgotten = index == 3 && fate > 0.9995 - 0.003 * backlog;
        if is_forgotten || time >= end {
            return;
        }
        let _ = writeln!(
            out,
            "SO-{},C{},{},{name},{},{},{},{quantity},{}.{:02},{category},{region},{warehouse},{channel},{carrier}",
            order.number,
            1000 + order.customer,
            product.code,
            translated(if is_cancelled { "Cancelled" } else { status }, names),
            Stamp::from_wall_millis((time * 1440.0) as i64 * 60_000, None),
            order.requested,
            cents / 100,
            cents % 100,
        );
        if is_cancelled {
            return;
        }
    }
}
