//! Charts on the page. A view describes a [`Figure`], `milepost_charts` lays its plot out, and
//! `card` puts that drawing on the page.

mod card;
mod figure;
mod ruler;
mod sparkline;
mod table;

pub use milepost_charts::{
    Bars, Chain, Columns, Curves, Heat, HeatRow, Map, MapMove, MapStep, Plot, Rows, Series, Slots,
    Style, Unit,
    marks::MarkId,
    text::width as text_width,
    tones::{ACCENT, GROUP_TONES, INK, NEUTRAL, milestone_tone},
};
use milepost_charts::{marks, text};

pub use self::{
    card::Card,
    figure::{Action, Figure, Mark},
    ruler::measure_in_browser,
    sparkline::sparkline,
    table::{Cell, Sorting, Table},
};
