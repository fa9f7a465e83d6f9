//! The Lags tab, and the lag figures that the Overview shows.

use milepost_model::{
    Decimal, Month,
    query::{Dimension, LagSort, LagUnit},
    report::lags::{Estimate, LEAST_RANKED_LINES},
};

use super::{
    format,
    nouns::{self, lag_unit},
};
use crate::zh::{count, month, reports::TOO_EARLY};

pub const FROM: &str = "从";
pub const TO: &str = "到";
pub const UNIT: &str = "单位";
pub const TARGETS: &str = "目标";
pub const NO_TARGET: &str = "无";

pub fn unit(unit: LagUnit) -> String {
    lag_unit(unit).to_owned()
}

pub fn targets_help(unit: LagUnit) -> String {
    format!("各环节的耗时上限（{}）。", lag_unit(unit))
}

pub const P50: &str = "中位数";
pub const P90: &str = "九成不超过";
pub const P95: &str = "95% 不超过";
pub const MAX: &str = "最长";
pub const MEAN: &str = "平均";
pub const FINISHED: &str = "已完成";
pub const WAITING: &str = "等待中";
pub const STILL_WAITING: &str = "仍在等待";
pub const NEGATIVE: &str = "负值";
pub const NEGATIVE_LEFT_OUT: &str = "负值，未计入";
pub const MET_TARGET: &str = "达标率";
pub const NONE_FINISHED: &str = "还没有订单行完成这个环节。";
pub const SET_A_TARGET: &str = "请在“目标”中设置。";

pub fn show_finished(lines: u64) -> String {
    format!("查看已完成的 {} 行", count(lines))
}

pub fn show_waiting(lines: u64) -> String {
    format!("查看等待中的 {} 行", count(lines))
}

pub fn still_waiting(lines: u64) -> String {
    format!("{} 行仍在等待", count(lines))
}

pub fn negative_share(share: &str) -> String {
    format!("{share} 为负值，未计入")
}

pub fn negative_lines(lines: u64, share: &str) -> String {
    format!("未计入：耗时为负的 {} 行（{share}）", count(lines))
}

pub fn finished_only(lag: &str) -> String {
    format!("仅已完成的：{lag}")
}

pub fn brief(estimate: Estimate) -> String {
    match estimate {
        Estimate::Reached(lag) => count(lag.into()),
        Estimate::TOO_EARLY => TOO_EARLY.to_owned(),
        Estimate::AtLeast(lag) => format!("≥ {}", count(lag.into())),
    }
}

pub fn brief_mean(mean: Decimal, places: u32, is_bound: bool) -> String {
    match (is_bound, mean) {
        (false, _) => format::fixed(mean, places),
        (true, Decimal::ZERO) => TOO_EARLY.to_owned(),
        (true, _) => format!("≥ {}", format::fixed(mean, places)),
    }
}

pub fn mean(mean: Decimal, unit: LagUnit, is_bound: bool) -> String {
    match (is_bound, mean) {
        (false, _) => format::mean_lag(mean, unit),
        (true, Decimal::ZERO) => TOO_EARLY.to_owned(),
        (true, _) => format!("至少 {}", format::mean_lag(mean, unit)),
    }
}

pub fn p50_and_p90(p50: Estimate, p90: Estimate) -> String {
    if p90 == Estimate::TOO_EARLY && p50 == p90 {
        brief(p50)
    } else {
        format!("{} / {}", brief(p50), brief(p90))
    }
}

pub fn longest(lag: &str) -> String {
    format!("已完成的最长：{lag}")
}

pub fn of_lines(lines: u64) -> String {
    format!("共 {} 行", count(lines))
}

pub fn share_of_lines(share: &str) -> String {
    format!("占这些行的 {share}")
}

pub fn within_target(limit: &str) -> String {
    format!("{limit}以内")
}

pub fn missed_target(lines: u64) -> String {
    format!("{} 行未达标", count(lines))
}

pub fn show_missed_target(lines: u64) -> String {
    format!("查看未达标的 {} 行", count(lines))
}

pub fn target_in_other_unit(limit: u32, unit: LagUnit) -> String {
    format!("其目标为 {}，单位选“{}”时适用。", format::lag(limit, unit), lag_unit(unit))
}

pub const SORT_BY: &str = "排序";
pub const REVERSE: &str = "倒序";
pub const STEP: &str = "环节";
pub const NO_STEP_BEGUN: &str = "还没有订单行进入任何环节。";
pub const STEP_NOT_BEGUN: &str = "还没有订单行进入这个环节。";
pub const BY_STEP_NOTE: &str =
    "每根条形由各环节的平均耗时堆积而成，等待中的行按已等待的时间计。括号内为行数。";
pub const BOX_PLOTS_NOTE: &str =
    "箱体涵盖中间一半的行，须线涵盖八成，含等待中的行。数字为“中位数 / 九成不超过”，括号内为行数。";

pub fn sort(sort: LagSort) -> &'static str {
    match sort {
        LagSort::Lines => "行数",
        LagSort::P50 => P50,
        LagSort::P90 => P90,
        LagSort::Mean => "平均值",
        LagSort::Waiting => "等待行数",
        LagSort::Name => "名称",
    }
}

pub fn first_groups(listed: usize, all: u64, sorted_by: LagSort) -> String {
    format!("共 {} 项，按“{}”列出前 {listed} 项。", count(all), sort(sorted_by))
}

pub fn small_groups_last() -> String {
    format!("不足 {LEAST_RANKED_LINES} 行的排在最后。")
}

pub fn by_step_title(group: &Dimension) -> String {
    format!("各{}的分环节耗时", nouns::group(group))
}

pub fn mean_axis(unit: LagUnit) -> String {
    format!("平均耗时（{}）", lag_unit(unit))
}

pub fn box_plots_title(step: &str, group: &Dimension) -> String {
    format!("{step}：按{}", nouns::group(group))
}

pub const PERCENTILE: &str = "分位数";
pub const ORDER_MONTH: &str = "下单月份";
pub const NEEDS_ORDER_DATES: &str = "需要带下单日期的订单行。";
pub const P50_FINISHED_ONLY: &str = "中位数（仅已完成）";
pub const P90_FINISHED_ONLY: &str = "九成（仅已完成）";
pub const TREND_NOTE: &str = "只看已完成的行，最近几个月会显得偏快，所以实线也计入仍在等待的行。已完成的行太少、无法判断时，实线中断。";
pub const HEAT_MAP_TITLE: &str = "各下单月份的分环节耗时";
pub const HEAT_MAP_P50_NOTE: &str = "耗时的中位数，含仍在等待的行。";
pub const HEAT_MAP_P90_NOTE: &str = "九成订单行不超过的耗时，含仍在等待的行。";

pub fn ordered_in(order_month: Month) -> String {
    format!("{}下单", month(order_month))
}

pub fn trend_title(step: &str, unit: LagUnit) -> String {
    format!("{step}：各下单月份的耗时（{}）", lag_unit(unit))
}

pub fn chart_step(step: &str) -> String {
    format!("查看 {step} 的图表")
}

pub const STEPS_TITLE: &str = "环节与目标";
pub const TARGET: &str = "目标";
pub const MET: &str = "达标率";

pub fn steps_note(unit: LagUnit) -> String {
    format!("单位：{}。等待时间超过目标的行即为未达标。", lag_unit(unit))
}

pub fn step_has_negative_lags(step: &str, share: &str) -> String {
    format!("{step}：{share} 为负值，未计入。")
}

pub const LINES: &str = "行数";
pub const OF_FINISHED_LINES: &str = "占已完成的行";
pub const BIN_TO: &str = "到";
pub const SHARE: &str = "占比";

pub fn p50_rule(lag: u32) -> String {
    format!("中位数：{lag}")
}

pub fn p90_rule(lag: u32) -> String {
    format!("九成：{lag}")
}

pub fn target_rule(limit: u32) -> String {
    format!("目标：{limit}")
}

pub fn distribution_title(step: &str) -> String {
    format!("{step}：耗时分布")
}

pub fn bin(from: u32, to: u32, unit: LagUnit) -> String {
    let last = format::lag(to, unit);
    if from == to { last } else { format!("{from}–{last}") }
}

pub fn bin_from(unit: LagUnit) -> String {
    format!("从（{}）", lag_unit(unit))
}

pub fn distribution_note(finished: u64, waiting: u64) -> String {
    let finished = count(finished);
    match waiting {
        0 => format!("已完成 {finished} 行，没有等待中的行。"),
        _ => format!(
            "柱形为已完成的 {finished} 行。中位数和“九成”还计入了仍在等待的 {} 行。",
            count(waiting)
        ),
    }
}

pub fn last_bar(from: u32, to: u32, unit: LagUnit) -> String {
    format!("最后一根柱形涵盖 {from}–{}。", format::lag(to, unit))
}

pub const ALL_LINES: &str = "全部订单行";
pub const SHOW_DONE: &str = "查看届时已完成的行";
pub const SHARE_DONE_NOTE: &str = "在各耗时以内完成的行所占的比例，含仍在等待的行。";
pub const COMPARE: &str = "比较";

pub fn share_done_title(step: &str) -> String {
    format!("{step}：完成比例")
}

pub fn done_within(lag: &str) -> String {
    format!("{lag}以内完成")
}

pub fn within_heading(unit: LagUnit) -> String {
    format!("不超过（{}）", lag_unit(unit))
}
