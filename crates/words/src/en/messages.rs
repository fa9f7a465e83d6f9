//! Questions, failures, and what is left out.

use milepost_model::{
    MAX_MILESTONES, ParseError, SettingsError,
    failure::{Failure, LakeFormat, RequestError},
    left_out::{LeftOut, Unused},
    question::{
        Ambiguity, AmountDoubt, AmountFault, CellAt, FilesFault, OutOfReach, ProcessDoubt, Question,
    },
};

use super::{
    grammar::{count, counted, list},
    reading, reports, script, terms,
};

const OVERFLOW: &str = "a total is above 922 trillion, the most that Milepost can add exactly";

/// Why it is asked.
pub fn question(question: &Question) -> String {
    match question {
        Question::DateOrder(ambiguity) => {
            ambiguous(ambiguity, "whether the day or the month is first")
        }
        Question::DecimalMark(ambiguity) => {
            ambiguous(ambiguity, "whether a point or a comma marks decimals")
        }
        Question::Encoding { cell: CellAt { name, row, column, value, .. }, guessed } => format!(
            "{name}: its encoding was guessed to be {guessed}, and so column {column} can't be read, as in \"{value}\" (row {row})."
        ),
        Question::TimeZone { name, minutes_east, .. } => format!(
            "{name}: its times are in UTC, and all are midnight at UTC+{:02}:{:02}, so their day depends on the time zone.",
            minutes_east / 60,
            minutes_east % 60
        ),
        Question::Columns { name, amount: Some(doubt), .. } => amount(name, doubt),
        Question::Columns { name, missing, .. } => {
            let missing: Vec<String> = missing.iter().copied().map(terms::need).collect();
            format!("{name}: no column was recognised as {}.", list(&missing))
        }
        Question::Process(doubt) => process(doubt),
        Question::Files(fault) => files(fault),
    }
}

fn ambiguous(Ambiguity { cell, mixed }: &Ambiguity, what: &str) -> String {
    let CellAt { name, row, column, value, .. } = cell;
    let why = if *mixed { "its rows disagree on" } else { "no row settles" };
    format!("{name}: {why} {what}, as in \"{value}\" (row {row}, column {column}).")
}

fn amount(name: &str, doubt: &AmountDoubt) -> String {
    let AmountDoubt { fault, candidates, out_of_reach, added_to, largest } = doubt;
    let other = added_to.as_deref().unwrap_or_default();
    let cause = match *fault {
        AmountFault::NoSales => "no column was recognised as the amount or the price".into(),
        AmountFault::FarFromTotals { far, orders } => format!(
            "the amount is in doubt, as in {} of {} the total is over twice or under half what the lines come to",
            count(far),
            counted(orders, "order")
        ),
        AmountFault::TotalsFollowPrices => {
            "the amount is in doubt, as the orders' totals agree with the lines' prices instead"
                .into()
        }
        AmountFault::OneLineOutweighs => {
            let cell = largest.iter().map(|CellAt { row, column, value, .. }| format!(" ({value} in row {row}, column {column})"));
            format!("the amount is in doubt, as one line is worth over ten times all the others together{}", String::from_iter(cell))
        }
        AmountFault::LargelyNegative => "the amount is in doubt, as negative rows undo most of the others, and may be spending or payouts rather than returns".into(),
        AmountFault::MostlyEmpty => "the amount is in doubt, as its column is empty on most rows".into(),
        AmountFault::MostlyUndated => return format!("{name}: most of its sales have no order date, and so would be in no month. Another column may be the date."),
        AmountFault::AddedToOthers => return format!("{name} and {other} have different columns and different orders from the same days. Their sales may be the same ones twice, or not both be sales. Keep the roles to add them up, or remove one of the files."),
        AmountFault::RepeatedOnRows => "the amount is in doubt, as the rows of one sale all have the same, which may be that of the whole sale".into(),
        AmountFault::Unproven => {
            "the amount is in doubt, as neither the columns' names nor their sums say which it is".into()
        }
        AmountFault::UnrelatedToPrices => {
            "the amount is in doubt, as it has nothing to do with price × quantity".into()
        }
    };
    match (out_of_reach, candidates.len()) {
        (Some(OutOfReach::Prices { file }), _) => format!(
            "{name}: no line has an amount. {file} has prices, but no line could be matched to them by a product's key."
        ),
        (Some(OutOfReach::Nested { column }), _) => format!(
            "{name}: no line has an amount. The column {column} has prices inside its cells, where Milepost can't read them. Export a row for each line."
        ),
        (None, 0) => format!("{name}: {cause}."),
        (None, 1) => format!("{name}: {cause}. Its only column of money is {}.", candidates[0]),
        _ => format!("{name}: {cause}. Its columns of money are {}.", list(candidates)),
    }
}

fn process(doubt: &ProcessDoubt) -> String {
    match doubt {
        ProcessDoubt::UnknownStatuses { listed, more } => {
            let named = listed
                .iter()
                .map(|(status, rows)| format!("\"{status}\" ({})", counted(*rows, "row")));
            let all: Vec<String> =
                named.chain((*more > 0).then(|| format!("{more} more"))).collect();
            format!("Milepost doesn't know what these statuses mean: {}.", list(&all))
        }
        ProcessDoubt::NoFirstMilestone { earliest } => format!(
            "No status or date column says when an order was placed. The earliest known milestone is \"{earliest}\"."
        ),
        ProcessDoubt::NotUsuallyFirst { milestone } => {
            format!("\"{milestone}\" isn't usually the first thing to happen to a line.")
        }
    }
}

fn files(fault: &FilesFault) -> String {
    match fault {
        FilesFault::NoUsableRow { first: CellAt { name, row, column, value, .. }, cause } => {
            let place = if column.is_empty() {
                format!("Row {row}")
            } else {
                format!("Row {row}, column {column}")
            };
            format!(
                "{name}: none of its rows can be used. {place}, \"{value}\": {}.",
                terms::cause(*cause)
            )
        }
        FilesFault::UnexplainedDateKeys { name, column } => {
            format!(
                "{name}: column {column} holds keys, not dates. Add the date table that explains them."
            )
        }
        FilesFault::LinesWithoutDates => {
            "These lines have no dates. Add the file with their orders' dates or status history."
                .into()
        }
        FilesFault::Dataset(error) => reports::dataset_error(*error),
    }
}

/// What failed: one or more files, or the settings.
pub fn failure_subject(failure: &Failure) -> String {
    match failure {
        Failure::Unreadable { name, .. }
        | Failure::LakeTable { name, .. }
        | Failure::NotRereadable { name } => name.clone(),
        Failure::Overflow { names, .. } => names.join(", "),
        Failure::Settings(_) => "Settings".into(),
    }
}

/// Why, to follow the subject.
pub fn failure_cause(failure: &Failure) -> String {
    let export =
        "its folder also holds rows that were replaced; export the table as Parquet or CSV";
    match failure {
        Failure::Unreadable { error, .. } => reading::error(error),
        Failure::LakeTable { format: LakeFormat::Delta, .. } => format!(
            "it is a Delta table with an incomplete log, missing files, deletion vectors or column mapping, and {export}"
        ),
        Failure::LakeTable { format: LakeFormat::Iceberg, .. } => {
            format!("it is an Iceberg table, and {export}")
        }
        Failure::LakeTable { format: LakeFormat::Hudi, .. } => {
            format!("it is a Hudi table, and {export}")
        }
        Failure::NotRereadable { .. } => {
            "it came from a workspace, which holds its columns only as they were read; \
            add the file itself, then make the change"
                .into()
        }
        Failure::Overflow { largest: None, .. } => OVERFLOW.into(),
        Failure::Overflow { largest: Some(CellAt { name, row, column, value, .. }), .. } => {
            format!(
                "{OVERFLOW}; the largest number is {value}, in row {row}, column {column} of {name}"
            )
        }
        Failure::Settings(error) => settings_error(error),
    }
}

pub fn settings_error(error: &SettingsError) -> String {
    match error {
        SettingsError::Malformed { detail } => format!("not a Milepost settings file: {detail}"),
        SettingsError::Newer { found, newest } => {
            format!(
                "these settings are of format {found}, from a newer Milepost; this one reads up to {newest}"
            )
        }
        SettingsError::TooManyMilestones => {
            format!("a process has at most {MAX_MILESTONES} milestones")
        }
        SettingsError::MilestoneName(name) => {
            format!("each milestone needs a name of its own, and \"{name}\" is empty or taken")
        }
        SettingsError::YearStart => "year_start must be a month from 1 to 12".into(),
    }
}

pub fn parse_error(error: ParseError) -> &'static str {
    match error {
        ParseError::NotADay => "expected a date such as 2016-08-31, from 1900 to 2199",
        ParseError::NotAMonth => "expected a month such as 2016-08",
        ParseError::NotANumber => "expected a number such as 1250.50",
    }
}

pub fn request_error(error: &RequestError) -> String {
    match error {
        RequestError::Query(error) => reports::query_error(error),
        RequestError::Write(error) => reading::write_error(error),
        RequestError::Script(error) => script::error(error),
        RequestError::Overflow => OVERFLOW.into(),
        RequestError::FiguresWouldChange => {
            "its figures depend on something that would be left out; correct any rows that were set \
             aside, or include more columns"
                .into()
        }
        RequestError::NoRoom => {
            "the browser has no room for the file; wait a minute after other exports, \
            leave a private window, or use the command line"
                .into()
        }
        RequestError::NoWorker => "the writer didn't start; check the connection".into(),
        RequestError::WriterStopped { detail } => {
            let detail = detail.as_deref().unwrap_or("no answer");
            format!(
                "the file couldn't be written ({detail}); CSV and the command line need less memory"
            )
        }
        RequestError::Other { detail } => detail.clone(),
    }
}

pub fn left_out(left_out: &LeftOut) -> String {
    match left_out {
        LeftOut::Sheet { workbook, sheet } if sheet.is_hidden => {
            format!("{workbook}: the hidden sheet {} isn't read.", sheet.name)
        }
        LeftOut::Sheet { workbook, sheet } => {
            format!("{workbook}: the sheet {} isn't read.", sheet.name)
        }
        LeftOut::List { name } => {
            format!("{name}: this file isn't used, as it adds nothing to the orders.")
        }
        LeftOut::Mappings => {
            "The settings' columns fit none of these files, which were recognised afresh."
                .to_owned()
        }
        LeftOut::Columns { name, columns, why } => {
            let (subject, names) =
                (if columns.len() == 1 { "column" } else { "columns" }, list(columns));
            match why {
                Unused::Ignored => format!("{name}: no figure uses the {subject} {names}."),
                Unused::Type(type_name) => format!(
                    "{name}: the type of the {subject} {names}, {type_name}, can't be used."
                ),
                Unused::Crowded(most) => {
                    format!(
                        "{name}: with more than {} distinct values, nothing is grouped by the {subject} {names}.",
                        count(*most)
                    )
                }
            }
        }
        LeftOut::Milestone { key, is_over_limit: true } => {
            format!("The milestone {key} isn't in the process, which has at most {MAX_MILESTONES}.")
        }
        LeftOut::Milestone { key, .. } => format!("The milestone {key} isn't in the process."),
    }
}

/// Beside a column's name.
pub fn unused_column(why: &Unused) -> String {
    match why {
        Unused::Ignored => "ignored".into(),
        Unused::Type(type_name) => format!("skipped: its type, {type_name}, can't be used"),
        Unused::Crowded(most) => {
            format!("skipped: it has more than {} distinct values", count(*most))
        }
    }
}
