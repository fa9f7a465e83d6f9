//! Columns that mark a line as cancelled, with a yes or with a reason.

use milepost_model::Role;

use super::draft::Draft;
use milepost_ingest::cell;
use milepost_vocabulary::ideas::*;

/// What a flag's name may hold besides the word for cancelling.
const FLAG_WORDS: &str = "is was flag flg ind indicator yn for 是否 是 否 已";
const REASON_WORDS: &str = "reason grund motif motivo 原因";
/// SAP's reason for rejection, as a field and as a label.
const REJECTIONS: [&str; 3] = ["abgru", "rejection", "absagegrund"];

pub fn assign(draft: &mut Draft) {
    if draft.has(&Role::CancelDate) {
        return;
    }
    // Beside a status, a reason only explains it.
    let takes_reasons = !draft.has(&Role::Status);
    draft.pick(Role::CancelFlag, |field| {
        let rest = field.name.words_without(CANCEL | ORDER | LINE | CODE);
        let words = || rest.split([' ', '_']).filter(|word| !word.is_empty());
        let is_in = |list: &str, word: &str| list.split(' ').any(|known| known == word);
        let is_reason = |word: &str| is_in(REASON_WORDS, word) || REJECTIONS.contains(&word);
        let says_cancelled =
            field.name.any(CANCEL) || words().any(|word| REJECTIONS.contains(&word));
        let says_no_more = words().all(|word| is_in(FLAG_WORDS, word) || is_reason(word));
        let fits = match words().any(is_reason) {
            true => takes_reasons && field.values.cells.iter().any(|text| !is_raised(text)),
            false => field.values.cells.iter().all(|text| !is_raised(text) || is_yes(text)),
        };
        (says_cancelled && says_no_more && fits).then_some(0)
    });
}

fn is_yes(text: &str) -> bool {
    "1 -1 1.0 x y yes t true j ja wahr oui si sí sim 是"
        .split(' ')
        .any(|yes| yes == text.to_lowercase())
}

fn is_raised(text: &str) -> bool {
    !milepost_vocabulary::is_no(text) && !cell::is_blank_value(text.as_bytes())
}
