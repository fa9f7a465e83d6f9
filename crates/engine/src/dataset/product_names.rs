use milepost_model::Day;

use crate::{block::PRODUCT, line::Line};

/// A product can be renamed over time, and is shown under the name on its latest line.
pub struct ProductNames {
    /// The attribute that holds the names.
    pub dimension: usize,
    /// By product, the code of its name.
    pub by_product: Vec<u32>,
}

/// The greatest wins. The rank decides between names of one day, whatever the order of the rows.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    day: Day,
    rank: u32,
    name: u32,
}

impl ProductNames {
    /// `ranks` gives each name's place when the names are sorted.
    pub fn latest<'a>(
        lines: impl Iterator<Item = Line<'a>>,
        products: usize,
        dimension: usize,
        ranks: &[u32],
    ) -> ProductNames {
        let mut latest = vec![Candidate { day: Day(i32::MIN), rank: 0, name: 0 }; products];
        for line in lines {
            let name = line.code(dimension);
            if name != 0 {
                let candidate =
                    Candidate { day: line.first_day(), rank: ranks[name as usize], name };
                let known = &mut latest[line.code(PRODUCT) as usize];
                *known = candidate.max(*known);
            }
        }
        ProductNames { dimension, by_product: latest.iter().map(|latest| latest.name).collect() }
    }
}
