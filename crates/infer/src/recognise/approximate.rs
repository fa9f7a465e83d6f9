//! Numbers read only closely enough to compare columns by.

use milepost_ingest::numbers;
use milepost_model::DecimalMark;

/// NaN if it is no number. `15%` is 0.15, as it is once the rows are read.
pub fn read(text: &str, mark: DecimalMark) -> f64 {
    if mark == DecimalMark::Point
        && let Ok(plain) = text.parse::<f64>()
    {
        return if plain.is_finite() { plain } else { f64::NAN };
    }
    let written = numbers::parse(text.as_bytes()).and_then(|number| {
        let digits = number.under(mark)?;
        Some(digits.value as f64 / 10_f64.powi(digits.scale + 2 * i32::from(number.is_percent)))
    });
    written.unwrap_or(f64::NAN)
}

pub fn near(a: f64, b: f64) -> bool {
    (a - b).abs() < 0.011
}
