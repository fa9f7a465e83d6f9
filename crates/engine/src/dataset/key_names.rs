use milepost_model::Day;

use crate::line::Line;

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
        lines: impl Iterator<Item = Line<'a>>,
        keys: usize,
        key_count: usize,
        names: usize,
        ranks: &[u32],
    ) -> KeyNames {
        let mut latest = vec![Candidate { day: Day(i32::MIN), rank: 0, name: 0 }; key_count];
        for line in lines {
            let name = line.code(names);
            if name != 0 {
                let candidate =
                    Candidate { day: line.first_day(), rank: ranks[name as usize], name };
                let known = &mut latest[line.code(keys) as usize];
                *known = candidate.max(*known);
            }
        }
        KeyNames { dimension: names, by_key: latest.iter().map(|latest| latest.name).collect() }
    }
}
