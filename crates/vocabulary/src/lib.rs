//! The words that column names, statuses and labels are made of, in each known language.

pub mod ideas;
pub mod name;
pub mod rows;
mod statuses;

pub use statuses::{USUAL_ORDER, is_quotation, status_meaning};

/// Whether a cell labels a row of totals.
pub fn is_totals_label(text: &str) -> bool {
    const LABELS: &str = "total,totals,grand total,subtotal,sub total,sum,overall total,total result,\
        overall result,summe,gesamt,gesamtsumme,gesamtergebnis,zwischensumme,total general,\
        sous total,totales,suma,total geral,soma,合计,总计,小计,汇总,总和,共计,合 计,总 计";
    let phrase = name::split_words(text).join(" ");
    LABELS.split(',').any(|label| label == phrase)
}

/// Whether a flag's text is a zero or a no.
pub fn is_no(text: &str) -> bool {
    text.bytes().all(|byte| matches!(byte, b'0' | b'.'))
        || "n no f nein falsch non não nao 否 无".split(' ').any(|no| no == text.to_lowercase())
}
