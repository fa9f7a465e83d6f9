//! What a status does to a line, as one byte.

use crate::MAX_MILESTONES;

/// A milestone's index, or one of the constants below.
pub type Step = u8;

pub const CANCEL: Step = MAX_MILESTONES as Step;
pub const CLOSED: Step = CANCEL + 1;
pub const NO_STATUS: Step = CANCEL + 2;
pub const IGNORED: Step = CANCEL + 3;
pub const UNKNOWN: Step = CANCEL + 4;
/// Ignored, and as a current status it means that nothing has been sold.
pub const QUOTED: Step = CANCEL + 5;
/// An event that cancels, unless the line moves on afterwards, as it may after a failed payment.
pub const FAILED: Step = CANCEL + 6;
/// An event that is ignored, unless nothing else tells of its order: then it places the line.
pub const WAITING: Step = CANCEL + 7;
