//! Milepost's page. It holds no rows: it sends a query to the engine worker and draws the report.

pub mod browser;
pub mod charts;
pub mod controls;
mod dashboard;
mod keep;
mod share;
mod startup;
pub mod state;
mod views;
mod wording;

pub fn start() {
    views::language::adopt();
    // `public/check-browser.js` has found the browser too old, and has said so.
    if leptos::prelude::document().get_element_by_id("unsupported").is_some() {
        return;
    }
    charts::measure_in_browser();
    leptos::mount::mount_to_body(|| {
        state::start(|| keep::pause(keep::PauseReason::EngineStopped));
        keep::start();
        startup::start();
        views::Page()
    });
}
