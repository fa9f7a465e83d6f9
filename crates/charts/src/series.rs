//! The values that a plot draws, and how they stack.

#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    /// Stacked on the bars of earlier series.
    Bars,
    Line,
    /// For comparison only: it has no marks of its own.
    Dashed,
}

impl Style {
    pub fn class(self) -> &'static str {
        match self {
            Style::Bars => "bar",
            Style::Line => "line",
            Style::Dashed => "line dashed",
        }
    }
}

pub struct Series {
    /// An empty name keeps it out of the legend.
    pub name: String,
    pub tone: &'static str,
    pub style: Style,
    /// One for each item.
    pub values: Vec<Option<f64>>,
}

impl Series {
    pub fn new(name: &str, tone: &'static str, style: Style, values: Vec<Option<f64>>) -> Series {
        Series { name: name.to_owned(), tone, style, values }
    }
}

/// Where each item's bar in each series begins and ends. Negative values stack downwards.
pub fn stack(series: &[Series], items: usize) -> Vec<Vec<Option<(f64, f64)>>> {
    let mut ends = vec![[0.0; 2]; items];
    let mut spans = |series: &Series| {
        let span = |(value, ends): (&Option<f64>, &mut [f64; 2])| {
            let value = (*value)?;
            if series.style != Style::Bars {
                return Some((value, value));
            }
            let end = &mut ends[usize::from(value < 0.0)];
            let start = *end;
            *end += value;
            Some((start, *end))
        };
        series.values.iter().zip(&mut ends).map(span).collect()
    };
    series.iter().map(&mut spans).collect()
}

pub fn extent(spans: &[Vec<Option<(f64, f64)>>]) -> (f64, f64) {
    let ends = spans.iter().flatten().flatten().map(|span| span.1);
    ends.fold((0.0, 0.0), |(low, high), end| (end.min(low), end.max(high)))
}
