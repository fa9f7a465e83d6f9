//! One column of the segment that is being built.

use milepost_model::report::quality::Cause;

use super::{
    buffer::ValueBuffer,
    convert::{self, EvidenceCollector},
    quick::{self, SingleByteCodes},
};
use crate::{
    cell::{Cell, Rows},
    plan::{Conversion, FINE_PLACES, Figure, ReadPlan},
};
use milepost_store::{
    dictionary::Dictionary,
    packed::{NONE, Packed},
    segment::SegmentColumn,
};

/// Enough rows to tell whether a column's texts recur within a segment.
const TRIAL_ROWS: usize = 8_192;

pub struct ColumnBuilder {
    conversion: Conversion,
    pub values: ValueBuffer,
    dictionary: Dictionary,
    coding: Coding,
    /// Whether the open segment's first rows have been looked at, to choose its coding.
    is_tried: bool,
    /// Whether a segment was listed, as those after it then are from their start.
    was_listed: bool,
}

/// How a column of text is held.
#[derive(Clone, Copy, PartialEq)]
enum Coding {
    /// Every text so far is a whole number in its one plain spelling, so none needs hashing.
    Numbers,
    Dictionary,
    /// Hardly any text recurs but in adjacent rows, so each is listed without a lookup.
    Listed,
}

/// A cell that couldn't be converted, by its row in the current run.
pub struct Fault {
    pub row: usize,
    pub column: usize,
    pub cause: Cause,
}

impl ColumnBuilder {
    pub fn new(conversion: Conversion) -> ColumnBuilder {
        ColumnBuilder {
            conversion,
            values: ValueBuffer::default(),
            dictionary: Dictionary::default(),
            coding: Coding::Numbers,
            is_tried: false,
            was_listed: false,
        }
    }

    pub fn holds_times(&self) -> bool {
        matches!(self.conversion, Conversion::Time { .. })
    }

    pub fn holds_money(&self) -> bool {
        matches!(self.conversion, Conversion::Number(figure) if figure.may_have_currency())
    }

    pub fn empty_value(&self) -> i64 {
        if self.coding == Coding::Numbers { NONE } else { 0 }
    }

    pub fn code_of(&self, text: &[u8]) -> Option<i64> {
        self.dictionary.find(text).map(i64::from)
    }

    /// Appends a column of a run. `sign` hears of each currency sign, with its row in the run.
    pub fn push(
        &mut self,
        rows: &impl Rows,
        column: usize,
        plan: &ReadPlan,
        faults: &mut Vec<Fault>,
        collector: &mut EvidenceCollector,
        mut sign: impl FnMut(usize, &str),
    ) {
        let start = self.values.len();
        if start >= TRIAL_ROWS && !std::mem::replace(&mut self.is_tried, true) {
            self.list_if_varied();
        }
        self.values.grow(rows.count());
        if self.push_quickly(rows, column, plan, collector) {
            return;
        }
        let empty = self.empty_value();
        self.values[start..].fill(empty);
        let cell_loop = CellLoop { values: &mut self.values[start..], faults, column };
        match self.conversion {
            Conversion::Text { is_key } => self.push_text(rows, column, is_key, faults),
            Conversion::Identity => cell_loop.fill(
                rows,
                #[inline(always)]
                |_, cell, head| convert::identity(cell, head),
            ),
            Conversion::Part(part) => cell_loop.fill(rows, |_, cell, _| convert::part(cell, part)),
            Conversion::Time { is_month } => cell_loop.fill(
                rows,
                #[inline(always)]
                |row, cell, _| {
                    collector.row = row;
                    convert::time(cell, is_month, plan.date_order, collector)
                },
            ),
            Conversion::Number(Figure::Incidental) => cell_loop
                .fill(rows, |_, cell, head| convert::incidental(cell, head, plan.decimal_mark)),
            Conversion::Number(figure) => cell_loop.fill(
                rows,
                #[inline(always)]
                |row, cell, head| {
                    collector.row = row;
                    convert::number(
                        cell,
                        head,
                        figure.places(),
                        plan.decimal_mark,
                        collector,
                        |found| {
                            if figure.may_have_currency() {
                                sign(row, found);
                            }
                        },
                    )
                },
            ),
        }
    }

    fn list_if_varied(&mut self) {
        let runs = || self.values.chunk_by(i64::eq).filter(|run| run[0] != 0).count();
        if self.coding == Coding::Dictionary
            && self.dictionary.texts().len() * 10 > runs().max(TRIAL_ROWS / 8) * 9
        {
            (self.coding, self.was_listed) = (Coding::Listed, true);
        }
    }

    /// Tries the fast path on the run's values, and returns whether it took them all.
    // A function that is passed by its name isn't inlined.
    #[allow(clippy::redundant_closure)]
    fn push_quickly(
        &mut self,
        rows: &impl Rows,
        column: usize,
        plan: &ReadPlan,
        collector: &mut EvidenceCollector,
    ) -> bool {
        let start = self.values.len() - rows.count();
        let (values, dictionary) = (&mut self.values[start..], &self.dictionary);
        if let Some(typed) = rows.typed(column) {
            return self.coding == Coding::Numbers && quick::typed(typed, self.conversion, values);
        }
        match (self.conversion, self.coding) {
            (Conversion::Identity, _) | (Conversion::Text { .. }, Coding::Numbers) => rows
                .fill_quickly(
                    column,
                    values,
                    #[inline(always)]
                    |cell, length| quick::whole(cell, length),
                ),
            (Conversion::Text { .. }, Coding::Dictionary)
                if let Some(codes) = SingleByteCodes::of(dictionary.texts()) =>
            {
                rows.fill_quickly(column, values, |cell, length| codes.code(cell, length))
            }
            (Conversion::Text { .. }, Coding::Dictionary) => {
                rows.fill_quickly(column, values, |cell, length| {
                    quick::known_text(cell, length, dictionary)
                })
            }
            (Conversion::Time { is_month: false }, _) => rows.fill_quickly(
                column,
                values,
                #[inline(always)]
                |cell, length| quick::time(cell, length),
            ),
            (Conversion::Number(figure), _) => {
                let (mark, mut proofs) = (convert::byte_of(plan.decimal_mark), 0_u32);
                let is_filled = rows.fill_quickly(column, values, |cell, length| {
                    let (value, marked) = quick::number(cell, length, mark)?;
                    proofs += u32::from(marked);
                    Some(value)
                });
                if is_filled && figure != Figure::Incidental {
                    collector.votes.prove_by(plan.decimal_mark, proofs.into());
                    if figure.places() == FINE_PLACES {
                        values
                            .iter_mut()
                            .filter(|value| **value != NONE)
                            .for_each(|value| *value *= 100);
                    }
                }
                is_filled
            }
            _ => false,
        }
    }

    pub fn close(&mut self) -> SegmentColumn {
        let column = match self.coding {
            Coding::Numbers => SegmentColumn::of_numbers(Packed::new(&self.values)),
            coding => {
                let (texts, are_distinct) =
                    (self.dictionary.take_texts(), coding != Coding::Listed);
                SegmentColumn {
                    values: Packed::of_codes(&self.values, texts.len()),
                    texts,
                    are_distinct,
                }
            }
        };
        self.values.clear();
        (self.coding, self.is_tried) = (Coding::Numbers, false);
        column
    }

    fn push_text(
        &mut self,
        rows: &impl Rows,
        column: usize,
        is_key: bool,
        faults: &mut Vec<Fault>,
    ) {
        let start = self.values.len() - rows.count();
        if self.coding == Coding::Numbers {
            let mut all_plain =
                rows.count() == 0 || rows.text(0, column).bytes().all(|byte| byte.is_ascii_digit());
            if all_plain {
                CellLoop { values: &mut self.values[start..], faults, column }.fill(
                    rows,
                    #[inline(always)]
                    |_, cell, head| {
                        let number = convert::plain_key(cell, head);
                        all_plain &= number.is_some();
                        Ok(number.unwrap_or(NONE))
                    },
                );
            }
            if all_plain {
                return;
            }
            self.spell_out(start);
        }
        if self.was_listed {
            self.coding = Coding::Listed;
        }
        let (cell_loop, dictionary) =
            (CellLoop { values: &mut self.values[start..], faults, column }, &mut self.dictionary);
        match self.coding {
            Coding::Listed => cell_loop.fill(
                rows,
                #[inline(always)]
                |_, cell, _| convert::listed_text(cell, is_key, dictionary),
            ),
            _ => cell_loop.fill(
                rows,
                #[inline(always)]
                |_, cell, head| convert::text(cell, head, is_key, dictionary),
            ),
        }
    }

    /// Turns the numbers before `end` into texts, and empties the rest.
    fn spell_out(&mut self, end: usize) {
        for value in &mut self.values[..end] {
            *value = if *value == NONE {
                0
            } else {
                self.dictionary.code(itoa::Buffer::new().format(*value).as_bytes()).into()
            };
        }
        self.values[end..].fill(0);
        self.coding = Coding::Dictionary;
    }
}

/// Converts one column of a run. It is compiled once for each conversion, so that each is inlined.
struct CellLoop<'a> {
    values: &'a mut [i64],
    faults: &'a mut Vec<Fault>,
    column: usize,
}

impl CellLoop<'_> {
    #[inline(never)]
    fn fill(
        self,
        rows: &impl Rows,
        mut convert: impl FnMut(usize, Cell<'_>, u64) -> Result<i64, Cause>,
    ) {
        let (CellLoop { values, faults, column }, mut row) = (self, 0);
        rows.each_cell_with_head(
            column,
            #[inline(always)]
            |cell, head| {
                match convert(row, cell, head) {
                    Ok(value) => values[row] = value,
                    Err(cause) => faults.push(Fault { row, column, cause }),
                }
                row += 1;
            },
        );
    }
}
