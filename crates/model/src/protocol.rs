//! What the page and the engine worker say to each other.
//!
//! A message is a JavaScript object `{ bytes, files?, blob? }`, where `bytes` is the postcard of an
//! [`Envelope`]. The worker first sends [`Response::Started`]. Each request then gets any number
//! of [`Response::Progress`] and one final response, all under the request's id.
//! Requests are answered in order, except [`Request::Cancel`], which acts at once. The causes and
//! the forecast give way to any later request, and then answer [`Response::Cancelled`].

use serde::{Deserialize, Serialize};

use crate::{
    FileId, Query, Settings,
    failure::{Failure, RequestError},
    inventory::Inventory,
    pack::PackRequest,
    query::Dimension,
    report::{
        Members, Report,
        causes::Causes,
        chase::{Chase, ChaseList},
        explanation::{Change, Explanation},
        forecast::{Forecast, RowsOf},
        lines::{LineId, LinesWindow, Timeline},
        quality::Topic,
    },
    rival_amounts::AmountReading,
};

/// The id of `Started`, and of the `Changed` that takes back a workspace whose stored lines were
/// shown and whose rows then couldn't be read.
pub const UNASKED: u32 = 0;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Envelope<T> {
    pub id: u32,
    pub body: T,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Request {
    /// Adds the message's `files`, whose paths within a dropped folder these are. `remembered`
    /// holds earlier choices, newest first, for files with the same columns. → `Changed`
    Load { paths: Vec<String>, remembered: Vec<Settings> },
    /// → `Changed`
    /// Each English name in the sample that is to be replaced, and its replacement.
    LoadSample(Vec<(String, String)>),
    /// Stops the running load, which then answers `Cancelled` and changes nothing. Has no answer.
    Cancel,
    /// Removing the last file also clears the settings. → `Changed`
    Remove(FileId),
    /// Replaces the settings, and reads again the files whose mapping changed. → `Changed`
    Apply(Settings),
    /// Builds the lines under other readings of the amount, and changes nothing. → `Amounts`
    Amounts { currency: Option<String> },
    /// The report for the query's tab, with up to `groups` groups. → `Report`
    Report { query: Query, groups: usize },
    /// → `Causes` or `Cancelled`
    Causes(Query),
    /// Splits a change by a dimension, or else by the most telling one. → `Explanation`
    Explain { query: Query, change: Change, by: Option<Dimension> },
    /// The values of a dimension that hold `search`, most lines first. → `Members`
    Members { query: Query, dimension: Dimension, search: String, limit: usize },
    /// A window of the lines that the query's `lines` selects, in its order. → `Lines`
    Lines { query: Query, start: usize, count: usize },
    /// The first `count` rows of the lines to chase. → `Chase`
    Chase { query: Query, chase: Chase, count: usize },
    /// The forecast, with the `count` rows that have the most at risk. → `Forecast` or `Cancelled`
    Forecast { query: Query, rows_of: RowsOf, count: usize },
    /// → `Timeline`
    Timeline { query: Query, line: LineId },
    /// → `Exported`, with the file as the message's `blob`
    Export { query: Query, export: Export, format: ExportFormat },
    /// The month's pack, as the settings in force choose it. → `Exported`
    Pack(Box<PackRequest>),
    /// The workspace, with this view. → `Packed`
    Save(Query),
    /// A zip of the message's `files`, named by their paths, and of a workspace with only the
    /// dimensions that are in `view` or `chosen`. → `Packed`
    Publish { view: Query, chosen: Vec<Dimension> },
    /// → `Packed`
    Script(Box<SparkScript>),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Response {
    Started,
    /// `done` runs from 0 to 1 over the whole request.
    Progress {
        label: String,
        done: f64,
    },
    Changed {
        inventory: Box<Inventory>,
        failures: Vec<Failure>,
    },
    Cancelled,
    /// The reading in force, and then its rivals, the likeliest first.
    Amounts(Vec<AmountReading>),
    Report(Box<Report>),
    Causes(Causes),
    Explanation(Box<Explanation>),
    Members(Members),
    Lines(LinesWindow),
    Chase(ChaseList),
    Forecast(Box<Forecast>),
    Timeline(Box<Timeline>),
    Exported {
        file_name: String,
    },
    /// The file is the message's `blob`. `masked` names the columns published as stand-ins.
    Packed {
        masked: Vec<String>,
    },
    /// The request failed and changed nothing.
    Failed(RequestError),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct SparkScript {
    pub settings: Settings,
    pub query: Query,
    pub table: String,
    pub prefix: String,
    pub is_periodic: bool,
}

impl SparkScript {
    /// What the names of a script's own tables start with, unless the user says otherwise.
    pub const DEFAULT_PREFIX: &str = "milepost_";
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Export {
    Snapshot,
    Balances,
    Lags,
    Problems,
    Scorecard,
    Causes,
    Paths,
    /// Where overlapping extracts disagree.
    Differences,
    /// Those of them that involve this file, or one that was added after it.
    DifferencesSince(FileId),
    /// What the grid shows: the snapshot under its selection, search and order.
    Lines,
    /// Every instance of one entry in the quality report.
    Finding(Topic),
    /// Every row of the lines to chase.
    Chase(Chase),
    Forecast,
}

impl Export {
    pub const MAIN: [Export; 4] =
        [Export::Snapshot, Export::Balances, Export::Lags, Export::Problems];

    /// Those that the Export menu offers.
    pub const OFFERED: [Export; 8] = [
        Export::Snapshot,
        Export::Balances,
        Export::Lags,
        Export::Paths,
        Export::Scorecard,
        Export::Causes,
        Export::Forecast,
        Export::Problems,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Export::Snapshot => "snapshot",
            Export::Balances => "balances",
            Export::Lags => "lags",
            Export::Paths => "paths",
            Export::Problems => "problems",
            Export::Scorecard => "scorecard",
            Export::Causes => "causes",
            Export::Differences | Export::DifferencesSince(_) => "differences",
            Export::Lines => "lines",
            Export::Finding(_) => "finding",
            Export::Chase(_) => "stuck-lines",
            Export::Forecast => "forecast",
        }
    }

    /// Rows that were set aside belong to no line, so no filter applies to them.
    pub fn follows_filters(self) -> bool {
        matches!(
            self,
            Export::Snapshot
                | Export::Balances
                | Export::Lags
                | Export::Paths
                | Export::Scorecard
                | Export::Causes
                | Export::Lines
                | Export::Chase(_)
                | Export::Forecast
        )
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum ExportFormat {
    #[default]
    Csv,
    Arrow,
    Parquet,
    Xlsx,
}

impl ExportFormat {
    pub const ALL: [ExportFormat; 4] =
        [ExportFormat::Csv, ExportFormat::Arrow, ExportFormat::Parquet, ExportFormat::Xlsx];

    pub fn extension(self) -> &'static str {
        match self {
            ExportFormat::Csv => "csv",
            ExportFormat::Arrow => "arrow",
            ExportFormat::Parquet => "parquet",
            ExportFormat::Xlsx => "xlsx",
        }
    }
}
