//! What is drawn on standard error.

use indicatif::{ProgressBar, ProgressStyle};

/// Draws only on a terminal.
pub fn progress_bar() -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:30} {percent:>3}%  {wide_msg}")
        .expect("a valid template");
    ProgressBar::new(1000).with_style(style)
}

/// Text from a file must not be able to steer the terminal.
pub fn printable(text: &str) -> String {
    text.chars().map(|c| if c.is_control() && c != '\n' { '\u{fffd}' } else { c }).collect()
}
