//! Probes many files at little more than the cost of a few.
//!
//! Three years of daily exports are a thousand files with one layout. A full sample of each would
//! take longer than reading them all, and more memory than their rows. So each gets a glance, and
//! only a few of each layout a full probe.

use std::collections::BTreeMap;

use futures::{StreamExt, stream};
use milepost_ingest::{
    ReadError,
    task::{Depth, FormatKind, Found, Probed},
};

use super::readers::{Handle, Readers};

/// Up to this many files all get a full probe.
const FEW_FILES: usize = 32;
/// How many files of each layout get one otherwise.
const EXAMPLES: usize = 4;

type Outcome = Result<Probed, ReadError>;

/// What each file is, in the same order.
pub async fn probe_all<R: Readers>(readers: &R, files: &[&Handle<R::File>]) -> Vec<Outcome> {
    let probe = async |indexes: &[usize], depth| -> Vec<Outcome> {
        let probes = stream::iter(indexes).map(|&at| files[at].probe(readers, None, depth));
        probes.buffered(readers.width() * 2).collect().await
    };
    let all: Vec<usize> = (0..files.len()).collect();
    if files.len() <= FEW_FILES {
        return probe(&all, Depth::Full).await;
    }

    let mut outcomes = probe(&all, Depth::Glance).await;
    // A glance can fail only because it cut a long row short.
    let mut again: Vec<usize> = all.into_iter().filter(|&at| outcomes[at].is_err()).collect();
    let layouts = by_layout(&mut outcomes);
    let examples: Vec<Vec<usize>> = layouts.iter().map(|members| spread(members)).collect();
    let mut probed = probe(&examples.concat(), Depth::Full).await.into_iter();
    for (members, examples) in layouts.iter().zip(&examples) {
        let mut in_full: Vec<Outcome> = probed.by_ref().take(examples.len()).collect();
        for &at in members.iter().filter(|at| !examples.contains(at)) {
            let is_known = table_in(&mut outcomes[at]).is_some_and(|glance| {
                in_full.iter_mut().filter_map(table_in).any(|example| conforms(glance, example))
            });
            again.extend((!is_known).then_some(at));
        }
        examples.iter().zip(in_full).for_each(|(&at, outcome)| outcomes[at] = outcome);
    }
    let in_full = probe(&again, Depth::Full).await;
    again.into_iter().zip(in_full).for_each(|(at, outcome)| outcomes[at] = outcome);
    outcomes
}

/// The table of a file that a glance sees only the start of.
fn table_in(outcome: &mut Outcome) -> Option<&mut Found> {
    let Ok(Probed::Tables { tables, .. }) = outcome else { return None };
    tables.first_mut().filter(|found| found.kind != FormatKind::Workbook)
}

/// The indexes of the files that have each list of columns.
fn by_layout(outcomes: &mut [Outcome]) -> Vec<Vec<usize>> {
    let mut layouts: BTreeMap<&[String], Vec<usize>> = BTreeMap::new();
    for (index, outcome) in outcomes.iter_mut().enumerate() {
        if let Some(found) = table_in(outcome) {
            layouts.entry(&found.layout.sample.names).or_default().push(index);
        }
    }
    layouts.into_values().collect()
}

/// The first, the last and some in between.
fn spread(members: &[usize]) -> Vec<usize> {
    let nth = |step: usize| members[step * (members.len() - 1) / (EXAMPLES - 1)];
    let mut examples: Vec<usize> = (0..EXAMPLES).map(nth).collect();
    examples.dedup();
    examples
}

/// Whether a glance found what the full probe of another file did, and so can be trusted.
fn conforms(glance: &mut Found, example: &Found) -> bool {
    let (own, other) = (&glance.layout.sample, &example.layout.sample);
    (&own.names, own.has_header, own.rows_above)
        == (&other.names, other.has_header, other.rows_above)
        && glance.layout.dialect.conform_to(&example.layout.dialect)
}
