//! The month's pack, for the page and the tool alike.
//!
//! `compose` puts the engine's figures into a `Document`, which knows nothing of file formats.
//! `html` and `workbook` each write any document, and know nothing of orders.

mod cell;
mod compose;
mod document;
mod font;
mod html;
mod palette;
mod table;
mod workbook;

use milepost_model::{
    pack::{PackFigures, PackFormat, Reader},
    reading::WriteError,
};
use milepost_words::{Language, locale::Locale};

/// The file, in the language of the request's reader or else in the one in force.
/// The same figures always give the same bytes.
pub fn write(figures: &PackFigures) -> Result<Vec<u8>, WriteError> {
    figures.request.reader.iter().for_each(speak_like);
    let document = compose::document(figures);
    match figures.request.format {
        PackFormat::Html => Ok(html::write(&document).into_bytes()),
        PackFormat::Xlsx => workbook::write(&document).map_err(WriteError::library),
    }
}

fn speak_like(reader: &Reader) {
    let Reader { ref language, group_mark, decimal_mark, group_size, date_order } = *reader;
    Language::of_locale(language).unwrap_or_default().make_current();
    Locale { group_mark, decimal_mark, group_size, date_order }.make_current();
}
