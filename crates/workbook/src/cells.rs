//! What a spreadsheet's cells mean.

use std::{borrow::Cow, rc::Rc};

use calamine::{Data, DataRef, ExcelDateTime};
use milepost_ingest::{
    cell::{self, Cell},
    dates,
};
use milepost_model::Stamp;

const DAYS_FROM_1900_TO_1904: f64 = 1_462.0;

/// What a cell holds.
#[derive(Clone)]
pub enum Value<'a> {
    Text(Cow<'a, str>),
    Typed(Cell<'static>),
}

#[derive(Default)]
pub struct Row<'a> {
    /// From 0.
    pub index: u32,
    /// Those that hold something.
    pub cells: Vec<SheetCell<'a>>,
}

#[derive(Clone)]
pub struct SheetCell<'a> {
    pub column: usize,
    pub value: Value<'a>,
    /// The currency in its number format.
    pub currency: Option<Rc<str>>,
    /// Whether it is merged with the cell above, which holds the value.
    pub is_inherited: bool,
}

/// A row in plain spelling, each text with its column, without its empty cells.
pub type Spelling = Vec<(usize, String)>;

impl Row<'_> {
    pub fn spelling(&self) -> Spelling {
        let spell =
            |value: &Value| Cell::Text(cell::trim(value.cell().to_text().as_bytes())).to_text();
        let cells = self.cells.iter().map(|cell| (cell.column, spell(&cell.value)));
        cells.filter(|(_, text)| !text.is_empty()).collect()
    }
}

impl<'a> Value<'a> {
    /// `padding` is how many digits the cell's format shows at least.
    #[inline]
    pub fn of(data: DataRef<'a>, padding: usize, is_1904: bool) -> Option<Value<'a>> {
        let text = match data {
            DataRef::Empty => return None,
            DataRef::Int(number) => return Some(whole(number, padding)),
            // From 16 digits on, a spreadsheet has rounded it, and as a float it is no key.
            DataRef::Float(number) if number.abs() < 1e15 && number as i64 as f64 == number => {
                return Some(whole(number as i64, padding));
            }
            DataRef::Float(number) => return Some(Value::Typed(Cell::Float(number))),
            DataRef::DateTime(time) => return Some(Value::Typed(serial(time, is_1904))),
            DataRef::DurationIso(text) => match iso_clock(&text) {
                Some(seconds) => return Some(Value::Typed(Cell::Clock(seconds))),
                None => text.into(),
            },
            DataRef::SharedString(text) => Cow::from(text),
            DataRef::String(text) | DataRef::DateTimeIso(text) => text.into(),
            DataRef::Bool(yes) => if yes { "TRUE" } else { "FALSE" }.into(),
            DataRef::Error(error) => error.to_string().into(),
        };
        (!text.is_empty()).then_some(Value::Text(text))
    }

    pub fn cell(&self) -> Cell<'_> {
        match self {
            Value::Text(text) => Cell::Text(text.as_bytes()),
            Value::Typed(cell) => *cell,
        }
    }
}

/// A code that is stored as 7 and shown as `007` is `007`, as it would be once saved as CSV.
fn whole(number: i64, padding: usize) -> Value<'static> {
    if padding > 1 {
        Value::Text(format!("{number:0padding$}").into())
    } else {
        Value::Typed(Cell::Integer(number))
    }
}

fn serial(time: ExcelDateTime, is_1904: bool) -> Cell<'static> {
    let days = time.as_f64();
    if (0.0..1.0).contains(&days) {
        return Cell::Clock(dates::from_serial(days).second_of_day());
    }
    if time.is_duration() {
        return Cell::Float(days);
    }
    let stamp = dates::from_serial(days + if is_1904 { DAYS_FROM_1900_TO_1904 } else { 0.0 });
    Cell::Time(if stamp.is_midnight() { Stamp::date(stamp.day()) } else { stamp })
}

/// An ods file writes a time of day as `PT13H20M00S`.
fn iso_clock(text: &str) -> Option<u32> {
    let clock = text.strip_prefix("PT")?.strip_suffix('S')?.replace(['H', 'M'], ":");
    dates::parse_clock(clock.as_bytes()).map(Stamp::second_of_day)
}

pub fn borrow(data: &Data) -> DataRef<'_> {
    match data {
        Data::Empty => DataRef::Empty,
        Data::Int(number) => DataRef::Int(*number),
        Data::Float(number) => DataRef::Float(*number),
        Data::String(text) | Data::DateTimeIso(text) => DataRef::SharedString(text),
        Data::Bool(yes) => DataRef::Bool(*yes),
        Data::DateTime(time) => DataRef::DateTime(*time),
        Data::DurationIso(text) => DataRef::DurationIso(text.clone()),
        Data::Error(error) => DataRef::Error(error.clone()),
    }
}
