use milepost_model::{DateOrder, DecimalMark, Mapping};
use serde::{Deserialize, Serialize};

/// How cells become values. Evidence against it means a second read under a new plan.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ReadPlan {
    pub mapping: Mapping,
    pub date_order: DateOrder,
    pub decimal_mark: DecimalMark,
    /// The values of the mapping's last columns, which aren't in the file but come from
    /// `key=value` folders. Every row gets them as text cells.
    pub constants: Vec<String>,
    /// An IANA name or an offset such as `+08:00`. Instants are converted to its wall time.
    pub time_zone: Option<String>,
}

impl ReadPlan {
    pub fn new(mapping: Mapping) -> ReadPlan {
        let date_order = mapping.date_order.unwrap_or(DateOrder::Dmy);
        let decimal_mark = mapping.decimal_mark.unwrap_or(DecimalMark::Point);
        ReadPlan { mapping, date_order, decimal_mark, constants: Vec::new(), time_zone: None }
    }

    /// How many of the mapping's columns are the file's own.
    pub fn file_width(&self) -> usize {
        self.mapping.columns.len().saturating_sub(self.constants.len())
    }
}
