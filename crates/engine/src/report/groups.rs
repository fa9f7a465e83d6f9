//! Chooses the groups that a report shows.

use milepost_model::report::Member;

use crate::aggregate::Scope;

pub fn member(scope: &Scope, code: u32) -> Member {
    scope.data.member(scope.group.dimension, code)
}

/// The codes of the groups that pass a test.
pub fn matching(scope: &Scope, passes: impl Fn(usize) -> bool) -> Vec<u32> {
    (0..scope.group.count as u32).filter(|&code| passes(code as usize)).collect()
}

/// Up to `limit` of these groups, lowest key first, and otherwise in the order of their texts.
pub fn first<K: Ord>(
    scope: &Scope,
    codes: &[u32],
    limit: usize,
    key: impl Fn(usize) -> K,
) -> Vec<u32> {
    let ranks = scope.data.ranks(scope.group.dimension);
    let mut keyed: Vec<_> =
        codes.iter().map(|&code| (key(code as usize), ranks[code as usize], code)).collect();
    if keyed.len() > limit {
        keyed.select_nth_unstable(limit);
        keyed.truncate(limit);
    }
    keyed.sort_unstable();
    keyed.into_iter().map(|(.., code)| code).collect()
}
