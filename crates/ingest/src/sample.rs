use serde::{Deserialize, Serialize};

/// How much of a file a probe looks at.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Depth {
    #[default]
    Full,
    /// Enough to see that it is laid out like another file. A workbook is always probed in full.
    Glance,
}

impl Depth {
    /// The most rows that the sample gets.
    pub fn rows(self) -> usize {
        match self {
            Depth::Full => crate::limits::SAMPLE_ROWS,
            Depth::Glance => 24,
        }
    }
}

/// The column names and first rows of a file, from which a mapping is proposed.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Sample {
    /// Distinct and not empty. Without a header they are `column 1`, `column 2` and so on.
    pub names: Vec<String>,
    pub has_header: bool,
    /// Rows above the data, the header included, as a spreadsheet would count them.
    pub rows_above: u64,
    /// Each as wide as `names`, trimmed, with nulls and error values empty. Typed cells are in plain spelling.
    pub rows: Vec<Vec<String>>,
    /// Columns that can't be used, by index, each with the name of its type.
    pub unusable: Vec<(usize, String)>,
}
