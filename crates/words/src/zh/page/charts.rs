//! What every chart says: its controls, its hints and the actions of its tooltips.

use milepost_model::{Day, Month, query::LagUnit};

use super::format;
pub use crate::en::page::charts::{CSV, PNG, SVG, above_scale};
use crate::zh::{count, months};

pub const TABLE_VIEW: &str = "表格视图";
pub const ROLE_DESCRIPTION: &str = "图表";
pub const KEYBOARD_HELP: &str = "用方向键在数据点之间移动，按回车键可筛选或查看其订单行。";
pub const CLICK_HINT: &str = "点击可筛选或查看订单行";
pub const CLICK_OR_DRAG_HINT: &str = "点击可筛选或查看订单行；拖动可选择范围";
pub const NOT_REACHED: &str = "尚未达到";

pub fn not_drawn(first: Month, last: Month) -> String {
    format!("{}未画出", months(first, last))
}

pub fn lag_or_longer(lag: u32, unit: LagUnit) -> String {
    format!("{}及以上", format::lag(lag, unit))
}

pub fn longest_lag(lag: u32, unit: LagUnit) -> String {
    format::lag(lag, unit)
}

pub fn lines_and_value_headings(heading: &str) -> [String; 2] {
    [format!("{heading}：行数"), format!("{heading}：金额")]
}

pub fn filter_to(name: &str) -> String {
    format!("只看“{name}”")
}

pub fn filter_to_months(first: Month, last: Month) -> String {
    format!("只看{}", months(first, last))
}

pub fn view_as_of(day: Day) -> String {
    format!("查看截至{}的情况", format::day(day))
}

pub fn show_lines(lines: u64) -> String {
    format!("查看 {} 行", count(lines))
}
