//! A word-sized line with no axes, which shows only a shape.

/// The class and the path of each stroke, in a frame of 100 by 100. `None` if there is no shape to
/// show. A missing value leaves a gap. The last `marked` values are those that the figure is about.
pub fn strokes(values: &[Option<f64>], marked: usize) -> Option<[(&'static str, String); 3]> {
    let known = || values.iter().flatten().copied();
    known().nth(1)?;
    let (low, high) = (known().fold(f64::MAX, f64::min), known().fold(f64::MIN, f64::max));
    let height = |value: f64| if high > low { (high - value) / (high - low) * 100.0 } else { 50.0 };
    let path_from = |start: usize| {
        let (mut path, mut is_drawing) = (String::new(), false);
        for (at, value) in values.iter().enumerate().skip(start) {
            if let Some(value) = value {
                let (x, y) = (at * 100 / (values.len() - 1), height(*value) as u32);
                // A segment of no length shows a value that has no neighbour as a dot.
                path += &if is_drawing { format!("L{x} {y}") } else { format!("M{x} {y}h0") };
            }
            is_drawing = value.is_some();
        }
        path
    };
    let [all, own, last] =
        [0, values.len().saturating_sub(marked), values.len() - 1].map(path_from);
    Some([("", all), ("own", own), ("own last", last)])
}
