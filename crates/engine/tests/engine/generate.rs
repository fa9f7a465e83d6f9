//! Random queries, and event files that overlap and are full of oddities.

use milepost_engine::BuildOptions;
use milepost_model::{
    Calendar, Day, Meaning, Milestone, Process, Query, Settings, Target,
    query::{Booking, DateRange, Dimension, Filter, LagUnit, Measure, Period},
};
use proptest::{collection::vec, option, prelude::*, sample::select};

use crate::{
    shapes::book::{CANCEL, KEYS, NOTES, ORIGIN},
    support::App,
};

pub const CLOSED: usize = 6;
const LETTERS: [&str; 7] = ["N", "A", "P", "S", "R", "C", "Z"];
/// A second status for each milestone. Some sort before the first, and some after.
const SYNONYMS: [&str; 5] = ["M", "B", "Q", "D", "V"];
const ORDERS: [&str; 7] = ["7", "007", "12345678901234567890", "A-1", "10", "9", "订单"];
const PRODUCTS: [&str; 3] = ["p1", "p2", "1"];

#[derive(Debug, Clone, PartialEq)]
pub struct Event {
    pub id: u32,
    pub order: &'static str,
    pub product: &'static str,
    pub status: usize,
    pub is_synonym: bool,
    pub day: Day,
    pub second: u32,
    pub quantity: i64,
    pub cents: i64,
    pub customer: Option<&'static str>,
    pub note: &'static str,
    pub requested: Option<Day>,
    /// A bit for each file that has this event.
    pub files: u8,
}

impl Event {
    pub fn letter(&self) -> &'static str {
        if self.is_synonym { SYNONYMS[self.status] } else { LETTERS[self.status] }
    }
}

#[derive(Debug, Clone)]
pub struct Extract {
    pub events: Vec<Event>,
    pub has_ids: bool,
    pub has_times: bool,
    pub slice_bytes: u64,
    pub line_end: &'static str,
}

fn line() -> impl Strategy<Value = Vec<Event>> {
    let event = (
        prop_oneof![4 => Just(0), 12 => 1..5_usize, 1 => Just(CANCEL), 1 => Just(CLOSED)],
        (prop_oneof![6 => -2..5, 1 => 0..60], select(&[1, 30_000, 50_000][..]), 1..4_i64),
        (option::weighted(0.7, select(&["c1", "c2"][..])), 1..8_u8, prop::bool::weighted(0.3)),
    );
    let line = (
        select(&ORDERS[..]),
        select(&PRODUCTS[..]),
        0..450,
        1..99_999_i64,
        select(&NOTES[..]),
        option::weighted(0.8, 0..25),
    );
    (line, vec(event, 1..9)).prop_map(|((order, product, start, cents, note, due), events)| {
        let event = |(status, (delay, second, quantity), (customer, files, is_synonym)): (
            usize,
            (i32, u32, i64),
            _,
        )| Event {
            id: 0,
            order,
            product,
            status,
            is_synonym: is_synonym && status < CANCEL,
            // A receipt comes after the order, or it couldn't be known to be in full.
            day: Day(ORIGIN.0
                + start
                + 3 * status as i32
                + if status == 0 { delay % 4 } else { delay }),
            second,
            quantity,
            cents,
            customer,
            note,
            requested: due.map(|due| Day(ORIGIN.0 + start + due)),
            files,
        };
        events.into_iter().map(event).collect()
    })
}

pub fn extract() -> impl Strategy<Value = Extract> {
    let events = vec(line(), 1..14).prop_map(|mut lines| {
        let mut seen = Vec::new();
        lines.retain(|line| {
            !seen.contains(&(line[0].order, line[0].product)) && {
                seen.push((line[0].order, line[0].product));
                true
            }
        });
        // Every milestone occurs, so that the process is the same in each extract.
        let anchor = (0..5).map(|status| Event {
            order: "anchor",
            status,
            day: Day(ORIGIN.0 + status as i32),
            files: 7,
            is_synonym: false,
            ..lines[0][0].clone()
        });
        let mut events: Vec<Event> =
            anchor.collect::<Vec<_>>().into_iter().chain(lines.concat()).collect();
        events.iter_mut().zip(1..).for_each(|(event, id)| event.id = id);
        settle_ties(&mut events);
        events
    });
    let line_end = select(&["\n", "\r\n", "\r"][..]);
    (events.prop_shuffle(), any::<[bool; 3]>(), 1..400_u64, line_end).prop_map(
        |(mut events, [has_ids, has_times, has_synonyms], slice_bytes, line_end)| {
            events.iter_mut().for_each(|event| event.is_synonym &= has_synonyms);
            Extract { events, has_ids, has_times, slice_bytes, line_end }
        },
    )
}

/// Takes out the cases that the manual settles only by file name or by value.
fn settle_ties(events: &mut [Event]) {
    let all = events.to_vec();
    for event in events {
        let (line, status, day) = ((event.order, event.product), event.status, event.day);
        let of_line = || all.iter().filter(|other| (other.order, other.product) == line);
        let of_milestone = || of_line().filter(|other| other.status == status);
        let on = |day: Day| of_milestone().filter(move |other| other.day == day);
        event.customer = of_line().find(|other| other.day == day).unwrap().customer;
        // In different files, one of these could be a correction of another.
        event.files =
            all.iter().find(|other| (other.order, other.status) == (line.0, status)).unwrap().files;
        event.is_synonym = match status {
            0 => on(day).find(|other| other.second == event.second).unwrap().is_synonym,
            _ => event.is_synonym && of_milestone().all(|other| on(other.day).count() == 1),
        };
    }
}

impl Extract {
    pub fn file(&self, index: usize) -> (&'static str, String) {
        let id = |text: String| if self.has_ids { text + "," } else { String::new() };
        let mut text = id("id".into())
            + "order_number,note,product_code,order_status,status_date,quantity,order_amount,customer_number,request_delivery_date";
        for event in self.events.iter().filter(|event| event.files >> index & 1 == 1) {
            let Event { order, product, day, second, quantity, cents, .. } = event;
            let clock = if self.has_times {
                format!(" {:02}:{:02}:{:02}", second / 3600, second / 60 % 60, second % 60)
            } else {
                String::new()
            };
            let note = if event.note.contains(',') {
                format!("\"{}\"", event.note.replace('"', "\"\""))
            } else {
                event.note.into()
            };
            text += &format!(
                "{}{}{order},{note},{product},{},{day}{clock},{quantity},{}.{:02},{},{}",
                self.line_end,
                id(event.id.to_string()),
                event.letter(),
                cents / 100,
                cents % 100,
                event.customer.unwrap_or(""),
                event.requested.map_or(String::new(), |day| day.to_string()),
            );
        }
        (["a.csv", "b.csv", "c.csv"][index], text)
    }

    /// Each inner list is one load.
    pub fn load(&self, loads: &[&[usize]]) -> App {
        self.load_with(BuildOptions::default(), loads)
    }

    pub fn load_with(&self, options: BuildOptions, loads: &[&[usize]]) -> App {
        let mut app = App::new(settings());
        app.session = app.session.with_build_options(options);
        app.readers.slice_bytes = Some(self.slice_bytes);
        for files in loads {
            assert_eq!(
                app.add(&files.iter().map(|&index| self.file(index)).collect::<Vec<_>>()),
                []
            );
        }
        app
    }
}

pub const TARGET: u32 = 6;

pub fn settings() -> Settings {
    let meanings = KEYS
        .iter()
        .map(|key| Meaning::Milestone((*key).into()))
        .chain([Meaning::Cancel, Meaning::Closed]);
    let letters = LETTERS.iter().zip(meanings.clone()).chain(SYNONYMS.iter().zip(meanings));
    let statuses = letters.map(|(letter, meaning)| (letter.to_string(), meaning)).collect();
    let process =
        Process { milestones: KEYS.map(Milestone::keyed).into(), statuses, ..Process::default() };
    let calendar = Calendar {
        holidays: (0..30).map(|n| Day(ORIGIN.0 + n * 17)).collect(),
        make_up_days: (0..20).map(|n| Day(ORIGIN.0 + n * 23)).collect(),
        ..Calendar::default()
    };
    let target = |unit| Target { from: "order".into(), to: "receive".into(), unit, limit: TARGET };
    let targets = [LagUnit::Days, LagUnit::WorkingDays, LagUnit::Hours].map(target).into();
    Settings { process: Some(process), calendar, targets, ..Settings::default() }
}

pub fn query() -> impl Strategy<Value = Query> {
    query_within(520)
}

/// A query whose dates lie within some days of the first order.
pub fn query_within(days: i32) -> impl Strategy<Value = Query> {
    let some_day =
        |chance| option::weighted(chance, (-3..days).prop_map(|offset| Day(ORIGIN.0 + offset)));
    let filter = prop_oneof![
        3 => Just(None),
        1 => Just(Some((Dimension::Product, vec!["p1", "1"]))),
        1 => Just(Some((Dimension::Customer, vec!["c1", "(unknown)"]))),
        1 => Just(Some((Dimension::Attribute("note".into()), vec![NOTES[1], NOTES[3]]))),
    ];
    let booking = select(vec![
        Booking::Order,
        Booking::Order,
        Booking::Earliest,
        Booking::Milestone("ship".into()),
    ]);
    let balance = (
        booking,
        select(&[Period::Month, Period::Quarter, Period::Year][..]),
        any::<(bool, bool)>(),
        1..=12_u8,
    );
    let lag = (
        select(&[LagUnit::Days, LagUnit::WorkingDays, LagUnit::Hours][..]),
        option::of((0..4_usize, 1..5_usize)),
    );
    (some_day(0.7), (some_day(0.2), some_day(0.2)), filter, any::<bool>(), balance, lag).prop_map(
        |(
            as_of,
            (from, to),
            filter,
            by_customer,
            (booking, period, (never_reset, by_quantity), year_start),
            (unit, step),
        )| {
            let mut query =
                Query { as_of, dates: DateRange { from, to }, year_start, ..Query::default() };
            query.filters.extend(filter.map(|(dimension, values)| Filter {
                dimension,
                values: values.into_iter().map(String::from).collect::<Vec<_>>().into(),
            }));
            query.group = if by_customer { Dimension::Customer } else { Dimension::Product };
            (query.balance.booking, query.balance.period, query.balance.never_reset) =
                (booking, period, never_reset);
            query.balance.measure = if by_quantity { Measure::Quantity } else { Measure::Amount };
            query.lag.unit = unit;
            if let Some((from, to)) = step.filter(|(from, to)| from < to) {
                (query.lag.from, query.lag.to) = (Some(KEYS[from].into()), Some(KEYS[to].into()));
            }
            query
        },
    )
}
