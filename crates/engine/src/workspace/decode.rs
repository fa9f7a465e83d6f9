//! Reads records back. Whatever the engine takes for granted of a table is checked here, and
//! `None` means that it doesn't hold.

use std::{ops::RangeInclusive, sync::Arc};

use milepost_model::{Day, Form, Kind, Mapping, Role, Stamp, ValueType};
use milepost_store::{
    field::Field,
    file_rows::{CodedSegment, holds_text},
    packed::{Frame, NONE, Packed},
    segment::{Problem, Problems, SET_ASIDE},
    texts::{Texts, words_of},
};

use super::encode::{CAUSES, WHOLE_ROW};

/// Far more than any reader puts in a segment.
const MOST_ROWS: usize = 1 << 24;
/// 1900 to 2199.
const STAMPS: RangeInclusive<i64> = Stamp::date(Day(-25_567)).0..=Stamp::date(Day(84_006)).0 - 1;

/// What is left of a chunk.
pub struct Records<'a>(pub &'a [u8]);

impl<'a> Records<'a> {
    fn fixed<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.0.split_off(..N)?.try_into().ok()
    }

    fn count(&mut self) -> Option<usize> {
        Some(u32::from_le_bytes(self.fixed()?) as usize)
    }

    fn list(&mut self, width: usize) -> Option<&'a [u8]> {
        let length = self.count()?.checked_mul(width)?;
        self.0.split_off(..length)
    }

    fn words(&mut self) -> Option<Vec<u32>> {
        self.list(4).map(words_of)
    }

    fn integers(&mut self, rows: usize) -> Option<Packed> {
        let (base, empty) = (i64::from_le_bytes(self.fixed()?), u64::from_le_bytes(self.fixed()?));
        let [shift, bits] = self.fixed()?;
        Packed::from_raw(Frame { base, empty, shift, bits }, self.list(1)?, rows)
    }

    fn texts(&mut self) -> Option<Texts> {
        let ends = self.words()?;
        Texts::from_raw(self.list(1)?.to_vec(), ends)
    }

    pub fn dictionary(&mut self) -> Option<Texts> {
        self.texts().filter(|texts| !texts.is_empty() && texts.bytes(0).is_empty())
    }

    pub fn segment(
        &mut self,
        mapping: &Mapping,
        dictionaries: &[Arc<Texts>],
    ) -> Option<CodedSegment> {
        let rows = self.count().filter(|&rows| rows <= MOST_ROWS)?;
        let first_row = Some(u64::from_le_bytes(self.fixed()?)).filter(|&row| row < 1 << 48)?;
        let mut dense = |range: RangeInclusive<i64>| {
            self.integers(rows).filter(|packed| packed.lies_within(rows, &range, false))
        };
        let (states, gaps) = (dense(0..=SET_ASIDE.into())?, dense(-(1 << 32)..=1 << 48)?);
        let field = |(column, texts): (usize, &Arc<Texts>)| {
            let (values, codes) = (self.integers(rows)?, self.words()?);
            is_sound(mapping, column, texts, (&values, &codes), rows)
                .then(|| Field::new(values, codes))
        };
        let fields = dictionaries.iter().enumerate().map(field).collect::<Option<_>>()?;
        let problems = self.problems(mapping.columns.len())?;
        let part =
            CodedSegment { rows, first_row, states: Arc::new(states), gaps, fields, problems };
        has_its_months(mapping, &part).then_some(part)
    }

    fn problems(&mut self, width: usize) -> Option<Problems> {
        let values = self.texts()?;
        let problem = |_| {
            let position = u32::from_le_bytes(self.fixed()?);
            let column = Some(u16::from_le_bytes(self.fixed()?)).filter(|&at| at != WHOLE_ROW);
            let [cause, cost_row] = self.fixed()?;
            let cause = *CAUSES.get(usize::from(cause))?;
            let problem = Problem { position, column, cause, cost_row: cost_row != 0 };
            column.is_none_or(|column| usize::from(column) < width).then_some(problem)
        };
        Some(Problems { entries: (0..values.len()).map(problem).collect::<Option<_>>()?, values })
    }
}

fn is_sound(
    mapping: &Mapping,
    column: usize,
    texts: &Texts,
    (values, codes): (&Packed, &[u32]),
    rows: usize,
) -> bool {
    if holds_text(mapping, column) {
        let known = if codes.is_empty() { texts.len() } else { codes.len() };
        return codes.first().is_none_or(|&first| first == 0)
            && codes.iter().all(|&code| (code as usize) < texts.len())
            && values.lies_within(rows, &(0..=known as i64 - 1), true);
    }
    let role = &mapping.columns[column].role;
    let is_stamp = role.value_type() == ValueType::Time && mapping.anchor(role) == Some(column);
    codes.is_empty() && (!is_stamp || values.lies_within(rows, &STAMPS, true))
}

fn has_its_months(mapping: &Mapping, part: &CodedSegment) -> bool {
    let month = mapping.position(&Role::Month, Form::Key).or(mapping.anchor(&Role::Month));
    mapping.kind != Kind::MonthlySales
        || month.is_some_and(|at| part.used_rows().all(|row| part.fields[at].get(row) != NONE))
}
