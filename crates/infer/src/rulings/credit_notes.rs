//! Credit notes that only their numbers tell from invoices, as `AVOIR0012` beside `FA0340`.

use milepost_model::{
    Kind,
    plan::{Outcome, Ruling, Slot},
};
use milepost_stage::{Row, Stage, StagedFile};
use milepost_store::stretch::{STRETCH, stretch};
use milepost_vocabulary::rows::{RowType, TypeSpelling};

/// No word for a return is shorter.
const FEWEST_LETTERS: usize = 4;

pub fn rule(stage: &Stage) -> Vec<Ruling> {
    let is_flat = |file: &StagedFile| file.has_orders() && file.kind != Kind::Events;
    if !stage.files.iter().any(is_flat) {
        return Vec::new();
    }
    // Numbers come in runs with one prefix, which is looked up once.
    let mut last = ("", false);
    let mut is_credit = |number| {
        let prefix = prefix_of(number);
        if prefix.len() >= FEWEST_LETTERS && prefix != last.0 {
            last = (prefix, TypeSpelling::Words.read(prefix) == Some(RowType::Return));
        }
        prefix == last.0 && last.1
    };
    let numbers = stage.texts_in(Slot::ORDER);
    let mut credits = vec![false; numbers.len()];
    for (credits, start) in credits.chunks_mut(STRETCH).zip((0..).step_by(STRETCH)) {
        stretch(|| {
            for (credit, code) in credits.iter_mut().zip(start..) {
                // Most numbers have a digit or a sign too early, which shows without decoding them.
                let could_be =
                    numbers.bytes(code).first_chunk::<FEWEST_LETTERS>().is_some_and(|start| {
                        start.iter().all(|byte| byte.is_ascii_alphabetic() || !byte.is_ascii())
                    });
                *credit = could_be && is_credit(numbers.get(code));
            }
        });
    }
    // Where most are credits, the file is one of returns, and its signs say what they are.
    if !(1..credits.len() / 2).contains(&credits.iter().filter(|&&it| it).count()) {
        return Vec::new();
    }
    let ruling = |row: Row| Ruling { row: row.id(), slot: Slot::ORDER, outcome: Outcome::Return };
    let rows = stage.rows_where(is_flat).filter(|row| credits[row.code(Slot::ORDER) as usize]);
    rows.map(ruling).collect()
}

/// The letters before a number's first digit or sign. A random code has no such word.
fn prefix_of(number: &str) -> &str {
    let (letters, rest) =
        number.split_at(number.find(|c: char| !c.is_alphabetic()).unwrap_or_default());
    if rest.contains(char::is_alphabetic) { "" } else { letters }
}
