//! Copies a table without what a published site must not hold.

use std::sync::Arc;

use milepost_model::{Form, Role, inventory::RowTally};
use milepost_store::{
    dictionary::Dictionary,
    field::Field,
    file_rows::{CodedSegment, FileRows, holds_text},
    ordering,
    packed::{NONE, Packed},
    segment::{Problems, USED},
    texts::Texts,
};

#[derive(Clone, Copy, PartialEq)]
pub enum Fate {
    Kept,
    /// Its texts give way to numbers.
    Masked,
    Removed,
}

/// A number for each text of some columns. They match and sort as the texts do, and say no more.
pub struct Masks {
    texts: Dictionary,
    ranks: Vec<u32>,
}

impl Masks {
    pub fn new<'a>(columns: impl Iterator<Item = &'a Arc<Texts>>) -> Masks {
        let mut texts = Dictionary::default();
        columns.for_each(|column| _ = texts.codes(column));
        Masks { ranks: ordering::ranks(texts.texts()), texts }
    }

    fn of(&self, text: &[u8]) -> String {
        let rank = self.texts.find(text).map_or(0, |code| self.ranks[code as usize]);
        format!("#{rank:010}")
    }
}

/// `rows` lists, for each part, the rows that stay. Dictionaries keep only what those rows hold.
pub fn pruned(table: &FileRows, rows: &[Vec<u32>], fates: &[Fate], masks: &Masks) -> FileRows {
    let kept = || table.segments.iter().zip(rows).filter(|(_, rows)| !rows.is_empty());
    let mut parts: Vec<CodedSegment> = kept().map(|(part, rows)| frame(part, rows)).collect();
    let mut mapping = table.mapping.clone();
    let mut dictionaries = Vec::new();
    for (column, texts) in table.dictionaries.iter().enumerate() {
        let fate = fates.get(column).copied().unwrap_or(Fate::Kept);
        let mut recoder = Recoder {
            texts,
            masks: (fate == Fate::Masked).then_some(masks),
            codes: vec![0; texts.len()],
            kept: Dictionary::default(),
        };
        for (to, (part, rows)) in parts.iter_mut().zip(kept()) {
            let values = rows.iter().map(|&row| part.fields[column].get(row as usize));
            to.fields.push(match fate {
                Fate::Removed => Field::blank(),
                _ if holds_text(&table.mapping, column) => {
                    Field::collect(values.map(|code| recoder.recode(code)))
                }
                _ => Field::collect(values),
            });
        }
        dictionaries.push(Arc::new(recoder.kept.into_texts()));
        if fate == Fate::Removed {
            (mapping.columns[column].role, mapping.columns[column].form) =
                (Role::Ignore, Form::Value);
        }
    }
    let used = parts.iter().map(|part| part.rows as u64).sum();
    let rows = RowTally { read: used, used, ..RowTally::default() };
    FileRows { mapping, dictionaries, segments: parts, tally: rows, crowded: Vec::new() }
}

/// A part with no fields yet, whose rows keep their numbers.
fn frame(part: &CodedSegment, rows: &[u32]) -> CodedSegment {
    let gap = |(index, &row): (usize, &u32)| {
        (part.row_number(row as usize) - part.first_row) as i64 - index as i64
    };
    CodedSegment {
        rows: rows.len(),
        first_row: part.first_row,
        states: Arc::new(Packed::new(&[i64::from(USED)])),
        gaps: Packed::new(&rows.iter().enumerate().map(gap).collect::<Vec<_>>()),
        fields: Vec::new(),
        problems: Problems::default(),
    }
}

struct Recoder<'a> {
    texts: &'a Texts,
    masks: Option<&'a Masks>,
    /// By old code; 0 until it is seen.
    codes: Vec<u32>,
    kept: Dictionary,
}

impl Recoder<'_> {
    fn recode(&mut self, old: i64) -> i64 {
        if old == NONE || old == 0 {
            return NONE;
        }
        let code = &mut self.codes[old as usize];
        if *code == 0 {
            let text = self.texts.bytes(old as usize);
            *code = match self.masks {
                Some(masks) => self.kept.code(masks.of(text).as_bytes()),
                None => self.kept.code(text),
            };
        }
        (*code).into()
    }
}
