//! Reads a file through tasks, as a host does.

use std::sync::Arc;

use futures::FutureExt;
use milepost_infer::read_plan;
use milepost_ingest::{
    ReadError,
    evidence::Evidence,
    format::Slice,
    plan::{Conversion, DatePart, ReadPlan},
    source::SharedSource,
    task::{self, EncodingChoice, Found, Member, Message, Probed, Task},
};
use milepost_model::{Column, Decimal, Form, Kind, Mapping, Role, Stamp, report::quality::Cause};
use milepost_store::{
    packed::NONE,
    segment::{Segment, USED},
};

pub fn perform(task: &Task, bytes: &[u8]) -> Vec<Message> {
    let (source, mut messages): (SharedSource, _) = (Arc::new(bytes.to_vec()), Vec::new());
    task::perform(task, &source, |_| None, &mut |it| messages.push(it)).now_or_never().unwrap();
    messages
}

/// `None` if the minimal reader hands the task on.
pub fn perform_minimal(task: &Task, bytes: &[u8]) -> Option<Vec<Message>> {
    let (source, mut messages): (SharedSource, _) = (Arc::new(bytes.to_vec()), Vec::new());
    let is_done = task::perform_minimal(task, &source, &mut |it| messages.push(it)).now_or_never();
    is_done.unwrap().then_some(messages)
}

pub fn probe(
    bytes: &[u8],
    member: Option<Member>,
    encoding: EncodingChoice,
) -> Result<Probed, ReadError> {
    match perform(&Task::Probe { member, encoding, depth: Default::default() }, bytes).remove(0) {
        Message::Probed(probed) => Ok(probed),
        Message::Failed(error) => Err(error),
        other => panic!("{other:?}"),
    }
}

pub fn table_in(bytes: &[u8], encoding: EncodingChoice) -> Found {
    match probe(bytes, None, encoding) {
        Ok(Probed::Tables { mut tables, .. }) => tables.remove(0),
        other => panic!("{other:?}"),
    }
}

/// A column's name gives its role.
pub fn plan(kind: Kind, names: &str) -> ReadPlan {
    let column = |name: &str| {
        let (role, form) = match name {
            "order" => (Role::Order, Form::Value),
            "product" => (Role::Product, Form::Value),
            "status" => (Role::Status, Form::Value),
            "currency" => (Role::Currency, Form::Value),
            "amount" => (Role::Amount, Form::Value),
            "id" => (Role::EventId, Form::Value),
            "date" => (Role::Date, Form::Value),
            "year" => (Role::Date, Form::Year),
            "month" => (Role::Date, Form::Month),
            "day" => (Role::Date, Form::Day),
            "time" => (Role::Date, Form::Time),
            "comment" => (Role::Ignore, Form::Value),
            _ => (Role::Attribute, Form::Value),
        };
        Column { name: name.into(), role, form }
    };
    read_plan(&Mapping::new(kind, names.split(',').map(column).collect()))
}

#[derive(Debug, Default)]
pub struct Table {
    /// The rows that are used.
    pub rows: Vec<Vec<String>>,
    /// Each with its row's number in the file.
    pub problems: Vec<(u64, Cause, String)>,
    pub evidence: Evidence,
    pub passes: usize,
}

impl Table {
    /// Under the roles that its header names.
    pub fn of(bytes: impl AsRef<[u8]>) -> Table {
        let found = table_in(bytes.as_ref(), EncodingChoice::default());
        let plan = plan(Kind::OrderLines, &found.layout.sample.names.join(","));
        Table::read(bytes.as_ref(), found, &plan)
    }

    pub fn under(plan: &ReadPlan, text: &str) -> Table {
        Table::read(text.as_bytes(), table_in(text.as_bytes(), EncodingChoice::default()), plan)
    }

    pub fn read(bytes: &[u8], mut found: Found, plan: &ReadPlan) -> Table {
        'passes: for passes in 1..=5 {
            let mut table = Table { passes, ..Table::default() };
            let (mut above, mut true_start) = (found.layout.sample.rows_above, 0);
            for slice in found.layout.slices.clone() {
                let slice = Slice { start: slice.start.max(true_start), ..slice };
                if slice.start >= slice.end {
                    continue;
                }
                let task = Task::Read {
                    member: None,
                    found: Box::new(found.clone()),
                    plan: Box::new(plan.clone()),
                    slice,
                };
                for message in perform(&task, bytes) {
                    match message {
                        Message::Segment { segment, .. } => table.add(&segment, plan, above),
                        Message::Read { rows, evidence, overran } => {
                            table.evidence.add(evidence, above - found.layout.sample.rows_above);
                            (above, true_start) = (above + rows, overran.unwrap_or(0));
                        }
                        Message::ReadAgain(dialect) => {
                            found.layout.dialect = dialect;
                            continue 'passes;
                        }
                        other => panic!("{other:?}"),
                    }
                }
            }
            return table;
        }
        panic!("the dialect never settles");
    }

    fn add(&mut self, segment: &Segment, plan: &ReadPlan, above: u64) {
        for row in (0..segment.rows).filter(|&row| segment.states.get(row) == i64::from(USED)) {
            let cells = segment.columns.iter().zip(&plan.columns).map(|(stored, column)| {
                match (stored.values.get(row), column.conversion) {
                    (_, None) | (NONE, _) => String::new(),
                    (value, Some(Conversion::Number(_))) => Decimal(value).to_string(),
                    (value, Some(Conversion::Time { .. } | Conversion::Part(DatePart::Year))) => {
                        Stamp(value).to_string()
                    }
                    (value, _) if stored.texts.is_empty() => value.to_string(),
                    (code, _) => stored.texts.get(code as usize).to_owned(),
                }
            });
            self.rows.push(cells.collect());
        }
        for (problem, value) in segment.problems.entries.iter().zip(segment.problems.values.iter())
        {
            self.problems.push((
                above + u64::from(problem.position) + 1,
                problem.cause,
                value.into(),
            ));
        }
    }

    pub fn column(&self, index: usize) -> Vec<&str> {
        self.rows.iter().map(|cells| &*cells[index]).collect()
    }
}
