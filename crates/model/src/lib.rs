//! The words that every part of Milepost shares.

pub mod binary;
mod calendar;
mod day;
mod decimal;
mod error;
pub mod failure;
pub mod fragment;
mod ids;
pub mod inventory;
pub mod keeping;
pub mod left_out;
pub mod manifest;
mod mapping;
mod process;
pub mod plan;
pub mod protocol;
pub mod question;
pub mod query;
pub mod reading;
pub mod report;
pub mod selection;
mod settings;
pub mod sort;
mod stamp;
pub mod words;

pub use calendar::Calendar;
pub use day::{Day, Month};
pub use decimal::{Balance, Decimal, Overflow};
pub use error::ParseError;
pub use ids::{FileId, LoadId, TableId};
pub use mapping::{Need, Column, DateOrder, DecimalMark, Form, Kind, Mapping, Role, ValueType};
pub use process::{MAX_MILESTONES, Meaning, Milestone, Process};
pub use query::Query;
pub use settings::{Settings, SettingsError, Target, letters};
pub use stamp::Stamp;
