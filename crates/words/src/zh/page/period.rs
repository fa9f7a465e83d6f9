//! The period, the fiscal year, and changes from one period to another.

use milepost_model::{
    Day, Decimal, FiscalCalendar, Month, WeekPattern, Weeks,
    period::{Comparison, PeriodKind},
    query::Period,
    report::period::ReportPeriod,
};

use super::format;
use crate::{
    figures::difference,
    zh::{self, months, terms},
};

pub const PERIOD: &str = "期间";
pub const WHICH: &str = "选择期间";
pub const EARLIER: &str = "上一期";
pub const LATER: &str = "下一期";
pub const ORDER_DATE_FILTER: &str = "下单日期筛选";
pub const COMPARE_WITH: &str = "对比";
pub const NOTHING_TO_COMPARE: &str = "没有更早的数据可比";
pub const NOT_BEGUN: &str = "该期间始于截至日期之后。";

pub fn kind(kind: PeriodKind) -> &'static str {
    match kind {
        PeriodKind::Latest => "最近一期",
        PeriodKind::Month => "月",
        PeriodKind::Quarter => "季度",
        PeriodKind::Year => "年",
        PeriodKind::YearToDate => "年初至今",
        PeriodKind::Range => "日期范围",
        PeriodKind::All => "全部时间",
    }
}

pub fn comparison(comparison: Comparison) -> &'static str {
    match comparison {
        Comparison::PeriodBefore => "上一期（环比）",
        Comparison::YearEarlier => "去年同期（同比）",
    }
}

pub fn days(from: Day, to: Day, calendar: FiscalCalendar) -> String {
    let (first, last) = (calendar.month_of(from), calendar.month_of(to));
    if (from, to) == (calendar.first_day(first), calendar.last_day(last)) {
        months(first, last)
    } else if from.month() == to.month() && from < to {
        format!("{}{}–{}日", zh::month(from.month()), from.ymd().2, to.ymd().2)
    } else {
        format::days(Some(from), Some(to))
    }
}

pub fn holding(kind: PeriodKind, month: Month, year_start: u8) -> String {
    match kind {
        PeriodKind::Quarter => format::period(month, Period::Quarter, year_start),
        PeriodKind::Year => format::period(month, Period::Year, year_start),
        PeriodKind::YearToDate => months(month.period_start(12, year_start), month),
        _ => zh::month(month),
    }
}

pub fn name(kind: PeriodKind, from: Day, to: Day, calendar: FiscalCalendar) -> String {
    let first = calendar.month_of(from);
    match kind.months().filter(|months| to == calendar.last_day(first.plus(months - 1))) {
        Some(_) => holding(kind, first, calendar.year_start),
        None => days(from, to, calendar),
    }
}

pub fn own_name(period: &ReportPeriod, calendar: FiscalCalendar) -> String {
    name(period.kind, period.from, period.to, calendar)
}

pub fn ordered_in(period: &str) -> String {
    format!("{period}下单")
}

pub fn due_in(period: &str) -> String {
    format!("{period}到期")
}

pub fn open_on(day: Day) -> String {
    format!("{}未结", format::day(day))
}

pub fn figure_in(period: &str, figure: &str) -> String {
    format!("对比{period}：{figure}")
}

pub fn by_month(first: Month, last: Month) -> String {
    format!("{}，按月", months(first, last))
}

pub fn points(now: Decimal, before: Decimal) -> String {
    format!("{} 个百分点", difference(now, before, 1))
}

pub const FISCAL_YEAR: &str = "财年";
pub const MONTHS: &str = "月份划分";
pub const CALENDAR_MONTHS: &str = "自然月";
pub const WEEKS_END_ON: &str = "每周结束于";
pub const YEAR_ENDS: &str = "财年结束于";
pub const WEEKDAYS: [&str; 7] =
    ["星期一", "星期二", "星期三", "星期四", "星期五", "星期六", "星期日"];

pub fn weeks(pattern: WeekPattern) -> String {
    format!("{} 周", terms::week_pattern(pattern))
}

pub fn year_end(nearest: bool) -> &'static str {
    if nearest { "最接近月底的那天" } else { "当月最后的那天" }
}

pub fn weeks_in_force(chosen: Weeks) -> String {
    let Some(pattern) = chosen.pattern else { return CALENDAR_MONTHS.to_owned() };
    let day = WEEKDAYS[(usize::from(chosen.end_on) + 6) % 7];
    match chosen.nearest {
        true => format!("{}，到最接近年末的{day}为止", weeks(pattern)),
        false => format!("{}，到当年最后一个{day}为止", weeks(pattern)),
    }
}
