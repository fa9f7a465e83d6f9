//! Decides how a set of files is to be read, from all of them together.
//!
//! Before rows are read, [`tables`] finds the files that share a layout, and [`reading`] gives each
//! table's columns their roles. Once they are read, [`infer`] makes the plan for the build, and
//! [`review`] judges what the build found when it held that plan against every row.

mod amount;
pub mod amount_doubt;
mod coverage;
mod extracts;
pub mod headers;
pub mod history;
mod implied_decimals;
mod joins;
mod measures;
pub mod paths;
mod plan;
mod pool;
mod prices;
mod process;
mod profile;
mod read_plan;
pub mod reading;
pub mod recognise;
mod relate;
pub mod rival_amounts;
mod rulings;
mod schema;
pub mod sheets;
mod slots;
mod table_plan;
pub mod tables;

pub use self::{
    amount::describe as amount_rule,
    plan::{Asked, Inference, Verdict, infer, review},
    pool::{FileSample, Stored},
    read_plan::read_plan,
    rulings::names_parent,
};
