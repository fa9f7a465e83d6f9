//! Explain: the dimension that says the most about a change, and its values' contributions.

use std::cmp::Reverse;

use milepost_model::{
    Arrange, Query,
    query::Dimension,
    report::{
        QueryError,
        explanation::{Change, Explanation, Part},
    },
};

use super::{
    attribution::{Attribution, MOST_MEMBERS, Periods},
    viewer::Viewer,
};
use crate::{
    aggregate::{Scope, entries},
    block::PRODUCT,
    causes::sample::Sample,
    hindsight::{Labels, Progress, Verdict},
};

/// The lines that show whether a dimension only restates the outcome.
const SAMPLED_LINES: usize = 20_000;

impl Viewer<'_> {
    /// Splits a change by a dimension, or else by the most telling one.
    pub fn explain(
        self,
        query: &Query,
        change: &Change,
        by: Option<&Dimension>,
    ) -> Result<Explanation, QueryError> {
        let scope = self.scope(query)?;
        let entries = entries::of_change(&scope, change);
        let attribution = Attribution::new(self.data, entries, change.figure.is_sum());
        let dimensions = offered(&scope, &attribution);
        let by = by.filter(|it| dimensions.contains(it)).or(dimensions.first());
        let by = by.cloned().unwrap_or_default();
        if by.is_hindsight() {
            // Stored lines come without their statuses.
            self.data.lineage()?;
        }
        let dimension = self.data.dimension_index(&by).unwrap_or(PRODUCT);
        let groups = attribution.by_code(dimension);
        let mut parts = parts(&attribution, &groups);
        parts.arrange_by_key(|(code, part)| {
            (Reverse(part.contribution().0.unsigned_abs()), self.data.key_bytes(dimension, *code))
        });
        absorb_rounding(&attribution, &mut parts);

        let together = |parts: &[(u32, Part)]| {
            let mut periods = Periods::default();
            parts.iter().for_each(|(code, _)| periods.add(groups[*code as usize]));
            parts
                .iter()
                .fold(attribution.figures(periods), |sum, (_, part)| sum.with_effects_of(part))
        };
        // A row for one other would only hide its name.
        let listed = if parts.len() > MOST_MEMBERS + 1 { MOST_MEMBERS } else { parts.len() };
        let total = attribution.figures(attribution.all).with_effects_of(&together(&parts));
        let rest = &parts[listed..];
        let other = (!rest.is_empty()).then(|| (rest.len() as u64, together(rest)));
        let direction = if total.contribution().0 < 0 { 1 } else { -1 };
        parts.truncate(listed);
        parts.arrange_by_key(|(_, part)| part.contribution().0.saturating_mul(direction));
        let member = |(code, part): (u32, Part)| (self.data.member(dimension, code), part);
        let members = parts.into_iter().map(member).collect();
        Ok(Explanation { by, dimensions, members, other, total })
    }
}

/// Columns that restate a lag are left out. Those that tell how far a line has got come after the
/// others, and the statuses last, so that none of them is the first reason given.
fn offered(scope: &Scope, attribution: &Attribution) -> Vec<Dimension> {
    let (data, lines) = (scope.data, Sample::draw(scope, scope.as_of, SAMPLED_LINES).lines);
    let (labels, progress) = (Labels::among(data, &lines), Progress::among(data, &lines));
    let rank = |dimension: Dimension| {
        let index = data.dimension_index(&dimension)?;
        if index != PRODUCT && labels.verdict(index) != Verdict::Free {
            return None;
        }
        let unevenness = attribution.unevenness(&attribution.by_code(index));
        let tells_progress = progress.unfinished_values(index).contains(&true);
        // With fewer digits, a name ties with its key, and the more useful of them stays first.
        Some((
            (unevenness < 0.0, tells_progress, Reverse((unevenness as f32).to_bits())),
            dimension,
        ))
    };
    let mut ranked: Vec<_> = data.dimensions().into_iter().filter_map(rank).collect();
    ranked.arrange_by_key(|(rank, _)| *rank);
    let statuses = data.catalog.statuses.dimensions.iter().cloned();
    ranked.into_iter().map(|(_, dimension)| dimension).chain(statuses).collect()
}

/// With their codes. There are none if either period has no figure.
fn parts(attribution: &Attribution, groups: &[Periods]) -> Vec<(u32, Part)> {
    let groups = (0..).zip(groups).filter(|_| attribution.change().is_some());
    groups.filter(|it| !it.1.is_empty()).map(|(code, it)| (code, attribution.part(*it))).collect()
}

/// Each part of a mean was rounded on its own, so the largest takes what that left over.
fn absorb_rounding(attribution: &Attribution, parts: &mut [(u32, Part)]) {
    let sum = parts.iter().fold(Part::default(), |sum, (_, part)| sum.with_effects_of(part));
    if let (Some((_, largest)), Some(change)) = (parts.first_mut(), attribution.change()) {
        let effect = if largest.rate.0.abs() >= largest.mix.0.abs() {
            &mut largest.rate
        } else {
            &mut largest.mix
        };
        effect.0 = effect.0.saturating_add(change.saturating_sub(sum.contribution().0));
    }
}
