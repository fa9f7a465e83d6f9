//! The Overview's findings, and the chart that each opens.

use milepost_model::{
    Decimal, Month,
    query::{Dimension, LagUnit},
    report::{
        Member,
        causes::{Cause, CauseKind},
    },
};

use super::{common, format, nouns, orders};
use crate::{
    cause_parts::{Part, part_of_overall, says_what_it_is, whole_percent},
    zh::{count, month, months, terms},
};

pub const SEARCHING: &str = "正在查找原因…";
pub const NOTHING_SLOWER: &str = "没有环节变慢";
pub const TOO_FEW: &str = "历史数据太少，无法发现变化";
pub const TOO_FEW_WHY: &str = "至少需要几十个订单，并跨两个月以上。";
pub const ALL_LINES: &str = "全部订单行";
pub const THE_REST: &str = "其余";
pub const LINES: &str = "行数";
pub const MEAN: &str = "平均";
pub const SHARE: &str = "行数占比";
pub const CHANGE_BEGINS: &str = "变化开始";

pub fn nothing_slower(first: Month, last: Month) -> String {
    format!("在{}下单的订单行中，没有哪个环节或分组的变慢超出随机波动。", months(first, last))
}

pub fn segment(values: &[(Dimension, Member)]) -> String {
    let value = |(dimension, member): &(Dimension, Member)| {
        let (heading, label) = match dimension {
            Dimension::Status(_) => (nouns::group(dimension), orders::state(&member.key)),
            _ => (common::dimension(dimension), terms::member(member)),
        };
        match says_what_it_is(dimension, &heading, member) {
            true => format!("“{label}”"),
            false => format!("{heading}“{label}”"),
        }
    };
    match values {
        [] => ALL_LINES.to_owned(),
        _ => values.iter().map(value).collect::<Vec<_>>().join("中的"),
    }
}

pub fn title(kind: CauseKind, step: &str) -> String {
    match kind {
        CauseKind::Rate => format!("{step}：变慢了"),
        CauseKind::Mix => format!("{step}：较慢的分组占比上升"),
        CauseKind::Standing => format!("{step}：一直较慢"),
    }
}

pub fn finding(cause: &Cause, from: &str, to: &str, unit: LagUnit) -> String {
    let (who, lines) = (segment(&cause.segment), count(cause.lines));
    let at_least = if cause.is_lower_bound { "至少" } else { "" };
    let (added, units) = (format::fixed(cause.added, 1), nouns::counted_unit(unit));
    let (step, longer) = (format!("从{from}到{to}"), format!("{at_least}多用 {added} {units}"));
    let [share_before, share] = cause.shares.map(whole_percent);
    let Some(since) = cause.since.map(month) else {
        return format!("{who}{step}比其余{longer}。涉及 {lines} 行，占全部的 {share}。");
    };
    let figure = |value: Decimal| format!("{} {units}", format::fixed(value, 1));
    let (own, overall) = (figure(cause.contribution), figure(cause.overall));
    let part = match part_of_overall(cause) {
        Part::Slight => String::new(),
        Part::Some => format!("；整体增加的 {overall}中，它占 {own}"),
        Part::All => format!("；整体增加的 {overall}都来自它"),
        Part::Offset => format!("，使全部订单行的平均耗时增加 {own}"),
    };
    match cause.kind {
        _ if cause.segment.is_empty() => {
            format!("自{since}起，订单行{step}普遍{longer}。涉及 {lines} 行。")
        }
        CauseKind::Mix => format!(
            "自{since}起，{who}的行数占比从 {share_before} 升至 {share}，而它{step}比其余{longer}。涉及 {lines} 行{part}。"
        ),
        _ => format!("自{since}起，{who}{step}{longer}。涉及 {lines} 行{part}。"),
    }
}

pub fn chart_title(cause: &Cause, step: &str, unit: LagUnit) -> String {
    let who = segment(&cause.segment);
    match cause.kind {
        CauseKind::Mix => format!("{who}：在 {step} 中的行数占比"),
        _ => format!("{who}：{step} 的平均耗时（{}）", nouns::lag_unit(unit)),
    }
}

pub fn chart_note(cause: &Cause, unit: LagUnit) -> String {
    format!(
        "按下单月份。等待中的行按已等待的时间计，每行最多计 {}。这只说明什么与延迟相伴出现，不能证明因果。",
        format::lag(cause.ceiling, unit)
    )
}

pub fn column(who: &str, figure: &str) -> String {
    format!("{who}：{figure}")
}

pub fn show_lines(lines: u64) -> String {
    format!("查看 {} 行", count(lines))
}
