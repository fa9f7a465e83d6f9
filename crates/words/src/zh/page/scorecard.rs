//! The Scorecard tab.

use milepost_model::{
    query::{Dimension, LagUnit},
    scorecard::ScoreColumn,
};

use super::{common, nouns};
use crate::{
    names,
    zh::{count, counted},
};

pub const FIGURES: &str = "指标";
pub const OPERATIONS: &str = "运营";
pub const FINANCE: &str = "财务";
pub const SORT_BY: &str = "排序";
pub const ASCENDING: &str = "从低到高";
pub const MINIMUM: &str = "最少行数";
pub const AUTOMATIC: &str = "自动";
pub const GRACE: &str = "宽限期";
pub const NONE: &str = "无";
pub const OWN_DATES: &str = "行数按下单日期统计，按时率按交期统计，未结金额取期末值。";
pub const BY_ORDER_DATE: &str = "各项数字都针对当期下单的订单行，取其在截至日期的状况。";
pub const TOO_MUCH_UNDATED: &str = "没有下单日期的行过多，无法给出业务量的变动。";
pub const BOOKED_NOTE: &str = "订单行按下单日期计入接单。差额为接单减去年同期。";

pub fn title(finance: bool, group: &Dimension, period: &str) -> String {
    format!("{period}各{}的{}指标", nouns::group(group), if finance { FINANCE } else { OPERATIONS })
}

pub fn column(column: &ScoreColumn, group: &Dimension) -> String {
    let heading = match column {
        ScoreColumn::Name => return common::dimension(group),
        ScoreColumn::Lines => "行数",
        ScoreColumn::Value => "金额",
        ScoreColumn::P50 => "中位数",
        ScoreColumn::P90 => "九成不超过",
        ScoreColumn::OnTime => "按时率",
        ScoreColumn::DaysLate => "延误天数",
        ScoreColumn::CancelledShare => "取消率",
        ScoreColumn::Cancelled => "取消",
        ScoreColumn::OpenValue => "未结金额",
        ScoreColumn::Measure(name) => return names::column(name),
        ScoreColumn::OpeningBacklog => "期初在手订单",
        ScoreColumn::Booked => "接单",
        ScoreColumn::Shipped => "发货",
        ScoreColumn::ClosingBacklog => "期末在手订单",
        ScoreColumn::BookToBill => "订单出货比",
        ScoreColumn::LastYear => "去年同期",
        ScoreColumn::Variance => "差额",
    };
    heading.to_owned()
}

pub fn grace(days: u8) -> String {
    counted(days.into(), "天")
}

pub fn changes_from(period: &str) -> String {
    format!("变动以{period}为基准。")
}

pub fn lags_of(step: &str, unit: LagUnit) -> String {
    format!("“中位数”和“九成不超过”是 {step} 的耗时（{}）。", nouns::lag_unit(unit))
}

pub fn grace_note(days: u8) -> String {
    format!("晚于要求交期不超过 {}仍算按时。", grace(days))
}

pub fn minimum_note(lines: u32) -> String {
    format!("下单或到期达到 {} 行的才列出。", count(lines.into()))
}

pub fn roll_forward_note(shipped: &str) -> String {
    format!("期初 + 接单 − 取消 − 发货 = 期末。在手订单是尚未到达“{shipped}”的部分。")
}

pub fn last_year_is(period: &str) -> String {
    format!("去年同期是{period}的接单金额。")
}

pub fn undated(tally: &str) -> String {
    format!("没有下单日期，未计入任何期间：{tally}")
}
