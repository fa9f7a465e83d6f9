//! An export that is cut into pieces may have its header only in the first.

use milepost_ingest::sample::Sample;

use crate::recognise::Values;

#[derive(PartialEq)]
enum Content {
    Dates,
    Numbers,
    Text,
}

/// `None` for a column that is empty.
fn contents(sample: &Sample) -> Vec<Option<Content>> {
    let content = |column| match Values::of(&sample.rows, column) {
        values if values.is_empty() => None,
        values if values.are_spelled_dates() => Some(Content::Dates),
        values if values.numbers >= 0.5 => Some(Content::Numbers),
        _ => Some(Content::Text),
    };
    (0..sample.names.len()).map(content).collect()
}

/// For a sample with no header, the names of one that has dates, numbers and text in the same places.
pub fn borrowed<'a>(
    sample: &Sample,
    others: impl Iterator<Item = &'a Sample>,
) -> Option<&'a [String]> {
    let mut headed = others.filter(|it| it.has_header && it.names.len() == sample.names.len());
    let own = (!sample.has_header).then(|| contents(sample))?;
    // Lists of ids and names all look alike.
    let is_telling = own.len() >= 4 && own.contains(&Some(Content::Dates));
    let is_alike = |other: &&Sample| {
        own.iter()
            .zip(contents(other))
            .all(|(own, other)| own.is_none() || other.is_none() || *own == other)
    };
    headed.find(|it| is_telling && is_alike(it)).map(|it| &it.names[..])
}
