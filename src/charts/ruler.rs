//! Measures labels in the font that the page has.

use leptos::prelude::{document, window};
use wasm_bindgen::JsCast;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement};

thread_local! {
    static RULER: Option<CanvasRenderingContext2d> = {
        let ruler = canvas().map(|(_, context)| context);
        ruler.inspect(|ruler| ruler.set_font(&format!("12px {}", font_family())))
    };
}

pub fn canvas() -> Option<(HtmlCanvasElement, CanvasRenderingContext2d)> {
    let canvas: HtmlCanvasElement = document().create_element("canvas").ok()?.unchecked_into();
    let context = canvas.get_context("2d").ok()??.unchecked_into();
    Some((canvas, context))
}

pub fn font_family() -> String {
    let style = document().body().and_then(|body| window().get_computed_style(&body).ok()?);
    style.and_then(|style| style.get_property_value("font-family").ok()).unwrap_or_default()
}

/// Must be called before any chart is drawn.
pub fn measure_in_browser() {
    milepost_charts::text::measure_with(width);
}

fn width(text: &str) -> f64 {
    // The page sets all digits as wide as a zero, which a canvas can't be told.
    let text = text.replace(|letter: char| letter.is_ascii_digit(), "0");
    let measured = RULER.with(|ruler| ruler.as_ref()?.measure_text(&text).ok());
    measured.map_or(0.0, |metrics| metrics.width())
}
