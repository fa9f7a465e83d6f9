//! Writes a cell as the number or the date that it is, formatted to read as it does in print.

use milepost_model::Day;
use rust_xlsxwriter::{Format, FormatAlign, FormatBorder, Worksheet, XlsxError};

use crate::{
    cell::{Cell, Change, Scale},
    palette,
};

/// The most UTF-16 units that a cell holds.
const CELL_UNITS: usize = 32_767;
/// Excel's number for 1 January 1970.
const EPOCH: i32 = 25_569;
/// Before 1 March 1900, spreadsheets disagree about which day a number is.
const FIRST_SAFE_DAY: i32 = 61;

pub fn title() -> Format {
    Format::new().set_bold().set_font_size(14).set_font_color(palette::INK)
}

pub fn muted() -> Format {
    Format::new().set_font_color(palette::MUTED)
}

pub fn wrapped(format: Format) -> Format {
    format.set_text_wrap().set_align(FormatAlign::Top)
}

pub fn heading(is_text: bool) -> Format {
    let format =
        Format::new().set_bold().set_font_color(0xffffff).set_background_color(palette::INK);
    format.set_text_wrap().set_align(if is_text { FormatAlign::Left } else { FormatAlign::Right })
}

pub fn body(is_text: bool, is_total: bool) -> Format {
    let format = match is_text {
        true => wrapped(Format::new()).set_align(FormatAlign::Left),
        false => Format::new().set_align(FormatAlign::Top),
    };
    match is_total {
        true => format.set_bold().set_border_top(FormatBorder::Thin),
        false => format.set_border_top(FormatBorder::Thin).set_border_top_color(palette::LINE),
    }
}

/// As much as a cell holds.
pub fn fitted(text: &str) -> String {
    let mut units = 0;
    let fits = |letter: &char| {
        units += letter.len_utf16();
        units < CELL_UNITS
    };
    let kept: String = text.chars().take_while(fits).collect();
    if kept.len() < text.len() { kept + "…" } else { kept }
}

pub fn write(
    sheet: &mut Worksheet,
    (row, column): (u32, u16),
    cell: &Cell,
    format: Format,
) -> Result<(), XlsxError> {
    let serial = |day: Day| Some(day.0 + EPOCH).filter(|&it| it >= FIRST_SAFE_DAY).map(f64::from);
    let number = match *cell {
        Cell::Empty => return sheet.write_blank(row, column, &format).map(drop),
        Cell::Day(day) => serial(day),
        Cell::Month(month) => serial(month.first_day()),
        _ => cell.number(),
    };
    let format = match cell.is_good() {
        Some(is_good) => format.set_font_color(if is_good { palette::GOOD } else { palette::BAD }),
        None => format,
    };
    match number {
        Some(number) => {
            sheet.write_number_with_format(row, column, number, &format.set_num_format(code(cell)))
        }
        // A string is never read as a formula, whatever it begins with.
        None => sheet.write_string_with_format(row, column, fitted(&cell.shown()), &format),
    }
    .map(drop)
}

fn code(cell: &Cell) -> String {
    let fixed = |places: u32| match places as usize {
        0 => "#,##0".to_owned(),
        places => format!("#,##0.{}", "0".repeat(places)),
    };
    let signed = |code: &str| format!("+{code};-{code};{code}");
    match *cell {
        Cell::Empty | Cell::Text(_) => "@".to_owned(),
        Cell::Day(_) => "yyyy-mm-dd".to_owned(),
        Cell::Month(_) => "yyyy-mm".to_owned(),
        Cell::Count(_) => fixed(0),
        Cell::Fixed(_, places) => fixed(places),
        Cell::Exact(number) => {
            fixed((0..4).find(|places| number.0 % 10_i64.pow(4 - places) == 0).unwrap_or(4))
        }
        Cell::Share(..) => "0.0%".to_owned(),
        Cell::Chance(_) => "0%".to_owned(),
        Cell::AtLeast(_) => "\"≥ \"#,##0".to_owned(),
        Cell::Change(Change { scale, .. }) => signed(&match scale {
            Scale::Percent => "0.0%".to_owned(),
            Scale::Points => format!("0.0\" {}\"", milepost_words::pack::POINTS),
            Scale::Difference(places) => fixed(places),
        }),
    }
}
