//! The staging area: the rows of every file in one shape, with the same slot for the same role and
//! the same code for the same text. Inference looks at it, and the build reads from it. It decides
//! nothing itself: the plan says how it is laid out.

mod complete;
mod conform;
pub mod first_rows;
mod key_space;
mod order_index;
mod row_orders;
mod rows;
mod source;
mod surrogates;
pub mod versions;

pub use self::{
    complete::complete,
    conform::conform,
    order_index::OrderIndex,
    rows::{PAGE_BITS, Row, RowId, RowProblem, Stage, StagedFile, StagedSegment},
    source::{Place, SourceFile},
};
