//! A sparkline on the page.

use leptos::prelude::*;
use milepost_charts::sparkline::strokes;

use crate::controls::div;

/// A missing value leaves a gap. The last `marked` values are the ones that the figure is about.
pub fn sparkline(label: String, values: &[Option<f64>], marked: usize) -> AnyView {
    let Some(strokes) = strokes(values, marked) else { return div("sparkline", Vec::new()) };
    let title = label.clone();
    view! {
        <div class="sparkline" role="img" aria-label=label title=title>
            <svg viewBox="0 0 100 100" preserveAspectRatio="none">
                {strokes.map(|(class, d)| view! { <path class=class d=d /> }).to_vec()}
            </svg>
        </div>
    }
    .into_any()
}
