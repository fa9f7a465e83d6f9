use crate::evidence::Votes;

/// Gathers what the cells of one column of a run say about the date order or the decimal mark.
pub struct EvidenceCollector<'a> {
    pub votes: &'a mut Votes,
    /// The row of the run that is being converted.
    pub row: usize,
    /// The first row whose cell reads differently both ways.
    pub ambiguous: Option<usize>,
    /// The first row whose cell can only be read against the plan.
    pub contrary: Option<usize>,
}

impl EvidenceCollector<'_> {
    pub fn new(votes: &mut Votes) -> EvidenceCollector<'_> {
        EvidenceCollector { votes, row: 0, ambiguous: None, contrary: None }
    }
}
