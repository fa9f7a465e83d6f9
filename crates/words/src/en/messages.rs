//! Questions and failures.

use milepost_model::inventory::Question;

/// Why it is asked.
pub fn question(question: &Question) -> String {
    question.cause()
}
