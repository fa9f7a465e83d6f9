//! Counts the dates that are instants, and moves them to the reporting time zone.

use milepost_model::Stamp;
use milepost_store::packed::NONE;

use crate::{evidence::Instants, zone::OffsetAt};

#[derive(Default)]
pub struct Localizer {
    /// Without one, instants keep the wall time that the file gives them.
    pub zone: Option<OffsetAt>,
    pub seen: Instants,
}

impl Localizer {
    /// `values` are stamps or [`NONE`]. See [`crate::cell::Rows::has_local_zone`] for `is_local`.
    pub fn localize(&mut self, values: &mut [i64], is_local: bool) {
        // Most files have no instants. The bits of all stamps together have an offset if any has.
        if Stamp(values.iter().fold(0, |all, value| all | value)).offset().is_none() {
            return;
        }
        for value in values.iter_mut().filter(|value| **value != NONE) {
            let stamp = Stamp(*value);
            let Some(offset) = stamp.offset() else { continue };
            let (is_utc, second) = (offset == 0 && !is_local, stamp.second_of_day());
            let utc_seconds = is_utc.then_some((second, second));
            self.seen.add(Instants { count: 1, in_utc: is_utc.into(), utc_seconds });
            if let Some(offset_at) = &self.zone {
                *value = stamp.at_offset(offset_at(stamp.wall_seconds() - i64::from(offset))).0;
            }
        }
    }
}
