//! The snapshot's columns, for the export and the grid alike.

use std::sync::Arc;

use milepost_ingest::writer::{Batch, Values};
use milepost_model::{
    Day, Stamp,
    report::{
        UNKNOWN,
        lines::{Heading, LineId, ValueKind},
        quality::Oddity,
    },
    sort,
};
use milepost_store::{packed::NONE, texts::Texts};

use super::{BATCH_ROWS, Body};
use crate::{
    block::{ATTRIBUTES, CURRENCY, CUSTOMER, PRODUCT},
    dataset::Dataset,
    derive::{CANCEL, slot},
    line::Line,
};

const GATHERED_ROWS: usize = 8 * BATCH_ROWS;

pub struct Column {
    pub heading: Heading,
    /// What the values are codes of, in a text column.
    pub texts: Option<Arc<Texts>>,
    shows_unknown: bool,
    pub value: Box<dyn Fn(Line) -> i64>,
}

impl Column {
    fn new(name: &str, kind: ValueKind, value: impl Fn(Line) -> Option<i64> + 'static) -> Column {
        let (heading, value) = (
            Heading { name: name.into(), kind },
            Box::new(move |line: Line| value(line).unwrap_or(NONE)),
        );
        Column { heading, texts: None, shows_unknown: false, value }
    }

    fn coded(name: &str, texts: &Arc<Texts>, code: impl Fn(Line) -> u32 + 'static) -> Column {
        Column {
            texts: Some(texts.clone()),
            ..Column::new(name, ValueKind::Text, move |line| Some(code(line).into()))
        }
    }

    /// `words` start with the empty text, as every dictionary does.
    fn worded<T: AsRef<str>>(
        name: &str,
        words: impl IntoIterator<Item = T>,
        code: impl Fn(Line) -> u32 + 'static,
    ) -> Column {
        let mut texts = Texts::default();
        words.into_iter().for_each(|word| texts.push(word.as_ref().as_bytes()));
        Column::coded(name, &Arc::new(texts), code)
    }

    fn dimension(data: &Dataset, name: &str, dimension: usize, shows_unknown: bool) -> Column {
        Column {
            shows_unknown,
            ..Column::coded(name, data.texts(dimension), move |line| line.code(dimension))
        }
    }

    #[inline]
    pub fn text<'t>(&self, texts: &'t Texts, code: i64) -> &'t str {
        if code == 0 && self.shows_unknown { UNKNOWN } else { texts.get(code as usize) }
    }
}

fn time_kind(data: &Dataset, step: usize) -> ValueKind {
    if data.totals.timed_steps & 1 << step == 0 { ValueKind::Date } else { ValueKind::DateTime }
}

fn keys(data: &Dataset) -> [Column; 2] {
    [
        Column::coded("order_number", &data.catalog.orders, |line| line.order()),
        Column::dimension(data, "product_code", PRODUCT, true),
    ]
}

fn date_of(data: &Dataset, milestone: usize) -> Column {
    let name = format!("{}_date", data.milestones[milestone].name);
    Column::new(&name, time_kind(data, milestone), move |line| {
        line.reached(milestone).map(|_| line.stamp(milestone).0)
    })
}

fn amount() -> Column {
    Column::new("order_amount", ValueKind::Decimal, |line| line.amount())
}

/// Enough to recognise a line by.
pub fn essentials(data: &Dataset) -> Vec<Column> {
    keys(data)
        .into_iter()
        .chain((0..data.milestones.len()).map(|milestone| date_of(data, milestone)))
        .chain([amount()])
        .collect()
}

pub fn columns(data: &Dataset) -> Vec<Column> {
    let mut columns: Vec<Column> = keys(data).into();
    if data.catalog.any_file_has(slot::LINE) {
        columns.push(Column::coded("line_number", &data.catalog.line_numbers, |line| {
            line.block.line_numbers.get(line.index) as u32
        }));
    }
    columns.extend([Column::dimension(data, "customer_number", CUSTOMER, false), amount()]);
    if data.texts(CURRENCY).len() > 1 {
        columns.push(Column::dimension(data, "currency", CURRENCY, false));
    }
    for (at, milestone) in data.milestones.iter().enumerate() {
        let quantity = move |line: Line| match at {
            0 => line.quantity().filter(|_| line.reached(0).is_some() || line.amount().is_some()),
            _ => line.moved(at),
        };
        columns.extend([
            date_of(data, at),
            Column::new(&format!("{}_quantity", milestone.name), ValueKind::Decimal, quantity),
        ]);
    }
    let cancel_stamp = data.milestones.len();
    columns.extend([
        Column::new("cancel_date", time_kind(data, CANCEL.into()), move |line| {
            line.cancelled().map(|_| line.stamp(cancel_stamp).0)
        }),
        Column::new("request_delivery_date", ValueKind::Date, |line| {
            line.requested().map(|day| Stamp::date(day).0)
        }),
    ]);
    if data.catalog.any_file_has(slot::REFUND) {
        columns.push(Column::new("refund_amount", ValueKind::Decimal, |line| {
            line.refund().map(|refund| refund.amount)
        }));
    }
    let fixed = columns.len();
    for (at, attribute) in data.catalog.attributes.iter().enumerate() {
        columns.push(Column::dimension(
            data,
            &attribute.name,
            ATTRIBUTES + at,
            attribute.subject.is_some(),
        ));
    }
    let attributes = fixed..columns.len();
    columns.extend(progress(data));
    // An attribute keeps its own name, unless one of Milepost's columns has it.
    for at in attributes {
        while columns
            .iter()
            .enumerate()
            .any(|(other, column)| other != at && column.heading.name == columns[at].heading.name)
        {
            columns[at].heading.name += "_attribute";
        }
    }
    columns
}

/// How far each line has got.
fn progress(data: &Dataset) -> Vec<Column> {
    let state =
        |line: Line| if line.cancelled().is_some() { 1 } else { 2 + u32::from(line.is_open()) };
    let stages =
        std::iter::once("").chain(data.milestones.iter().map(|milestone| milestone.name.as_str()));
    let flags = (0..1 << Oddity::ALL.len()).map(|bits| {
        Oddity::ALL
            .iter()
            .filter(|&&oddity| bits & 1 << oddity as u16 != 0)
            .map(|oddity| oddity.words())
            .collect::<Vec<_>>()
            .join(" / ")
    });
    let has_amounts = data.amount_rule.is_some();
    let mut columns = vec![
        Column::worded("state", ["", "cancelled", "completed", "open"], state),
        Column::worded("stage", stages, |line| line.stage() as u32 + 1),
        Column::new("idle_days", ValueKind::Integer, |line| {
            line.is_open().then(|| line.idle_days())?.map(i64::from)
        }),
        Column::worded("flags", flags, move |line| line.oddities(has_amounts).into()),
    ];
    for (at, milestone) in data.milestones.iter().enumerate() {
        if data
            .blocks
            .iter()
            .flat_map(|block| &block.later)
            .any(|later| at > 0 && usize::from(later.milestone) == at)
        {
            let last = move |line: Line| line.last_stamp(at).map(|stamp| stamp.0);
            columns.push(Column::new(
                &format!("{}_last_date", milestone.name),
                time_kind(data, at),
                last,
            ));
        }
    }
    columns
}

pub(super) fn body(data: &Dataset, ids: Vec<LineId>, as_of: Day) -> Body<'_> {
    let (columns, count) = (columns(data), ids.len());
    let headings = columns.iter().map(|column| column.heading.clone()).collect();
    let batches_from = move |start: usize| {
        batches(data, &columns, &ids[start..count.min(start + GATHERED_ROWS)], as_of)
    };
    (headings, Some(count), Box::new((0..count).step_by(GATHERED_ROWS).flat_map(batches_from)))
}

/// Reads the lines in the order they are stored in, which in a shuffled file is far quicker.
fn batches(data: &Dataset, columns: &[Column], ids: &[LineId], as_of: Day) -> Vec<Batch> {
    let mut places: Vec<(LineId, u32)> = ids.iter().copied().zip(0..).collect();
    sort::by_key(&mut places, |pair| pair.0);
    let (mut batches, mut values) =
        (vec![Batch::new(); ids.len().div_ceil(BATCH_ROWS)], vec![0; ids.len()]);
    for column in columns {
        places
            .iter()
            .for_each(|&(id, place)| values[place as usize] = (column.value)(data.line(id, as_of)));
        for (batch, values) in batches.iter_mut().zip(values.chunks(BATCH_ROWS)) {
            batch.push(column.texts.as_ref().map_or_else(
                || Values::Numbers(values.to_vec()),
                |texts| {
                    let mut spelled = Texts::default();
                    for &code in values {
                        spelled.push(if code == 0 {
                            column.text(texts, 0).as_bytes()
                        } else {
                            texts.bytes(code as usize)
                        });
                    }
                    Values::Text(spelled)
                },
            ));
        }
    }
    batches
}
