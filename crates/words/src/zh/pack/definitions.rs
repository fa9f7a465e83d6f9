//! The pack's terms, and what each means.

use milepost_model::{Day, query::LagUnit};

use crate::zh::{list, page::format};

pub const PERIOD: &str = "期间";
pub const AS_OF_DATE: &str = "截至日期";
pub const AMOUNT: &str = "金额";
pub const SALES: &str = "销售额";
pub const SALES_AT_EARLIEST: &str =
    "订单行计入其最早里程碑所在的月份。取消或退款在发生的月份记为负的销售。";
pub const BALANCE: &str = "月底余额";
pub const MILESTONES: &str = "里程碑";
pub const LAG: &str = "耗时";
pub const PERCENTILES: &str = "中位数、九成不超过";
pub const PERCENTILES_MEANING: &str = "一半或九成的订单行完成某个环节所需的时间。两者都是 Kaplan–Meier 估计，已考虑仍在等待的行。≥ 表示已完成的行太少，只能给出下限。";
pub const CAUSE: &str = "延误原因";
pub const CAUSE_MEANING: &str =
    "一组较慢或已变慢、且无法用偶然解释的订单行。它与延误相伴出现，未必是延误的起因。";
pub const OPEN_LINE: &str = "未结行";
pub const OPEN_LINE_MEANING: &str =
    "未取消、未关闭，且尚未全部到达最后一个里程碑的订单行。其金额是尚未完成的部分。";
pub const ON_TIME_MEANING: &str = "在已到期且未取消的订单行中，按要求交期全部交付的比例。逾期的未结行算作未按时。订单的每一行都按时，整单才算按时。";
pub const AT_RISK: &str = "有风险";
pub const AT_RISK_MEANING: &str =
    "尚未交付，且已过要求交期或预计多半会延误的订单行。无论期间如何，风险都按截至日期判断。";
pub const PATH_MEANING: &str =
    "订单行按时间先后经历的状态，不论是否为里程碑。天数是从第一个状态到最后一个状态的自然日。";

pub fn period(from: Day, to: Day) -> String {
    format!("{}至{}。", format::day(from), format::day(to))
}

pub fn as_of_date(as_of: Day) -> String {
    format!("{}。此后的事件不计入任何数字。", format::day(as_of))
}

pub fn filter(values: &[String]) -> String {
    format!("只统计取以下值之一的订单行：{}。", list(values))
}

pub fn amount(rule: &str) -> String {
    format!("扣除折扣后的订购金额，不含税和运费。取自“{rule}”。")
}

pub fn sales(booked_at: Option<&str>) -> String {
    format!(
        "订单行计入其{}日期所在的月份。取消或退款在发生的月份记为负的销售。",
        booked_at.unwrap_or("下单")
    )
}

pub fn balance(resets_in: Option<u8>) -> String {
    match resets_in {
        Some(month) => format!("即本年累计销售额：从年初（{month}月）到某月月底的销售额之和。"),
        None => "从有数据以来到某月月底的销售额之和。".to_owned(),
    }
}

pub fn milestones(names: &[String]) -> String {
    format!("{}。订单行到达里程碑的日期，以首次发生该事件为准。", names.join(" → "))
}

pub fn lag(unit: LagUnit) -> String {
    let unit = match unit {
        LagUnit::Days => "自然日天数",
        LagUnit::WorkingDays => "工作日天数",
        LagUnit::Hours => "小时数（向上取整）",
    };
    format!("两个里程碑之间的{unit}。结束早于开始的行不计入。")
}
