//! Finds each line's product, customer, attributes, measures and requested date, a column at a time.

use milepost_model::{
    Arrange, Day, Kind, Stamp,
    plan::{Schema, Slot},
    report::quality::Oddity,
};
use milepost_stage::{Row, RowId, Stage, StagedFile};
use milepost_store::packed::{NONE, Packed};

use super::{lookups::Lookup, measures, sources::Sources};
use crate::block::{Block, CURRENCY, LateValue, REQUESTED};

pub struct Describer<'a> {
    stage: &'a Stage,
    schema: &'a Schema,
    lookups: &'a [Lookup<'a>],
    sources: Sources<'a>,
    /// The last order of the block before, which may go on in this one.
    last_order: Option<u32>,
}

impl<'a> Describer<'a> {
    pub fn new(stage: &'a Stage, schema: &'a Schema, lookups: &'a [Lookup<'a>]) -> Describer<'a> {
        Describer { stage, schema, lookups, sources: Sources::new(stage), last_order: None }
    }

    #[inline]
    pub fn note(&mut self, sources: impl Iterator<Item = RowId>) {
        self.sources.push(sources);
    }

    /// Completes a block whose lines have all been noted.
    pub fn describe(&mut self, block: &mut Block, flags: &mut [u16]) {
        self.sources.find_best();
        let mut late = Vec::new();
        let mut column = |at: Slot, dimension: Option<usize>| {
            self.column(at, |line, row| {
                // What only a later event says isn't known at an earlier as-of date.
                let day = row
                    .value(Slot::DATE)
                    .map(|stamp| Stamp(stamp).day())
                    .filter(|&day| day > block.first[line]);
                late.extend(dimension.zip(day).map(|(dimension, day)| LateValue {
                    line: line as u32,
                    dimension,
                    day,
                }));
            })
        };
        let codes_of = |values: Option<Vec<i64>>| match values {
            Some(values) => values.iter().map(|&code| code as u32).collect(),
            None => vec![0; flags.len()],
        };
        let mut codes: Vec<Vec<u32>> = self
            .schema
            .dimension_slots()
            .map(|slot| {
                codes_of(column(slot, (slot != Slot::CURRENCY).then(|| slot.dimension_index())))
            })
            .collect();
        let day = |&stamp: &i64| if stamp == NONE { Day::NEVER } else { Stamp(stamp).day() };
        block.requested = match column(Slot::REQUESTED, Some(REQUESTED)) {
            Some(stamps) => stamps.iter().map(day).collect(),
            None => vec![Day::NEVER; flags.len()],
        };
        let numbers = self.stage.texts_in(Slot::LINE).len();
        block.line_numbers = Packed::of_codes(&codes_of(column(Slot::LINE, None)), numbers);
        for lookup in self.lookups {
            let keys = lookup
                .key_slot
                .and_then(|slot| column(slot, None))
                .unwrap_or_else(|| vec![NONE; flags.len()]);
            look_up(lookup, &keys, &block.days[0], &mut codes, flags);
        }
        share_currencies(&block.order, &mut codes[CURRENCY]);
        late.arrange_by_key(|late| late.line);
        block.late_values = late;
        let pack =
            |(codes, at): (&Vec<u32>, Slot)| Packed::of_codes(codes, self.stage.texts_in(at).len());
        block.codes = codes.iter().zip(self.schema.dimension_slots()).map(pack).collect();
        let measures = self.schema.measures.iter();
        block.measures = measures
            .map(|it| measures::column(it, block, self.last_order, &self.sources))
            .collect();
        self.last_order = block.order.last().copied();
        self.sources.clear();
    }

    /// Each line's value from its best row that has one, if any line could have one. `fell_back`
    /// hears of any other row.
    fn column(&self, at: Slot, mut fell_back: impl FnMut(usize, Row)) -> Option<Vec<i64>> {
        let has_no_texts = self.stage.texts[at].as_ref().is_some_and(|texts| texts.len() <= 1);
        let is_given = |file: &StagedFile| file.kind != Kind::Lookup && file.has(at);
        if has_no_texts || !self.stage.files.iter().any(is_given) {
            return None;
        }
        let mut values = self.sources.of_best(|segment| Some(&segment.fields[at]));
        for line in self.sources.lacking(&values) {
            let mut others = self.sources.of_line(line).skip(1);
            if let Some((row, found)) = others.find_map(|row| Some((row, row.value(at)?))) {
                values[line] = found;
                fell_back(line, row);
            }
        }
        Some(values)
    }
}

fn look_up(
    lookup: &Lookup,
    keys: &[i64],
    ordered: &[Day],
    codes: &mut [Vec<u32>],
    flags: &mut [u16],
) {
    for (line, flags) in flags.iter_mut().enumerate() {
        let code = codes[lookup.code_slot.dimension_index()][line];
        let matches =
            lookup.matches(code, Some(keys[line]).filter(|&key| key != NONE), ordered[line]);
        *flags |=
            u16::from(code != 0 && matches.clone().next().is_none()) << Oddity::NotInLookup as u16;
        for &at in &lookup.slots {
            let own = &mut codes[at.dimension_index()][line];
            if *own == 0 {
                *own = matches.clone().find(|row| row.file.has(at)).map_or(0, |row| row.code(at));
            }
        }
    }
}

/// A line that names no currency is in its order's.
fn share_currencies(orders: &[u32], mut currencies: &mut [u32]) {
    if currencies.iter().all(|&code| code == 0) {
        return;
    }
    for order in orders.chunk_by(u32::eq) {
        let lines = currencies.split_off_mut(..order.len()).unwrap_or_default();
        let named = lines.iter().copied().find(|&code| code != 0).unwrap_or(0);
        lines.iter_mut().filter(|code| **code == 0).for_each(|code| *code = named);
    }
}
