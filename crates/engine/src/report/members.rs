//! The values that a filter offers.

use std::cmp::Reverse;

use milepost_model::report::Members;

use super::groups;
use crate::{
    aggregate::{MemberAccumulator, Scope},
    dataset::Search,
};

pub fn report(scope: &Scope, search: &str, limit: usize) -> Members {
    let lines = scope.aggregate(MemberAccumulator::new(scope.group, scope.query.dates));
    let found = scope.data.matching(scope.group.dimension, &Search::new(search));
    let codes = groups::matching(scope, |code| lines[code] > 0 && found[code]);
    let top = groups::first(scope, &codes, limit, |code| Reverse(lines[code]));
    Members {
        top: top.iter().map(|&code| (groups::member(scope, code), lines[code as usize])).collect(),
        matching: codes.len() as u64,
    }
}
