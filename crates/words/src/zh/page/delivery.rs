//! On time in full.

use milepost_model::{Month, query::Dimension};

use super::{format, nouns};
use crate::zh::{count, month};

pub const ON_TIME_IN_FULL: &str = "按时足量率";
pub const EXPLAIN: &str = "按时足量率的含义";
pub const NEEDS_DELIVERY: &str = "需要一个表示已交付的里程碑。请在“数据”页选择。";
pub const NONE_DUE: &str = "还没有订单行到期。";
pub const NEEDS_REQUESTED_DATES: &str = "需要要求交期列。";
pub const ORDERS_TILE: &str = "整单按时率";
pub const ORDERS_TILE_NOTE: &str = "订单的每一行都须按时";
pub const LINES: &str = "订单行";
pub const ORDERS: &str = "订单";
pub const WHOLE_ORDERS: &str = "整单";
pub const LINES_DUE: &str = "到期行数";
pub const MISSED: &str = "未按时";
pub const LINES_ON_TIME: &str = "订单行按时率";
pub const ORDERS_DUE: &str = "到期订单数";
pub const ORDERS_ON_TIME: &str = "整单按时率";
pub const REQUESTED_MONTH: &str = "交期月份";
pub const BY_MONTH_NOTE: &str = "订单计入其最后一个到期行所在的月份。";
pub const BY_GROUP_NOTE: &str = "虚线为总体水平。括号内为到期数。";
pub const BY_MONTH_TITLE: &str = "各交期月份的按时足量率";
pub const SHARE_OF_LINES_DUE: &str = "占到期行的比例";
pub const SHARE_OF_ORDERS_DUE: &str = "占到期订单的比例";

pub fn definition(delivered: Option<&str>) -> String {
    format!(
        "在未取消且要求交期不晚于截至日期的订单行中，全部数量在要求交期当天或之前到达“{}”的比例。\
        逾期的未结行算作未按时。订单的每一行都按时，整单才算按时。以哪个里程碑为准，由“数据”页的流程决定。",
        delivered.unwrap_or("已交付")
    )
}

pub fn by_group_title(group: &Dimension) -> String {
    format!("各{}的按时足量率", nouns::group(group))
}

pub fn share_of(on_time: u64, due: u64) -> String {
    format!("{}（共 {}）", format::percent(on_time, due), count(due))
}

pub fn show_missed(lines: u64) -> String {
    format!("查看未按时的 {} 行", count(lines))
}

pub fn show_on_time(lines: u64) -> String {
    format!("查看按时的 {} 行", count(lines))
}

pub fn of_lines_due(lines: u64) -> String {
    format!("共 {} 行到期", count(lines))
}

pub fn of_orders_due(orders: u64) -> String {
    format!("共 {} 个订单到期", count(orders))
}

pub fn missed(lines: u64) -> String {
    format!("{} 行未按时", count(lines))
}

pub fn due_in(requested: Month) -> String {
    format!("{}到期", month(requested))
}

pub fn overall_rule(share: &str) -> String {
    format!("总体：{share}")
}

pub fn first_groups(listed: usize, all: u64) -> String {
    format!("共 {} 项，按到期行数列出前 {listed} 项。", count(all))
}
