use milepost_model::Day;
use milepost_store::stretch::stretch;

use crate::{block::Block, line::lines_in};

/// A product, a customer or a store can be renamed, and is shown under the name on its latest line.
pub struct KeyNames {
    /// The attribute that holds the names.
    pub dimension: usize,
    /// By key, the code of its name.
    pub by_key: Vec<u32>,
}

/// The greatest wins. The rank decides between names of one day, whatever the order of the rows.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    day: Day,
    rank: u32,
    name: u32,
}

impl KeyNames {
    /// `ranks` gives each name's place when the names are sorted.
    pub fn latest<'a>(
        blocks: impl Iterator<Item = &'a Block>,
        keys: usize,
        key_count: usize,
        names: usize,
        ranks: &[u32],
    ) -> KeyNames {
        let mut latest = vec![Candidate { day: Day(i32::MIN), rank: 0, name: 0 }; key_count];
        for block in blocks {
            stretch(|| {
                for line in lines_in(std::slice::from_ref(block)) {
                    let name = line.code(names);
                    if name != 0 {
                        let (day, rank) = (line.first_day(), ranks[name as usize]);
                        let known = &mut latest[line.code(keys) as usize];
                        *known = Candidate { day, rank, name }.max(*known);
                    }
                }
            });
        }
        KeyNames { dimension: names, by_key: latest.iter().map(|latest| latest.name).collect() }
    }
}
