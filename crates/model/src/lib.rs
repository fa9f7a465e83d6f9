//! The words that every part of Milepost shares.

pub mod binary;
mod calendar;
mod day;
mod decimal;
mod error;
pub mod fragment;
pub mod inventory;
pub mod keeping;
pub mod manifest;
mod mapping;
mod process;
pub mod protocol;
pub mod query;
pub mod report;
pub mod script;
pub mod selection;
mod settings;
pub mod sort;
mod stamp;
pub mod words;

pub use calendar::Calendar;
pub use day::{Day, Month};
pub use decimal::{Balance, Decimal, Overflow};
pub use error::ParseError;
pub use mapping::{Column, DateOrder, DecimalMark, Form, Kind, Mapping, Role, ValueType};
pub use process::{MAX_MILESTONES, Meaning, Milestone, Process};
pub use query::Query;
pub use settings::{Settings, SettingsError, Target};
pub use stamp::Stamp;
