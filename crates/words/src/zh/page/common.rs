//! Labels that mean the same wherever they stand.

use milepost_model::{
    Day,
    contents::Contents,
    query::{DateRange, Dimension, Tab},
};

use super::format;
pub use crate::en::page::common::{figure_and_count, name_and_key, step};
use crate::{
    names,
    zh::{count, counted, list, terms},
};

pub const CLOSE: &str = "关闭";
pub const DISMISS: &str = "知道了";
pub const CANCEL: &str = "取消";
pub const SHOW_FEWER: &str = "收起";
pub const SHOW_MORE: &str = "显示更多";
pub const DOWNLOAD: &str = "下载";
pub const APPLY: &str = "应用";
pub const DISCARD: &str = "放弃";
pub const NEEDS_TWO_MILESTONES: &str = "需要第二个里程碑，如发货日期列。";
pub const NEEDS_AMOUNTS: &str = "需要金额或单价列。";

pub fn tab(tab: Tab) -> &'static str {
    match tab {
        Tab::Overview => "概览",
        Tab::Scorecard => "记分卡",
        Tab::Lags => "耗时",
        Tab::Paths => "路径",
        Tab::Balances => "余额",
        Tab::OpenOrders => "未结订单",
        Tab::OnTime => "按时交付",
        Tab::Orders => "订单",
        Tab::Data => "数据",
    }
}

pub fn dimension(dimension: &Dimension) -> String {
    match dimension {
        Dimension::Attribute(name) => names::column(name),
        _ => terms::dimension(dimension).to_owned(),
    }
}

pub fn remove(name: &str) -> String {
    format!("移除“{name}”")
}

pub fn files(files: u64) -> String {
    counted(files, "个文件")
}

/// `a.csv、b.csv 等 5 个文件`
pub(super) fn file_names(contents: &Contents) -> String {
    match contents.files > contents.names.len() as u64 {
        true => format!("{} 等 {}", list(&contents.names), files(contents.files)),
        false => list(&contents.names),
    }
}

pub fn lines(lines: u64) -> String {
    counted(lines, "行")
}

pub fn lines_and_value(lines: u64, value: &str) -> String {
    format!("{} 行 · {value}", count(lines))
}

pub fn as_of(day: Day) -> String {
    format!("截至{}", format::day(day))
}

pub fn show_all(lines: u64) -> String {
    format!("查看全部 {} 行", count(lines))
}

pub fn order_dates_covered(dates: DateRange) -> String {
    match dates.is_set() {
        true => format!("{}下单", format::days(dates.from, dates.to)),
        false => "全部下单日期".to_owned(),
    }
}
