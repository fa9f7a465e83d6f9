//! The Open orders tab: what is stuck, and how the order book moved.

use milepost_model::{Day, report::open::STALE_AFTER_DAYS};

use super::{format, selection::idle_days};
use crate::zh::count;

pub const OPEN_LINES: &str = "未结行数";
pub const OPEN_LINES_NOTE: &str = "未取消、未关闭且未完成";
pub const OPEN_VALUE: &str = "未结金额";
pub const LONG_STALE: &str = "长期停滞";
pub const MEASURE: &str = "度量";
pub const LINES: &str = "订单行";
pub const VALUE: &str = "金额";
pub const COUNTED_PER: &str = "统计单位";
pub const ORDERS: &str = "订单";

pub fn worth(value: &str) -> String {
    format!("金额 {value}")
}

pub fn long_stale_note() -> String {
    format!("超过 {STALE_AFTER_DAYS} 天没有动静")
}

pub fn long_stale_lines(lines: u64) -> String {
    format!("{} 行长期停滞", count(lines))
}

pub const AGEING_TITLE: &str = "各阶段的停滞时间";
pub const NONE_OPEN: &str = "没有未结的订单行。";
pub const IDLE_FOR: &str = "已停滞";
pub const ALL_STAGES: &str = "全部阶段";
pub const ALL_OPEN: &str = "全部未结";

pub fn age_band(days: (u32, u32)) -> String {
    idle_days(days)
}

pub fn ageing_note(has_amounts: bool) -> &'static str {
    match has_amounts {
        true => "未结行及其金额，按已到达的里程碑和距上一个事件的天数划分。",
        false => "未结行，按已到达的里程碑和距上一个事件的天数划分。",
    }
}

pub const SORT_ORDER: &str = "排序";
pub const CHASE_TITLE: &str = "待催办的订单行";
pub const OLDEST: &str = "停滞最久";
pub const HIGHEST_VALUE: &str = "金额最高";
pub const ROWS: &str = "列出";
pub const CUSTOMER: &str = "客户";
pub const DUE: &str = "交期";
pub const NONE_SO_IDLE: &str = "没有停滞这么多天的未结行。";
pub const ORDER: &str = "订单";
pub const PRODUCT: &str = "产品";
pub const STAGE: &str = "阶段";
pub const IDLE_DAYS: &str = "停滞天数";
pub const OUTSTANDING: &str = "未交金额";

pub fn idle_limit(idle: (u32, u32)) -> String {
    if idle == (0, u32::MAX) { "不限".to_owned() } else { age_band(idle) }
}

pub fn chase_note(tally: &str, orders: u64, by_order: bool) -> String {
    let hint = match by_order {
        true => "订单显示其最早的交期，点击可打开停滞最久的那一行。",
        false => "点击订单行可查看其时间线。",
    };
    format!("{tally}，分属 {} 个订单。{hint}", count(orders))
}

pub const BACKLOG_TITLE: &str = "各月底的在手订单";
pub const NO_BACKLOG: &str = "这些月份的月底都没有未结行。";
pub const LINES_AT_ALL_STAGES: &str = "全部阶段的行数";
pub const MONTH_END: &str = "月底";

pub fn on_day(day: Day) -> String {
    format::day(day)
}

pub fn backlog_note(by_value: bool) -> &'static str {
    match by_value {
        true => "当天的未结金额，按已到达的里程碑划分。",
        false => "当天的未结行数，按已到达的里程碑划分。",
    }
}

pub const BOOK_TITLE: &str = "在手订单变动表";
pub const BOOK_NOTE: &str =
    "期初 + 下单 − 取消 − 完成 = 期末。部分交付按比例计入完成金额。最近的月份在前。";
pub const BOOK_IS_EMPTY: &str = "这些月份没有新的订单行。";
pub const MONTH: &str = "月份";
pub const OPENING: &str = "期初";
pub const ORDERED: &str = "下单";
pub const CANCELLED: &str = "取消";
pub const COMPLETED: &str = "完成";
pub const CLOSING: &str = "期末";
