//! The few choices that every figure rests on, in plain words.

use milepost_model::{inventory::Agreement, rival_amounts::AmountReading};

use super::{count, terms};
pub use crate::en::how_read::net_sales;

pub const TITLE: &str = "这些文件是如何读取的";
pub const ABOUT: &str = "如果这里有误，请在下方修改该列的用途。";

pub const NET_SALES: &str = "净销售额";
pub const RIVALS: &str = "其他读法";
pub const COMPARE: &str = "比较金额的其他读法";
pub const COMPARING: &str = "正在尝试金额的其他读法…";
pub const NO_RIVALS: &str = "其他列都不会得出不同的金额。";

pub const SEE_HOW: &str = "查看文件是如何读取的";

pub const ORDER: &str = "订单";
pub const PRODUCT: &str = "产品";
pub const PROCESS: &str = "流程";
pub const NOT_USED: &str = "未使用";
pub const SETTINGS: &str = "设置";
pub const AMOUNT: &str = "金额";
pub const EVIDENCE: &str = "依据";
pub const NO_ORDER_NUMBER: &str = "没有订单号，每行算一个订单";
pub const NO_COLUMN: &str = "没有对应的列";

pub fn unused_files(files: usize) -> String {
    format!("有 {files} 个文件未使用。")
}

pub fn source(reading: &AmountReading) -> String {
    reading.rule.as_ref().map_or("没有金额".into(), terms::amount_rule)
}

pub fn outcome(reading: &AmountReading) -> String {
    format!("净销售额 {}", net_sales(reading))
}

pub fn without_order_date(steps: &str, first: &str) -> String {
    format!("{steps}。由于没有下单日期，销售按“{first}”的日期入账")
}

pub fn evidence(Agreement { quantity, price, amount, percent, rows }: &Agreement) -> String {
    format!("抽样的 {} 行中，{percent}% 满足 {quantity} × {price} = {amount}", count(*rows))
}
