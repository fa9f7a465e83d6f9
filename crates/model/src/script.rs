//! Why no Spark script can be written.

use crate::{Mapping, Role, query::Dimension};

#[derive(Debug, Clone, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum ScriptError {
    /// The event table's name, or the prefix, is not one that can be written safely.
    TableName {
        name: String,
    },
    /// One of the script's own tables would have the event table's name.
    Overwrite {
        table: String,
    },
    /// The settings describe something other than one table of events or of milestone dates.
    Layouts {
        mappings: Vec<Mapping>,
    },
    NoMapping,
    /// No column has these roles, which every event needs.
    NoColumns {
        roles: Vec<Role>,
    },
    /// A periodic load was asked for, and has nothing to use as its watermark.
    NoEntryDate,
    NoProcess,
    /// Every setting that stands in the way, so that all can be changed at once.
    Unsupported {
        settings: Vec<Unsupported>,
    },
}

/// A setting that the engine follows and the script can't.
#[derive(Debug, Clone, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Unsupported {
    /// The fiscal year's months are made of weeks.
    FiscalWeeks,
    Role {
        column: String,
        role: Role,
    },
    SurrogateKey {
        column: String,
    },
    /// The column holds only some of a value, such as a date's year.
    PartOfValue {
        column: String,
        role: Role,
    },
    /// The milestone's columns in the snapshot would have the names of others.
    MilestoneName {
        name: String,
    },
    CurrencyWithoutColumn {
        currency: String,
    },
    FilterWithoutColumn {
        dimension: Dimension,
    },
    LagsInWorkingDays,
    LagsInHours,
}
