//! The Overview tab.

use milepost_model::{Decimal, query::LagUnit, report::lags::Estimate};

use super::format;
pub use crate::en::page::overview::leading_change;
use crate::zh::count;

pub const SALES: &str = "销售额";
pub const NO_SALES_DATES: &str = "没有订单行带有可供入账的日期。";
pub const ORDERS: &str = "订单数";
pub const AVERAGE_ORDER: &str = "平均订单金额";
pub const NO_ORDERS: &str = "没有有效的订单。";
pub const NEEDS_ORDERS: &str = "需要订单文件。";
pub const NO_YEAR_BEFORE: &str = "没有去年同期可比";
pub const NONE_DUE: &str = "本期没有到期的订单行。";
pub const LAG: &str = "耗时";
pub const NONE_BEGUN: &str = "没有已完成或等待中的订单行。";

pub fn sales_in(period: &str) -> String {
    format!("{period}销售额")
}

pub fn quantity_in(period: &str) -> String {
    format!("{period}销量")
}

pub fn orders_in(period: &str) -> String {
    format!("{period}订单数")
}

pub fn booked_in(period: &str) -> String {
    format!("{period}入账")
}

pub fn open_now(lines: u64) -> String {
    format!("截至日期当天 {} 行未结", count(lines))
}

pub fn last_year(figure: &str) -> String {
    format!("去年同期：{figure}")
}

pub fn median_lag(step: &str) -> String {
    format!("{step}，中位数")
}

pub fn p90(estimate: Estimate, unit: LagUnit) -> String {
    match estimate {
        Estimate::Reached(lag) => format!("九成不超过 {}", format::lag(lag, unit)),
        Estimate::TOO_EARLY => "九成的耗时尚无法判断".to_owned(),
        Estimate::AtLeast(lag) => format!("一成至少需要 {}", format::lag(lag, unit)),
    }
}

pub const PIPELINE: &str = "里程碑进度";
pub const STEP_NOT_BEGUN: &str = "尚未开始";

pub fn pipeline_note(cohort: &str) -> String {
    format!("{cohort}。各环节的第一个数是耗时的中位数。")
}

pub fn groups_listed(cohort: &str, groups: usize) -> String {
    if groups > 1 { format!("{cohort}，行数多的在前。") } else { format!("{cohort}。") }
}

pub fn cancelled(tally: &str) -> String {
    format!("已取消：{tally}")
}

pub fn open_at_stage(lines: u64, value: Option<Decimal>) -> String {
    match value {
        Some(value) => format!("{} 行未结 · {}", count(lines), format::fixed(value, 0)),
        None => format!("{} 行未结", count(lines)),
    }
}

pub fn step_lags(median: &str, p90: Estimate) -> String {
    match p90 {
        Estimate::Reached(lag) => format!("{median} · 九成不超过 {}", count(lag.into())),
        Estimate::TOO_EARLY => median.to_owned(),
        Estimate::AtLeast(lag) => format!("{median} · 一成至少 {}", count(lag.into())),
    }
}
