//! Measures labels, since SVG neither wraps nor shortens text.

use std::cell::Cell;

/// No label shows more, so longer text needn't be measured.
const MOST_LETTERS: usize = 200;

thread_local! {
    static RULER: Cell<fn(&str) -> f64> = const { Cell::new(|_| 0.0) };
}

/// Sets how this thread measures text. Only whoever shows a drawing knows its font.
pub fn measure_with(ruler: fn(&str) -> f64) {
    RULER.set(ruler);
}

/// In pixels, at the 12 pixels that a chart's labels are set in.
pub fn width(text: &str) -> f64 {
    RULER.get()(text)
}

pub fn widest<'a>(texts: impl Iterator<Item = &'a str>) -> f64 {
    texts.map(width).fold(0.0, f64::max)
}

/// Shortened in the middle, since similar names tend to differ at their ends.
pub fn fit(text: &str, room: f64) -> String {
    let letters: Vec<char> = text.chars().collect();
    if letters.len() <= MOST_LETTERS && width(text) <= room + 0.5 {
        return text.to_owned();
    }
    let shortened = |kept: usize| -> String {
        let (head, tail) = (&letters[..kept - kept / 4], &letters[letters.len() - kept / 4..]);
        head.iter().chain(&['…']).chain(tail).collect()
    };
    let lengths: Vec<usize> = (1..letters.len().min(MOST_LETTERS)).collect();
    shortened(lengths.partition_point(|&kept| width(&shortened(kept)) <= room))
}
