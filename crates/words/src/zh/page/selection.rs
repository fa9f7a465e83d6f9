//! The filters in force, and the lines that a drill-down selects.

use milepost_model::{
    Day, Month,
    query::{DateRange, Dimension, LagUnit},
    report::{open::STALE_AFTER_DAYS, quality::Oddity},
    selection::{Flow, LagLines, Term},
};

use super::{common, format};
use crate::zh::{list, month, months, terms};

pub const CANCELLED: &str = "已取消";
pub const UNDATED: &str = "没有可供入账的日期";

pub fn filter(dimension: &Dimension, names: &[String], more: usize) -> String {
    let (dimension, listed) = (common::dimension(dimension), list(names));
    match more {
        0 => format!("{dimension}：{listed}"),
        _ => format!("{dimension}：{listed} 等 {} 项", names.len() + more),
    }
}

pub fn order_dates(dates: DateRange) -> String {
    format!("下单日期：{}", format::days(dates.from, dates.to))
}

pub fn member(group: &Dimension, name: &str) -> String {
    format!("{}：{name}", common::dimension(group))
}

pub fn all_but(group: &Dimension, shown: usize) -> String {
    format!("{}：已显示的 {shown} 项之外", common::dimension(group))
}

pub fn reached(milestone: &str) -> String {
    format!("已到达“{milestone}”")
}

pub fn open(stage: Option<&str>, idle: Option<(u32, u32)>) -> String {
    let idle = idle.map(|days| format!("，已停滞 {}", idle_days(days))).unwrap_or_default();
    format!("未结{}{idle}", at_stage(stage))
}

pub fn backlog(stage: Option<&str>, end_of: Month) -> String {
    format!("{}底未结{}", month(end_of), at_stage(stage))
}

pub fn flow(flow: Flow, during: Month) -> String {
    month(during)
        + match flow {
            Flow::Ordered => "下单",
            Flow::Cancelled => "取消",
            Flow::Completed => "完成",
        }
}

pub fn flow_value(flow: Flow, during: Month) -> String {
    match flow {
        Flow::Completed => format!("{}全部或部分完成", month(during)),
        _ => self::flow(flow, during),
    }
}

pub fn moved_on(from: Day, to: Day) -> String {
    format!("{}售出、取消或退款", format::days(Some(from), Some(to)))
}

pub fn booked_at(milestone: Option<&str>) -> String {
    format!("销售入账时点：{}", milestone.unwrap_or("最早的里程碑"))
}

pub fn lag(step: &str, lines: LagLines, unit: LagUnit) -> String {
    let lag = |lag| format::lag(lag, unit);
    match lines {
        LagLines::Finished => format!("{step}：已完成"),
        LagLines::Between(from, to) if from == to => format!("{step}：用 {}完成", lag(to)),
        LagLines::Between(0, to) => format!("{step}：{}以内完成", lag(to)),
        LagLines::Between(from, u32::MAX) => format!("{step}：用 {}及以上完成", lag(from)),
        LagLines::Between(from, to) => format!("{step}：用 {from}–{}完成", lag(to)),
        LagLines::Waiting => format!("{step}：仍在等待"),
        LagLines::FinishedOrWaiting => format!("{step}：已完成或等待中"),
        LagLines::AtLeast(least) => format!("{step}：耗时或已等待 {}及以上", lag(least)),
        LagLines::Negative => format!("{step}：结束早于开始"),
    }
}

pub fn moved(first: Month, last: Month) -> String {
    format!("{}售出、取消或退款", months(first, last))
}

pub fn due(from: Option<Day>, to: Option<Day>, on_time: Option<bool>) -> String {
    let outcome = match on_time {
        Some(true) => "，按时足量",
        Some(false) => "，未按时",
        None => "",
    };
    format!("{}到期{outcome}", format::days(from, to))
}

pub fn due_with_grace(requested: DateRange, grace_days: u8, on_time: Option<bool>) -> String {
    let due = due(requested.from, requested.to, on_time);
    match grace_days {
        0 => due,
        days => format!("{due}，宽限 {days} 天"),
    }
}

pub fn rolled(from: Day, to: Day, term: Term) -> String {
    let days = format::days(Some(from), Some(to));
    match term {
        Term::Opening => format!("{}开始时已接单未发货", format::day(from)),
        Term::Booked => format!("{days}接单"),
        Term::Cancelled => format!("{days}发货前取消"),
        Term::Shipped => format!("{days}发货"),
        Term::Closing => format!("{}结束时已接单未发货", format::day(to)),
        Term::Growth => format!("{days}在手订单的增减"),
        Term::BookedLess(first, last) => {
            format!("{days}接单，减去{}接单", format::days(Some(first), Some(last)))
        }
    }
}

pub fn oddity(oddity: Oddity) -> String {
    terms::oddity(oddity).to_owned()
}

fn at_stage(stage: Option<&str>) -> String {
    stage.map(|stage| format!("，已到达“{stage}”")).unwrap_or_default()
}

pub(super) fn idle_days((from, to): (u32, u32)) -> String {
    match (from, to) {
        (from, u32::MAX) => format!("{} 天以上", from.saturating_sub(1)),
        (0, STALE_AFTER_DAYS) => format!("{to} 天以内"),
        _ => format!("{from}–{to} 天"),
    }
}
