use milepost_ingest::writer::{Batch, ColumnValues, TableHead, TableWriter, WriteError};
use milepost_model::{Day, Decimal, Stamp, csv_text::push_csv_text, report::lines::ValueKind};
use milepost_store::packed::NONE;

/// Without a byte order mark, Excel reads UTF-8 as the computer's legacy encoding.
const BOM: &[u8] = b"\xef\xbb\xbf";
const CACHED_DAYS: usize = 4096;

pub fn csv_writer(head: &TableHead) -> Result<Box<dyn TableWriter>, WriteError> {
    let mut pending = BOM.to_vec();
    for heading in &head.headings {
        push_csv_text(&mut pending, heading.name.as_bytes());
        pending.push(b',');
    }
    end_row(&mut pending);
    let kinds = head.headings.iter().map(|heading| heading.kind).collect();
    Ok(Box::new(CsvWriter { kinds, pending, speller: Speller { days: vec![None; CACHED_DAYS] } }))
}

struct CsvWriter {
    kinds: Vec<ValueKind>,
    pending: Vec<u8>,
    speller: Speller,
}

impl TableWriter for CsvWriter {
    fn write(&mut self, batch: &Batch) -> Result<Vec<u8>, WriteError> {
        let (mut out, rows) =
            (std::mem::take(&mut self.pending), batch.first().map_or(0, ColumnValues::count));
        out.reserve(rows * batch.len() * 10);
        for row in 0..rows {
            for (column, &kind) in batch.iter().zip(&self.kinds) {
                match column {
                    ColumnValues::Text(texts) => push_csv_text(&mut out, texts.bytes(row)),
                    ColumnValues::Numbers(numbers) => {
                        self.speller.push(&mut out, kind, numbers[row])
                    }
                }
                out.push(b',');
            }
            end_row(&mut out);
        }
        Ok(out)
    }

    fn finish(self: Box<Self>) -> Result<Vec<u8>, WriteError> {
        Ok(self.pending)
    }
}

fn end_row(out: &mut Vec<u8>) {
    out.pop();
    out.push(b'\n');
}

/// Spells numbers and dates as their `Display` does, without its cost for each of millions of cells.
struct Speller {
    /// The days spelled lately, each at the remainder of its number by [`CACHED_DAYS`].
    days: Vec<Option<(Day, [u8; 10])>>,
}

impl Speller {
    #[inline]
    fn push(&mut self, out: &mut Vec<u8>, kind: ValueKind, value: i64) {
        match kind {
            _ if value == NONE => {}
            ValueKind::Text | ValueKind::Integer => {
                out.extend_from_slice(itoa::Buffer::new().format(value).as_bytes())
            }
            ValueKind::Decimal => push_decimal(out, value),
            ValueKind::Date | ValueKind::DateTime => {
                let stamp = Stamp(value);
                out.extend_from_slice(&self.date(stamp.day()));
                if stamp.has_clock() {
                    let second = stamp.second_of_day();
                    let [[h, i], [m, n], [s, t]] =
                        [second / 3600, second / 60 % 60, second % 60].map(pair);
                    out.extend_from_slice(&[b' ', h, i, b':', m, n, b':', s, t]);
                }
            }
        }
    }

    #[inline]
    fn date(&mut self, day: Day) -> [u8; 10] {
        let spell = || day.to_string().as_bytes().try_into().unwrap_or([b'0'; 10]);
        match &mut self.days[day.0 as usize % CACHED_DAYS] {
            Some((cached, text)) if *cached == day => *text,
            slot => slot.insert((day, spell())).1,
        }
    }
}

fn pair(number: u32) -> [u8; 2] {
    [b'0' + (number / 10) as u8, b'0' + (number % 10) as u8]
}

#[inline]
fn push_decimal(out: &mut Vec<u8>, value: i64) {
    let (whole, fraction) = (
        value.unsigned_abs() / Decimal::SCALE as u64,
        (value.unsigned_abs() % Decimal::SCALE as u64) as u32,
    );
    out.extend((value < 0).then_some(b'-'));
    out.extend_from_slice(itoa::Buffer::new().format(whole).as_bytes());
    if fraction != 0 {
        let ([a, b], [c, d]) = (pair(fraction / 100), pair(fraction % 100));
        out.extend_from_slice(&[b'.', a, b, c, d]);
        while out.last() == Some(&b'0') {
            out.pop();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    proptest::proptest! {
        #[test]
        fn spells_as_display_does(number in -9_999_999..9_999_999_i64, millis in -2_000_000_000_000..7_000_000_000_000_i64) {
            let spelled = |kind, value| {
                let mut out = Vec::new();
                Speller { days: vec![None; CACHED_DAYS] }.push(&mut out, kind, value);
                String::from_utf8(out).unwrap()
            };
            let stamp = Stamp::from_wall_millis(millis, None);
            assert_eq!(spelled(ValueKind::Decimal, number), Decimal(number).to_string());
            assert_eq!(spelled(ValueKind::DateTime, stamp.0), stamp.to_string());
        }
    }
}
