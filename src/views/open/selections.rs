//! The report and the selections of lines that the tab's cards share.

use milepost_model::{
    report::{
        View,
        open::{OpenOrders, STALE_AFTER_DAYS},
    },
    selection::{LineSet, Selection},
};

use crate::state::Shown;

/// The idle days of a long-stale line, both ends included.
pub const STALE: (u32, u32) = (STALE_AFTER_DAYS + 1, u32::MAX);

pub fn open(shown: &Shown) -> Option<&OpenOrders> {
    match &shown.report.view {
        View::OpenOrders(open) => Some(open),
        _ => None,
    }
}

pub fn open_lines(stage: Option<usize>, idle: Option<(u32, u32)>) -> Selection {
    LineSet::Open { stage, idle }.into()
}
