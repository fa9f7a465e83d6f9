//! The dialog in which the month's pack is put together.

use milepost_model::pack::PackFormat;

pub const PACK: &str = "The month's pack";
pub const PACK_SUMMARY: &str = "A report to print or mail, or an Excel workbook";
pub const TITLE: &str = "Title";
pub const COMMENTARY: &str = "Commentary";
pub const COMMENTARY_HINT: &str = "What the reader should know first. It goes into this pack only.";
pub const SECTIONS: &str = "Sections after the first page";
pub const NAME_ORDERS: &str = "List the orders most at risk, with their customers";
pub const KEPT: &str = "These choices are saved with the settings. The commentary isn't.";
pub const FORMAT: &str = "Format";
pub const DOWNLOAD: &str = "Download pack";

pub const ABOUT: &str = "It opens with one page for the period on the Overview, under the current \
    filters: headline figures, causes of delay, orders at risk and the variance to plan.";

pub fn group_of(section: &str) -> String {
    format!("{section}: group by")
}

/// The choice that follows the page's own grouping.
pub fn as_on_the_page(group: &str) -> String {
    format!("As on the page ({group})")
}

pub fn format_name(format: PackFormat) -> &'static str {
    match format {
        PackFormat::Html => "HTML, to print",
        PackFormat::Xlsx => "Excel",
    }
}
