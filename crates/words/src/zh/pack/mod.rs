//! The month's pack.

pub mod definitions;

use std::cmp::Ordering;

use milepost_model::{
    Day, Month,
    pack::SectionKind,
    query::{Dimension, LagUnit, Measure},
};

use super::page::{format, nouns};
use crate::zh::{count, list, month};

pub const TITLE: &str = "订单与销售";
pub const SAMPLE: &str = "示例数据：这些数字来自虚构的订单。";
pub const ORDERS: &str = "订单数";
pub const ON_TIME_IN_FULL: &str = "按时足量率";
pub const CAUSES_FOUND: &str = "延误原因";
pub const ORDERS_AT_RISK: &str = "风险订单";
pub const VARIANCE_TO_PLAN: &str = "预算差额";
pub const NO_BUDGET: &str = "文件中没有可与销售额对比的预算。";
pub const BUDGET_OF_OTHER_MONTHS: &str = "预算中没有这些月份。";
pub const WHOLE_BUDGET: &str = "最后一个月尚未结束，其预算按全额计。";

pub fn amounts_in(currency: &str) -> String {
    format!("币种：{currency}")
}

pub fn unfinished(runs_to: Day) -> String {
    format!("本期订单只到{}。", format::day(runs_to))
}

pub fn undated(tally: &str) -> String {
    format!("因没有日期而未计入销售额：{tally}。")
}

pub fn tally(lines: u64, value: Option<&str>) -> String {
    match value {
        Some(value) => format!("{} 行（金额 {value}）", count(lines)),
        None => format!("{} 行", count(lines)),
    }
}

pub fn sales(measure: Measure) -> &'static str {
    match measure {
        Measure::Amount => "销售额",
        Measure::Quantity => "销量",
    }
}

pub fn running_total(measure: Measure, never_reset: bool) -> &'static str {
    match (measure, never_reset) {
        (Measure::Amount, false) => "本年累计销售额",
        (Measure::Amount, true) => "累计销售额",
        (Measure::Quantity, false) => "本年累计销量",
        (Measure::Quantity, true) => "累计销量",
    }
}

pub fn balance_at_end_of(last: Month) -> String {
    format!("{}的月底余额", month(last))
}

pub fn median_of(step: &str) -> String {
    format!("{step}（中位数）")
}

pub fn unit_after(_: u32, unit: LagUnit) -> String {
    nouns::counted_unit(unit).to_owned()
}

pub fn nine_in_ten_within(lag: u32, unit: LagUnit) -> String {
    format!("九成不超过 {}", format::lag(lag, unit))
}

pub fn open_lines_on(day: Day) -> String {
    format!("{}的未结行", format::day(day))
}

pub fn against(period: &str, figure: &str) -> String {
    format!("对比{period}（{figure}）")
}

pub fn lead(words: &str) -> String {
    format!("{words}。")
}

pub fn nothing_awaited(as_of: Day) -> String {
    format!("截至{}，没有待交付的订单行。", format::day(as_of))
}

pub fn risk_unknown(as_of: Day, tally: &str) -> String {
    format!("截至{}，有 {tally}待交付。它们没有交期或预测，无法判断风险。", format::day(as_of))
}

pub fn nothing_at_risk(as_of: Day) -> String {
    format!("截至{}，没有已逾期或可能延误的订单行。", format::day(as_of))
}

pub fn at_risk(as_of: Day, tally: &str, overdue: u64, likely_late: u64) -> String {
    format!(
        "截至{}，有 {tally}存在风险：{} 行已逾期，{} 行可能延误。",
        format::day(as_of),
        count(overdue),
        count(likely_late)
    )
}

pub fn budget_not_split(filter: &str) -> String {
    format!("这些数字按{filter}筛选过，而预算没有按此细分。")
}

pub fn against_plan(months: &str, sales: Ordering, gap: &str) -> String {
    match sales {
        Ordering::Less => format!("{months}的销售额比预算少 {gap}。"),
        Ordering::Equal => format!("{months}的销售额与预算持平。"),
        Ordering::Greater => format!("{months}的销售额比预算多 {gap}。"),
    }
}

pub const CAUSES_MESSAGE: &str = "各图显示的是与延误相伴的因素，并不能证明因果。";
pub const DEFINITIONS: &str = "定义";
pub const TIE_OUT: &str = "数据核对";

pub fn section(kind: SectionKind) -> &'static str {
    match kind {
        SectionKind::Sales => "销售",
        SectionKind::Balances => "月底余额",
        SectionKind::Plan => "预算与总账",
        SectionKind::Backlog => "接单与在手订单",
        SectionKind::Scorecard => "记分卡",
        SectionKind::Lags => "耗时",
        SectionKind::Causes => "原因的逐月走势",
        SectionKind::OnTime => "按时交付",
        SectionKind::OpenOrders => "未结订单",
        SectionKind::Paths => "路径",
    }
}

pub fn regrouped(chosen: &str, used: &str) -> String {
    format!("文件中没有“{chosen}”列，因此改按{used}分组。")
}

fn on_a_year_earlier(change: Option<&str>) -> String {
    change.map(|change| format!("，同比 {change}")).unwrap_or_default()
}

pub fn sales_message(measure: Measure, months: &str, sold: &str, change: Option<&str>) -> String {
    format!("{months}的{}为 {sold}{}。", sales(measure), on_a_year_earlier(change))
}

pub fn balance_message(name: &str, day: Day, balance: &str, change: Option<&str>) -> String {
    format!("截至{}，{name}为 {balance}{}。", format::day(day), on_a_year_earlier(change))
}

pub fn ordered_message(period: &str, tally: &str) -> String {
    format!("{period}共下单 {tally}。")
}

pub fn booked_message(period: &str, booked: &str) -> String {
    format!("{period}接单 {booked}。")
}

pub fn backlog_message(period: &str, booked: &str, opening: &str, closing: &str) -> String {
    format!("{}在手订单从 {opening} 变为 {closing}。", booked_message(period, booked))
}

pub fn lags_message(
    period: &str,
    step: &str,
    median: u32,
    nine_in_ten: Option<u32>,
    unit: LagUnit,
) -> String {
    let most = nine_in_ten.map(|lag| format!("，{}", nine_in_ten_within(lag, unit)));
    format!(
        "{period}下单的订单行，“{step}”的耗时一半不超过 {}{}。",
        format::lag(median, unit),
        most.unwrap_or_default()
    )
}

pub fn lags_too_early(period: &str) -> String {
    format!("对{period}下单的订单行，现在给出中位数还为时尚早。")
}

pub fn longest_step(step: &str) -> String {
    format!("最长的环节是“{step}”。")
}

pub fn none_due(period: &str) -> String {
    format!("{period}没有订单行到期。")
}

pub fn on_time_message(period: &str, due: u64, share: &str) -> String {
    format!("{period}共 {} 行到期，其中 {share} 按时足量交付。", count(due))
}

pub fn open_message(day: Day, tally: &str) -> String {
    format!("截至{}，未结订单共 {tally}。", format::day(day))
}

pub fn paths_message(period: &str, paths: u64, on_commonest: u64) -> String {
    format!(
        "{period}下单的订单行共有 {} 种路径，最常见的一种有 {} 行。",
        count(paths),
        count(on_commonest)
    )
}

pub fn source(lines: u64, files: u64, rows_set_aside: u64) -> String {
    format!(
        "这些数字来自 {} 个文件中的 {} 个订单行，剔除 {} 行。",
        count(files),
        count(lines),
        count(rows_set_aside)
    )
}

pub fn left_out(sections: &[String]) -> String {
    let quoted: Vec<_> = sections.iter().map(|name| format!("“{name}”")).collect();
    format!("文件中没有{}所需的数字。", list(&quoted))
}

pub const MOST_AT_RISK: &str = "风险最高的订单";
pub const BALANCE_BY_MONTH: &str = "各月的月底余额";
pub const RUNNING_AGAINST_PLAN: &str = "销售额与预算对比";
pub const LAG_BY_MONTH: &str = "各下单月份的耗时";
pub const LAG_BY_STEP: &str = "各环节的耗时";
pub const ON_TIME_BY_MONTH: &str = "各月的按时率";
pub const OPEN_BY_MONTH: &str = "各月底的未结订单";
pub const AGEING: &str = "未结行的停滞时间";
pub const COMMONEST_PATHS: &str = "最常见的路径";
pub const TIME_AT_STATUS: &str = "各状态的停留时间";
pub const WHERE_ROWS_WENT: &str = "数据行的去向";
pub const WHERE_MONEY_WENT: &str = "金额的去向";

fn of_each(group: &Dimension, figure: &str) -> String {
    format!("各{}的{figure}", nouns::group(group))
}

pub fn sales_by_month(measure: Measure) -> String {
    format!("各月的{}", sales(measure))
}

pub fn sales_by(measure: Measure, group: &Dimension) -> String {
    of_each(group, sales(measure))
}

pub fn balances_by(group: &Dimension) -> String {
    of_each(group, "月底余额")
}

pub fn variance_by(group: &Dimension) -> String {
    of_each(group, "预算差额")
}

pub fn scorecard_by(group: &Dimension) -> String {
    of_each(group, "运营指标")
}

pub fn backlog_by(group: &Dimension) -> String {
    of_each(group, "接单")
}

pub fn lag_by(group: &Dimension) -> String {
    of_each(group, "耗时")
}

pub fn on_time_by(group: &Dimension) -> String {
    of_each(group, "按时率")
}

pub fn open_by(group: &Dimension) -> String {
    of_each(group, "未结订单")
}

pub const NET_OF_REVERSALS: &str = "已扣除取消和退款";
pub const OVER_PLANNED_MONTHS: &str = "累计数，只含有预算的月份";
pub const BY_MONTH: &str = "按月";
pub const BY_DUE_MONTH: &str = "占当月到期数的比例";
pub const ALL_PERIODS: &str = "全部期间";
pub const SHADED_UNFINISHED: &str = "阴影所在的月份尚未结束。";
pub const LISTED_BY_BALANCE: &str = "列出的是月底余额最大的几项。";
pub const BALANCES_NOTE: &str = "余额可以纵向相加，不能跨月相加。";
pub const LARGEST_DIFFERENCE_FIRST: &str = "差额最大的在前。";
pub const VARIANCE_IS_TO_LAST_YEAR: &str = "差额以去年同期的接单金额为基准。";
pub const MEDIANS_DO_NOT_ADD: &str = "各环节的中位数之和未必等于全程的中位数。";
pub const AGEING_NOTE: &str = "每行计入已到达的最远里程碑，按距最近一次事件的天数分档。";
pub const RISK_NOTE: &str = "订单的日期取自其中最可能延误的一行。";

pub fn step_in(step: &str, unit: LagUnit) -> String {
    format!("{step}（{}）", nouns::lag_unit(unit))
}

pub fn lags_are_of(step: &str, unit: LagUnit) -> String {
    format!("“中位数”和“九成不超过”是“{step}”的耗时（{}）。", nouns::lag_unit(unit))
}

pub fn most_lines(listed: u64, all: u64) -> String {
    format!("共 {} 项，列出行数最多的 {listed} 项。", count(all))
}

pub fn open_by_stage(has_amounts: bool) -> &'static str {
    if has_amounts {
        "金额，按已到达的最远里程碑"
    } else {
        "行数，按已到达的最远里程碑"
    }
}

pub fn share_by_order_month(who: &str) -> String {
    format!("{who}：占当月订单行的比例")
}

pub fn mean_by_order_month(who: &str, unit: LagUnit) -> String {
    format!("{who}：各下单月份的平均耗时（{}）", nouns::lag_unit(unit))
}

pub const FIGURES: &str = "数据表";
pub const CONTINUED: &str = "续表";
pub const TOTAL: &str = "合计";
pub const ALL_LINES: &str = "全部行";
pub const THESE_LINES: &str = "这些行";
pub const PERIOD: &str = "期间";
pub const MONTH: &str = "月份";
pub const ORDER_MONTH: &str = "下单月份";
pub const DUE_MONTH: &str = "交期月份";
pub const ORDER: &str = "订单";
pub const CUSTOMER: &str = "客户";
pub const DUE: &str = "交期";
pub const EXPECTED: &str = "预计交付";
pub const CHANCE_LATE: &str = "延误概率";
pub const VALUE_AT_RISK: &str = "风险金额";
pub const LINES: &str = "订单行";
pub const VALUE: &str = "金额";
pub const SHARE: &str = "占比";
pub const CHANGE: &str = "变动";
pub const YEAR_EARLIER: &str = "去年同期";
pub const BALANCE: &str = "余额";
pub const PLAN: &str = "预算";
pub const STEP: &str = "环节";
pub const STAGE: &str = "最远里程碑";
pub const MEDIAN: &str = "中位数";
pub const NINE_IN_TEN: &str = "九成不超过";
pub const FINISHED: &str = "已完成";
pub const WAITING: &str = "仍在等待";
pub const TARGET: &str = "目标";
pub const TARGET_MET: &str = "达标率";
pub const ON_TIME: &str = "按时率";
pub const WHOLE_ORDERS: &str = "整单";
pub const LINES_DUE: &str = "到期行数";
pub const MISSED: &str = "未按时";
pub const PATH: &str = "路径";
pub const STATUS: &str = "状态";
pub const MEDIAN_DAYS: &str = "天数中位数";
pub const CANCELLED: &str = "已取消";
pub const STILL_OPEN: &str = "仍未结";

pub fn others(groups: u64) -> String {
    format!("其他 {} 项", count(groups))
}

pub fn change_from(period: &str) -> String {
    format!("对比{period}")
}

pub const SUMMARY: &str = "摘要";
pub const HEADLINE_FIGURES: &str = "主要指标";
pub const BEFORE: &str = "对比值";
pub const COMPARED_WITH: &str = "对比期间";
pub const NOTE: &str = "说明";
pub const TERM: &str = "术语";
pub const MEANING: &str = "含义";
pub const POINTS: &str = "个百分点";

pub fn name_with_unit(name: &str, unit: &str) -> String {
    format!("{name}（{unit}）")
}
