//! Explain, which splits a change among the values of a dimension.

use milepost_model::{
    Decimal,
    query::{LagUnit, Measure},
    report::explanation::Figure,
};

use super::nouns::counted_unit;
pub use crate::en::page::explain::{effect, level};

pub const EXPLAIN: &str = "分析原因";
pub const WORKING: &str = "正在计算…";
pub const SPLIT_BY: &str = "拆分维度";
pub const CONTRIBUTION: &str = "贡献";
pub const RATE: &str = "自身变化";
pub const PRICE: &str = "价格";
pub const VOLUME: &str = "销量";
pub const MIX: &str = "结构";
pub const NO_LINES: &str = "其中一期没有可比较的订单行。";
pub const IN_TABLES: &str =
    "要分析金额、耗时、交付或取消的变化，请点击该变化，或在其单元格上按 E。";

pub fn title(figure: Figure, step: &str, member: Option<&str>) -> String {
    let what = match figure {
        Figure::Lag(_) => step,
        Figure::OnTime { .. } => "按时足量率",
        Figure::DaysLate { .. } => "延误天数",
        Figure::Cancelled => "取消率",
        Figure::Sales(Measure::Amount) => "销售额",
        Figure::Sales(Measure::Quantity) => "销量",
        Figure::Booked => "接单金额",
    };
    match member {
        Some(member) => format!("{member}：{what}的变化"),
        None => format!("{what}的变化"),
    }
}

pub fn summary(figure: Figure, unit: LagUnit, periods: [(&str, Decimal); 2]) -> String {
    let [(earlier, before), (later, now)] = periods;
    let (subject, units) = match figure {
        Figure::Lag(_) => ("平均值", counted_unit(unit)),
        Figure::DaysLate { .. } => ("平均值", "天"),
        Figure::OnTime { .. } | Figure::Cancelled => ("比例", "个百分点"),
        Figure::Sales(_) | Figure::Booked => ("合计", ""),
    };
    let change = format!("{} {units}", effect(figure, Decimal(now.0.saturating_sub(before.0))));
    format!(
        "{subject}从{earlier}的 {} 变为{later}的 {}，变动 {}。",
        level(figure, before),
        level(figure, now),
        change.trim_end()
    )
}

pub fn note(figure: Figure) -> String {
    const OF_MEANS: &str =
        "“自身变化”是该项比以前变好或变差带来的影响，“结构”是其行数占比增减带来的影响。";
    match figure {
        Figure::Sales(Measure::Quantity) => "各项贡献之和等于总变动。".into(),
        Figure::Sales(_) | Figure::Booked => {
            "“价格”来自产品售价的涨跌，“销量”来自按此前均价计算的件数增减，\
            “结构”来自向高价或低价产品的转移。"
                .into()
        }
        Figure::Lag(_) => format!(
            "{OF_MEANS}分位数不能相加，所以这里用平均值，等待中的行按已等待的时间计。两期订单行的观察时长相同。"
        ),
        _ => OF_MEANS.into(),
    }
}
