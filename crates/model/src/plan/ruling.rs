//! What was decided about single rows, from columns beside the status.

use super::slot::Slot;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Ruling {
    /// The staged row's id.
    pub row: u32,
    /// The column of text that says so.
    pub slot: Slot,
    pub outcome: Outcome,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    /// A fee, a payout, a tip or a quotation. It is set aside, as the next three are.
    NoSale,
    /// An order with no lines and no value.
    NoLines,
    /// A part of a bundle whose own row holds the value.
    PartOfLine,
    /// The start of an activity whose end is the event.
    ActivityBegun,
    /// A return or a credit note, whose figures count against sales whatever their sign.
    Return,
    Marked(Mark),
}

/// What a row says of its line besides its status. Of two, the later here prevails.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mark {
    Shipped,
    /// It isn't waiting.
    Finished,
    /// All its amount was given back.
    Returned,
    Cancelled,
    /// The refund is a row of its own, so a status of "refunded" takes nothing more back.
    RefundedApart,
}

impl Mark {
    /// The mark that [`Slot::MARK`] holds as this number.
    pub fn numbered(number: i64) -> Option<Mark> {
        use Mark::*;
        let all = [Shipped, Finished, Returned, Cancelled, RefundedApart];
        all.into_iter().find(|&mark| mark as i64 == number)
    }
}

impl Outcome {
    pub fn sets_aside(self) -> bool {
        matches!(
            self,
            Outcome::NoSale | Outcome::NoLines | Outcome::PartOfLine | Outcome::ActivityBegun
        )
    }
}
