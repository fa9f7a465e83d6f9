//! The columns that could be a file's amount, to be offered where that is in doubt.

use milepost_ingest::{numbers, sample::Sample};
use milepost_model::{Decimal, Kind, Mapping, Role, question::ColumnTotal};
use milepost_vocabulary::ideas::*;

use super::{
    draft::Draft,
    field::Field,
    figures::{Figure, Figures},
    money_names::{Part, Rank, SUBJECT, SUM, amount_rank},
};

const MOST_OFFERED: usize = 6;

/// Each with its total over the sample, the largest first.
pub fn money_columns(sample: &Sample, mapping: &Mapping) -> Vec<ColumnTotal> {
    use Role::{Amount, Attribute, GrossAmount, Ignore, OrderTotal, UnitPrice};
    let draft = Draft::new(sample);
    let figures = Figures::of(&draft);
    let is_money = |figure: &&Figure| {
        let field = &draft.fields[figure.index];
        let has_sign = |text: &str| {
            numbers::parse(text.as_bytes()).is_some_and(|number| !number.currency.is_empty())
        };
        let is_positive = figure.nonzero().all(|value| value > 0.0);
        let has_cents = !figure.is_whole
            && figure.nonzero().all(|value| (value * 100.0 - (value * 100.0).round()).abs() < 1e-6)
            && figure.nonzero().any(|value| value > 10.0);
        let is_in_hundreds = figure.nonzero().all(|value| value % 100.0 == 0.0);
        let by_values = figure.varies() && is_positive && (has_cents || is_in_hundreds);
        let is_open = matches!(
            mapping.columns[field.column].role,
            Ignore | Attribute | Amount | GrossAmount | UnitPrice | OrderTotal
        );
        is_open
            && match figure.part {
                Part::Value => true,
                // In a log of events, a cost is that of the work.
                Part::Cost => figure.name.any(COST) && mapping.kind != Kind::Events,
                Part::Unnamed => {
                    let is_rate = figure.name.any(PERCENT | RATE) && !figure.name.only(RATE | UNIT);
                    !is_rate && (by_values || figure.name.any(SUM) || field.values.mostly(has_sign))
                }
                _ => false,
            }
    };
    // Money in a spelling that can't be read adds up to nothing, and the user should hear of it.
    let is_unreadable = |field: &&Field| {
        let is_named =
            amount_rank(&field.name) == Some(Rank::Plain) || field.name.is(PRICE, UNIT | SUBJECT);
        let has_digits = field.values.mostly(|text| text.contains(char::is_numeric));
        is_named && field.name.any(SUM | PRICE) && field.values.numbers < 0.5 && has_digits
    };
    let total = |field: &Field| {
        let sum: f64 = (0..sample.rows.len()).filter_map(|row| figures.cell(field, row)).sum();
        let cents = (sum * 100.0).round() as i64;
        let total = Decimal(cents.saturating_mul(Decimal::SCALE / 100));
        ColumnTotal { column: sample.names[field.column].clone(), total }
    };
    let fields = figures.all.iter().filter(is_money).map(|figure| &draft.fields[figure.index]);
    let mut totals: Vec<ColumnTotal> =
        fields.chain(draft.free().filter(is_unreadable)).map(total).collect();
    totals.sort_by(|a, b| b.total.cmp(&a.total).then_with(|| a.column.cmp(&b.column)));
    totals.truncate(MOST_OFFERED);
    totals
}
