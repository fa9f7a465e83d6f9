//! Each line's part of a measure, such as freight or cost.

use milepost_model::plan::Measure;
use milepost_stage::StagedSegment;
use milepost_store::packed::{NONE, Packed};

use super::{
    amounts::{Amounts, share_out},
    sources::Sources,
};
use crate::block::Block;

/// `earlier_order` has lines in the block before, and those have had all that it shares.
pub fn column(
    measure: &Measure,
    block: &Block,
    earlier_order: Option<u32>,
    sources: &Sources,
) -> Packed {
    let (mut values, is_shared) = given(measure, sources);
    if !is_shared.contains(&true) {
        return Packed::new(&values);
    }
    let (mut end, mut weights) = (0, Amounts::new());
    for order in block.order.chunk_by(u32::eq) {
        let lines = end..end + order.len();
        end = lines.end;
        let is_continued = earlier_order == Some(order[0]);
        if order.len() == 1 && !is_continued {
            continue;
        }
        let sharing = lines.filter(|&line| is_shared[line]);
        let Some(whole) = sharing.clone().map(|line| values[line]).find(|&it| it != NONE) else {
            continue;
        };
        weights.clear();
        sharing.clone().for_each(|line| weights.push(block.amount[line]));
        let shares = share_out(if is_continued { 0 } else { whole }, &weights);
        for (at, line) in sharing.enumerate() {
            values[line] = shares.as_ref().map_or(NONE, |shares| shares[at]);
        }
    }
    Packed::new(&values)
}

/// Each line's figure as the best file that has the measure gives it, and whether it is the order's.
fn given(measure: &Measure, sources: &Sources) -> (Vec<i64>, Vec<bool>) {
    let files = &sources.stage().files;
    let field = |segment: &StagedSegment| {
        let column = measure.columns[segment.file]?.column;
        Some(&files[segment.file].rows.segments[segment.index].fields[column])
    };
    let mut values = sources.of_best(field);
    let mut is_shared =
        sources.by_best(|segment| measure.columns[segment.file].is_some_and(|it| it.is_shared));
    for line in sources.lacking(&values) {
        let mut rows = sources.of_line(line);
        let Some((best, source)) =
            rows.find_map(|row| Some((row, measure.columns[row.segment.file]?)))
        else {
            continue;
        };
        let alike = rows.filter(|row| row.segment.file == best.segment.file);
        let mut figures = [best]
            .into_iter()
            .chain(alike)
            .map(|row| row.stored().fields[source.column].get(row.index));
        (values[line], is_shared[line]) =
            (figures.find(|&value| value != NONE).unwrap_or(NONE), source.is_shared);
    }
    (values, is_shared)
}
