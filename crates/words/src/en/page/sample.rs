//! What marks the invented sample.

pub const LABEL: &str = "Sample data";
pub const ABOUT: &str =
    "These are the invented orders of a sample shop. Drop your own files, and they take its place.";
pub const MIXED: &str = "These figures add the sample's invented orders to real ones.";
pub const REMOVE: &str = "Remove the sample";
pub const LEFT_OUT: &str = "The sample was left out.";
pub const WHY_LEFT_OUT: &str = "Its invented orders would have been added to real ones.";

/// Each heading, status and name of the sample as `crates/worker/src/sample.rs` has it, and in this
/// language. Milepost must be able to recognise the headings and the statuses.
pub fn translations() -> &'static [(&'static str, &'static str)] {
    &[]
}
