//! The settings and the view that a published workspace may hold.

use std::collections::BTreeMap;

use milepost_model::{
    Meaning, Milestone, MilestoneKey, Process, Query, Role, Settings, Target,
    period::PeriodQuery,
    plan::{Slot, step},
    query::{BalanceQuery, Booking, Dimension, Filter, LagQuery, Tab},
    report::lines::{COUNTED_AMOUNT, COUNTED_QUANTITY, is_lag_column},
    scorecard::{ScoreColumn, ScorecardQuery},
    selection::{LineSet, LinesQuery, Passage, Selection},
};
use milepost_store::dictionary::Dictionary;

use super::{milestones, stand_ins::StandIns};
use crate::{build::Lineage, dataset::Dataset, export, workspace::saved_file::Saved};

/// `files` are the published ones.
pub fn settings(
    original: &Settings,
    lineage: &Lineage,
    stand_ins: &StandIns,
    files: &[Saved],
) -> Settings {
    let own = &lineage.plan().milestones;
    let milestones = milestones::all(own);
    let is_milestone = |key: &MilestoneKey| milestones.iter().any(|it| it.key == *key);
    let dated = files.iter().flat_map(|it| it.rows.mapping.milestones()).map(MilestoneKey::from);
    let (chosen, key_at) =
        (&lineage.plan().process, |at: usize| milestones.get(at).map(|it| it.key.clone()));
    // The words that the process was recognised by are gone, so it is spelt out.
    let process = Process {
        milestones: milestones.clone(),
        statuses: statuses(lineage, &milestones, stand_ins, files),
        left_out: dated.filter(|key| !is_milestone(key)).collect(),
        shipped: chosen.shipped_among(own).and_then(key_at),
        // The first milestone stands for none, so that no renamed payment is taken for a delivery.
        delivered: key_at(chosen.delivered_among(own).unwrap_or(0)),
    };
    let target = |Target { from, to, unit, limit }: &Target| {
        let (from, to) = (milestones::key(own, from)?, milestones::key(own, to)?);
        Some(Target { from, to, unit: *unit, limit: *limit })
    };
    let has_instants = files.iter().any(|it| it.file.instants > 0);
    Settings {
        mappings: Vec::new(),
        process: (!milestones.is_empty()).then_some(process),
        calendar: original.calendar.clone(),
        targets: original.targets.iter().filter_map(target).collect(),
        date_order: None,
        decimal_mark: None,
        encoding: None,
        encodings: BTreeMap::new(),
        time_zone: original.time_zone.clone().filter(|_| has_instants),
        // Its title is free text, and its groupings may name columns that are left out.
        pack: None,
    }
}

/// What the stand-in of each status in `files` does to a line.
fn statuses(
    lineage: &Lineage,
    milestones: &[Milestone],
    stand_ins: &StandIns,
    files: &[Saved],
) -> BTreeMap<String, Meaning> {
    let (plan, mut published) = (lineage.plan(), Dictionary::default());
    for Saved { rows, .. } in files {
        let columns = rows.mapping.columns.iter().zip(&rows.dictionaries);
        columns.filter(|it| it.0.role == Role::Status).for_each(|it| _ = published.codes(it.1));
    }
    let mut meanings = BTreeMap::new();
    for (text, &step) in lineage.stage().texts_in(Slot::STATUS).iter().zip(&plan.steps) {
        let meaning = match step {
            step::NO_STATUS | step::UNKNOWN => continue,
            step::CANCEL | step::FAILED => Meaning::Cancel,
            step::CLOSED => Meaning::Closed,
            milestone => (milestones.get(usize::from(milestone)))
                .map_or(Meaning::Ignore, |it| Meaning::Milestone(it.key.clone())),
        };
        let stand_in = if text.is_empty() { String::new() } else { stand_ins.status(text) };
        if text.is_empty() || published.find(stand_in.as_bytes()).is_some() {
            meanings.insert(stand_in, meaning);
        }
    }
    meanings
}

/// The view without its searches, and without any name that the `published` data doesn't hold.
pub fn view(original: &Query, own_milestones: &[Milestone], published: &Dataset) -> Query {
    let Query {
        tab,
        as_of,
        currency,
        filters,
        dates,
        group,
        year_start,
        weeks,
        period,
        scorecard,
        lag,
        balance,
        lines,
    } = original;
    let members = |dimension: &Dimension, keys: &[String]| -> Vec<String> {
        let Some(at) = published.dimension_index(dimension) else { return Vec::new() };
        let known = Dictionary::with_codes_of(published.texts(at));
        let is_known =
            |key: &&String| known.find(key.as_bytes()).is_some() || *key == published.key(at, 0);
        keys.iter().filter(is_known).cloned().collect()
    };
    let milestone = |key: Option<&MilestoneKey>| milestones::key(own_milestones, key?);
    let filter = |Filter { dimension, values }: &Filter| {
        let values = Some(members(dimension, values)).filter(|values| !values.is_empty())?;
        Some(Filter { dimension: dimension.clone(), values: values.into() })
    };
    let is_currency = |name: &String| {
        published.currencies.iter().any(|(_, it)| it.currency.eq_ignore_ascii_case(name))
    };
    let is_column = |name: &String| {
        [COUNTED_AMOUNT, COUNTED_QUANTITY].contains(&name.as_str())
            || is_lag_column(name)
            || export::snapshot_columns(published).iter().any(|column| column.heading.name == *name)
    };
    let Selection { set, member, except, ordered } = &lines.selection;
    let is_published = |passage: &Passage| {
        let names = published.traced().map(|traced| &traced.names);
        let has = |status: &str| names.is_some_and(|names| names.code_of(status).is_some());
        match passage {
            Passage::Took(path) => {
                !members(&Dimension::Path, std::slice::from_ref(path)).is_empty()
            }
            Passage::Had(status) | Passage::WaitsAt(status) => has(status),
            Passage::Moved(from, to) => has(from) && has(to),
            Passage::Repeated | Passage::Held | Passage::StillHeld => names.is_some(),
        }
    };
    Query {
        // Settings are saved from the Data tab, which is not what a visitor comes for.
        tab: if *tab == Tab::Data { Tab::default() } else { *tab },
        as_of: *as_of,
        currency: currency.clone().filter(is_currency),
        filters: filters.iter().filter_map(filter).collect(),
        dates: *dates,
        group: published.dimension_index(group).map(|_| group.clone()).unwrap_or_default(),
        year_start: *year_start,
        weeks: *weeks,
        period: PeriodQuery {
            kind: period.kind,
            month: period.month,
            days: period.days,
            against: period.against,
        },
        scorecard: ScorecardQuery {
            finance: scorecard.finance,
            sort: scorecard.sort.clone().filter(|column| match column {
                ScoreColumn::Measure(name) => published.catalog.measures.contains(name),
                _ => true,
            }),
            ascending: scorecard.ascending,
            least_lines: scorecard.least_lines,
            grace_days: scorecard.grace_days,
        },
        lag: LagQuery {
            from: milestone(lag.from.as_ref()),
            to: milestone(lag.to.as_ref()),
            unit: lag.unit,
            sort: lag.sort,
            ascending: lag.ascending,
            compare: members(group, &lag.compare),
        },
        balance: BalanceQuery {
            measure: balance.measure,
            period: balance.period,
            never_reset: balance.never_reset,
            booking: match &balance.booking {
                Booking::Order => Booking::Order,
                Booking::Earliest => Booking::Earliest,
                Booking::Milestone(key) => {
                    milestone(Some(key)).map(Booking::Milestone).unwrap_or_default()
                }
            },
            search: String::new(),
            stacked: balance.stacked,
            last_year: balance.last_year,
        },
        lines: LinesQuery {
            selection: Selection {
                set: match set {
                    LineSet::Passage(passage) if !is_published(passage) => LineSet::All,
                    set => set.clone(),
                },
                member: members(group, member.as_slice()).pop(),
                except: members(group, except),
                ordered: *ordered,
            },
            search: String::new(),
            sort: lines.sort.clone().filter(is_column),
            descending: lines.descending,
        },
    }
}
