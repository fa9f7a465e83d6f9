//! What is known of a line when it reaches a stage, as codes to learn from.

use milepost_forecast::band;
use milepost_model::report::forecast::Predictor;

use super::route::Route;
use crate::{
    dataset::Dataset,
    hindsight::{Labels, Progress, Stages, Verdict},
    line::{END_OF_TIME, Line},
    pause::pause,
    sample,
};

/// More lines than this would take longer, and hardly move a date.
pub const MOST_LINES: usize = 30_000;

/// Of a wider file, only the dimensions that are most useful to group by are tried.
const MOST_DIMENSIONS: usize = 24;

pub struct Candidate {
    pub predictor: Predictor,
    /// The index of its dimension, if it is one.
    dimension: Option<usize>,
    /// The first stage at which it can be trusted, which may be past the last.
    pub known_from: usize,
}

/// All that a forecast may go by. No as-of date changes them.
pub struct Candidates(pub(super) Vec<Candidate>);

impl Candidates {
    pub async fn of(data: &Dataset) -> Candidates {
        use Predictor::{Amount, DueDate, EarlierSteps, Quantity, Weekday};
        let lines = sample::existing(data, END_OF_TIME, MOST_LINES);
        pause().await;
        let (labels, progress) = (Labels::among(data, &lines), Progress::among(data, &lines));
        let (stages, mut all) = (stages(data, &lines), Vec::new());
        // These have no path or status among them, which would give a line's future away.
        for dimension in data.dimensions().into_iter().take(MOST_DIMENSIONS) {
            pause().await;
            let index = data.dimension_index(&dimension);
            // Fixed lags are a promise unless open lines lack them, which the stages show.
            let known_from = index.map_or(0, |at| {
                let is_outcome =
                    labels.verdict(at) == Verdict::Bands || progress.marks_cancelled(at);
                if is_outcome { usize::MAX } else { stages.filled_from(at) }
            });
            let predictor = Predictor::Dimension(dimension);
            all.push(Candidate { predictor, dimension: index, known_from });
        }
        let others = [DueDate, Weekday, EarlierSteps, Quantity, Amount];
        all.extend(others.map(|predictor| Candidate { predictor, dimension: None, known_from: 0 }));
        Candidates(all)
    }
}

fn stages<'a>(data: &'a Dataset, lines: &[Line<'a>]) -> Stages<'a> {
    let route = Route::of(data);
    let (mut waiting, mut delivered) = (vec![Vec::new(); route.delivered + 1], Vec::new());
    for &line in lines {
        match route.position(line) {
            _ if route.arrival(line).is_some() => delivered.push(line),
            Some((stage, _)) if line.is_open() => waiting[stage].push(line),
            _ => {}
        }
    }
    Stages { data, waiting, delivered }
}

impl Candidate {
    /// `line` is as it stood on the day that it reached its stage.
    pub fn code(&self, line: Line) -> u32 {
        let days = |days: i32| band(f64::from(days) + 1.0, 1);
        let size = |units: i64| band(units as f64, 0);
        match self.predictor {
            Predictor::Dimension(_) => self.dimension.map_or(0, |at| line.code(at)),
            Predictor::DueDate => line.requested().map_or(1, |due| days(due.0 - line.as_of.0)),
            Predictor::Weekday => line.as_of.weekday().into(),
            Predictor::EarlierSteps => line.reached(0).map_or(0, |day| days(line.as_of.0 - day.0)),
            Predictor::Quantity => line.quantity().map_or(0, |it| size(it.ten_thousandths())),
            Predictor::Amount => line.amount().map_or(0, |it| size(it.ten_thousandths())),
        }
    }
}
