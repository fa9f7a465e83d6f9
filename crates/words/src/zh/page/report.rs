//! The printable report: its headings, its scope and its definitions.

use milepost_model::{Day, query::LagUnit};

use super::format;
use crate::zh::{count, list};

pub const FIGURES: &str = "指标";
pub const HEADING: &str = "订单报告";
pub const DEFINITIONS: &str = "定义";

pub fn title(as_of: Day) -> String {
    format!("订单报告（截至{}）", format::day(as_of))
}

pub const AS_OF: &str = "截至";
pub const CURRENCY: &str = "币种";
pub const ORDER_DATE: &str = "下单日期";
pub const FILTERS: &str = "筛选";
pub const NO_FILTERS: &str = "无";
pub const BALANCE_SERIES: &str = "余额系列";
pub const DATA: &str = "数据";

pub fn filter_values(names: &[String]) -> String {
    list(names)
}

pub fn series_search(search: &str) -> String {
    format!("含有“{search}”的")
}

pub fn data(lines: u64, files: u64, rows_set_aside: u64) -> String {
    format!("{} 个文件，{} 个订单行；剔除 {} 行", count(files), count(lines), count(rows_set_aside))
}

pub const AS_OF_DATE: &str = "截至日期";
pub const AS_OF_DATE_MEANING: &str = "此后的事件不计入任何数字。";
pub const PERCENTILES: &str = "中位数、九成不超过（p50、p90）";
pub const PERCENTILES_MEANING: &str =
    "一半或九成的订单行不超过的耗时，含仍在等待的行。≥ 表示已完成的行太少，只能给出下限。";
pub const TRENDS: &str = "趋势";
pub const TRENDS_MEANING: &str = "Kaplan–Meier 估计，仍在等待的行按已等待的时间计入。";
pub const OPEN_LINE: &str = "未结行";
pub const OPEN_LINE_MEANING: &str = "未取消、未关闭，且数量尚未全部到达最后一个里程碑。其阶段是已到达的最远里程碑，其金额是尚未完成的部分。";
pub const ON_TIME: &str = "按时足量率";
pub const ON_TIME_MEANING: &str = "在截至日期前到期且未取消的订单行中，按要求交期全部交付的比例。";
pub const MILESTONES: &str = "里程碑";
pub const LAG: &str = "耗时";
pub const AMOUNT: &str = "金额";
pub const SALES: &str = "销售额";
pub const PATH_MEANING: &str =
    "订单行按时间先后经历的状态，不论是否为里程碑。挂起持续到该行的下一个状态。时间按自然日计。";
pub const BALANCE: &str = "余额";
pub const SALES_AT_EARLIEST_MEANING: &str =
    "订单行计入其最早里程碑所在的月份。取消或退款在发生的月份记为负的销售。";

pub fn milestones_meaning(milestones: &[String]) -> String {
    format!("{}。订单行到达里程碑的日期，以首次发生该事件为准。", milestones.join(" → "))
}

pub fn lag_meaning(unit: LagUnit) -> String {
    let unit = match unit {
        LagUnit::Days => "自然日天数",
        LagUnit::WorkingDays => "工作日天数",
        LagUnit::Hours => "小时数（向上取整）",
    };
    format!("两个里程碑之间的{unit}。负值不计入。")
}

pub fn amount_meaning(amount_rule: Option<&str>) -> String {
    let source =
        amount_rule.map_or("文件中没有金额".to_owned(), |rule| format!("取自“{rule}”"));
    format!("扣除折扣后的订购金额，不含税和运费。{source}。")
}

pub fn sales_meaning(booked_at: Option<&str>) -> String {
    format!(
        "订单行计入其{}日期所在的月份。取消或退款在发生的月份记为负的销售。",
        booked_at.unwrap_or("下单")
    )
}

pub fn balance_meaning(resets_in: Option<u8>) -> String {
    let start = resets_in.map_or("有数据以来".to_owned(), |month| format!("每年{month}月起"));
    format!("自{start}到月底的累计销售。余额可以跨产品相加，不能跨时间相加。")
}
