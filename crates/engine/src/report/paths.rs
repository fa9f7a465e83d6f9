//! The Paths tab.

use std::cmp::Reverse;

use milepost_model::{
    Arrange,
    query::Dimension,
    report::paths::{PathFigures, Paths, StatusFigures},
};

use super::status_order;
use crate::{
    aggregate::{
        Scope,
        paths::{
            HoldAccumulator, MoveAccumulator, PathAccumulator, PathTally, StatusAccumulator, walk,
        },
    },
    line::Line,
    trail::Visit,
};

/// The moves among up to this many statuses are counted along with the paths. Among more, that would
/// take too much room, so a second pass counts those that the map shows.
const MOST_FOLLOWED: usize = 64;

/// The paths that some line took.
#[derive(Default)]
pub struct Ranking {
    pub dimension: usize,
    /// Each with its code, most lines first, and otherwise in the order of their texts.
    pub paths: Vec<(u32, PathTally)>,
}

/// `None` where lines have no paths. `also` is shown each line's visits on the way.
pub fn ranking(scope: &Scope, also: &mut dyn FnMut(Line, &[Visit])) -> Option<Ranking> {
    let dimension = scope.data.dimension_index(&Dimension::Path)?;
    let ranks = scope.data.ranks(dimension);
    let mut tallies = PathAccumulator::new(ranks.len());
    walk(&scope.lines, &mut |line, visits| {
        tallies.add(line, visits);
        also(line, visits);
    });
    let tallies = tallies.finish();
    let mut paths: Vec<_> = (0..).zip(tallies).filter(|(_, tally)| tally.lines() > 0).collect();
    paths.arrange_by_key(|(code, tally)| (Reverse(tally.lines()), ranks[*code as usize]));
    Some(Ranking { dimension, paths })
}

pub fn report(scope: &Scope, limit: usize) -> Option<Paths> {
    let traced = scope.data.traced()?;
    let names = &traced.names;
    let mut tallies = StatusAccumulator::new(&names.kinds);
    let mut holds = names.is_hold.contains(&true).then(|| HoldAccumulator::new(&names.is_hold));
    let all: Vec<u32> = (0..names.kinds.len() as u32).collect();
    let mut moves = (all.len() <= MOST_FOLLOWED).then(|| MoveAccumulator::new(all.len(), &all));
    let Ranking { dimension, paths } = ranking(scope, &mut |line, visits| {
        tallies.add(line, visits);
        if let Some(moves) = &mut moves {
            moves.add(visits);
        }
        if let Some(holds) = &mut holds {
            holds.add(line, visits);
        }
    })?;
    let path = |(code, tally): &(u32, PathTally)| PathFigures {
        key: scope.data.key(dimension, *code).to_owned(),
        statuses: traced.paths.statuses(*code).into_iter().map(|it| names.status(it)).collect(),
        lines: tally.lines(),
        cancelled: tally.cancelled,
        open: tally.open,
        days: tally.days(),
    };
    let tallies = tallies.finish();
    let mut shown = status_order::by_process(names, &tallies);
    let moves = moves.unwrap_or_else(|| {
        let mut moves = MoveAccumulator::new(all.len(), &shown);
        walk(&scope.lines, &mut |_, visits| moves.add(visits));
        moves
    });
    let mut moves = moves.between(&shown);
    status_order::follow_the_lines(&mut shown, &mut moves);
    let status = |&code: &u32| {
        let tally = &tallies[code as usize];
        StatusFigures {
            status: names.status(code),
            lines: tally.lines(),
            cancelled: tally.cancelled,
            waiting: tally.waiting,
            stay: tally.stay(),
        }
    };
    moves.arrange_by_key(|it| Reverse(it.lines));
    Some(Paths {
        paths: paths.iter().take(limit).map(path).collect(),
        path_count: paths.len() as u64,
        statuses: shown.iter().map(status).collect(),
        status_count: tallies.iter().filter(|tally| tally.lines() > 0).count() as u64,
        moves,
        repeating: paths.iter().map(|(_, tally)| tally.repeating).sum(),
        holds: holds.map(HoldAccumulator::finish),
    })
}
