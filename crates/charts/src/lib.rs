//! Charts, in layers: `scales` place values, `marks` are shapes and text, and `plots` arrange marks
//! into a drawing. A drawing is plain data, which the page and the pack each write as SVG.

mod axes;
pub mod marks;
mod outliers;
mod plots;
mod scales;
mod series;
pub mod sparkline;
pub mod text;
pub mod tones;

pub use self::{
    axes::{Slots, Unit},
    plots::{Bars, Chain, Columns, Curves, Heat, HeatRow, Map, MapMove, MapStep, Plot, Rows},
    series::{Series, Style},
};
