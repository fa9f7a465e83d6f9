//! Makes each row an order, in files that have no order number.

use std::{
    collections::BTreeMap,
    hash::{BuildHasher, Hasher},
    io::Write,
};

use foldhash::{HashMap, fast::FixedState};
use milepost_model::{
    Arrange, Kind,
    plan::{Schema, Slot},
};
use milepost_store::{field::Field, packed::NONE};

use crate::{
    key_space::KeySpace,
    rows::{Row, Stage, StagedFile},
};

/// What says which sale a row is, and stays the same as the sale moves on.
struct Sale {
    date: i64,
    fingerprint: u64,
}

/// The sales of a table's earlier extracts.
#[derive(Default)]
struct Known {
    dates: Vec<i64>,
    /// The order codes of the sales that look alike.
    orders: HashMap<u64, Vec<u32>>,
}

impl Known {
    /// Whether most sales of the days that both cover are in both. Where they aren't, the extracts
    /// are of different shops or tills, and the few rows that look alike do so by chance.
    fn overlaps(&self, sales: &[Sale]) -> bool {
        let span = |dates: &mut dyn Iterator<Item = i64>| {
            dates
                .fold((i64::MAX, i64::MIN), |(first, last), date| (first.min(date), last.max(date)))
        };
        let (own, new) =
            (span(&mut self.dates.iter().copied()), span(&mut sales.iter().map(|it| it.date)));
        let shared = own.0.max(new.0)..=own.1.min(new.1);
        let fewest = (self.dates.iter().filter(|date| shared.contains(date)).count())
            .min(sales.iter().filter(|it| shared.contains(&it.date)).count());
        sales.iter().filter(|it| self.orders.contains_key(&it.fingerprint)).count() * 2 > fewest
    }
}

/// An order is named after its file and row. A sale that several extracts have keeps its first name.
pub fn number_rows(stage: &mut Stage, schema: &Schema, space: &mut KeySpace) {
    let lacks_orders =
        |file: &StagedFile| file.kind == Kind::MilestoneColumns && !file.has(Slot::ORDER);
    let mut tables: BTreeMap<usize, BTreeMap<_, Vec<usize>>> = BTreeMap::new();
    for (index, segment) in stage.segments.iter().enumerate() {
        let file = &stage.files[segment.file];
        if lacks_orders(file) {
            tables.entry(file.table).or_default().entry(file.extract).or_default().push(index);
        }
    }
    for extracts in tables.into_values() {
        let (mut known, can_overlap) = (Known::default(), extracts.len() > 1);
        let mut extracts: Vec<Vec<usize>> = extracts.into_values().collect();
        extracts.arrange();
        let slots = lasting_slots(stage, schema, &extracts);
        let mut by_time = HashMap::<(i64, i64), u32>::default();
        for segments in extracts {
            let rows = segments
                .iter()
                .map(|&index| &stage.segments[index])
                .flat_map(|segment| segment.used_rows().map(|row| stage.row_in(segment, row)));
            let sales: Vec<Sale> =
                rows.take_while(|_| can_overlap).map(|row| sale(row, &slots)).collect();
            let overlaps = known.overlaps(&sales);
            let (mut sales, mut taken, mut name) =
                (sales.into_iter(), HashMap::<u64, usize>::default(), Vec::new());
            for index in segments {
                let segment = &stage.segments[index];
                let mut codes = vec![NONE; segment.rows];
                for row in segment.used_rows().map(|row| stage.row_in(segment, row)) {
                    let mut new_order = || {
                        name.clear();
                        write!(name, "{}:{}", row.file.name, row.number())
                            .expect("a vector takes any bytes");
                        space.dictionary().code(&name)
                    };
                    let sale = sales.next();
                    // An amount for the whole order can only mean the rows that have it at the same time.
                    if row.file.shares_total {
                        let key = (row.get(slots[0]), row.get(Slot::TOTAL));
                        codes[row.index] = (*by_time.entry(key).or_insert_with(new_order)).into();
                        continue;
                    }
                    let Some(sale) = sale else {
                        codes[row.index] = new_order().into();
                        continue;
                    };
                    let alike = known.orders.entry(sale.fingerprint).or_default();
                    let next = taken.entry(sale.fingerprint).or_insert(if overlaps {
                        0
                    } else {
                        alike.len()
                    });
                    if *next == alike.len() {
                        alike.push(new_order());
                        known.dates.push(sale.date);
                    }
                    codes[row.index] = alike[*next].into();
                    *next += 1;
                }
                stage.segments[index].fields[Slot::ORDER] = Field::collect(codes.into_iter());
            }
        }
    }
}

/// The order's date, and then what else all the extracts say of a sale when it is made.
fn lasting_slots(stage: &Stage, schema: &Schema, extracts: &[Vec<usize>]) -> Vec<Slot> {
    // A column that was left empty in one copy of a table tells none of its sales apart.
    let is_filled = |segments: &Vec<usize>, slot: Slot| {
        segments.iter().any(|&index| !stage.segments[index].fields[slot].as_raw().0.is_blank())
    };
    let is_in_all = |slot: &Slot| extracts.iter().all(|segments| is_filled(segments, *slot));
    let date =
        schema.milestone_slot("order").into_iter().chain(schema.milestone_slots()).find(is_in_all);
    let figures = [Slot::QUANTITY, Slot::AMOUNT, Slot::GROSS, Slot::PRICE, Slot::TOTAL];
    [date.unwrap_or(Slot::DATE)]
        .into_iter()
        .chain(figures.into_iter().chain(schema.dimension_slots()).filter(is_in_all))
        .collect()
}

fn sale(row: Row, slots: &[Slot]) -> Sale {
    let mut hasher = FixedState::default().build_hasher();
    slots.iter().for_each(|&slot| hasher.write_i64(row.get(slot)));
    Sale { date: row.get(slots[0]), fingerprint: hasher.finish() }
}
