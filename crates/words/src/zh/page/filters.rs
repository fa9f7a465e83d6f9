//! The filter bar and its pickers.

use crate::zh::count;

pub const FILTERS: &str = "筛选";
pub const ORDER_DATE: &str = "下单日期";
pub const MORE_FILTERS: &str = "更多筛选";
pub const CLEAR_ALL: &str = "全部清除";
pub const CURRENCY: &str = "币种";
pub const GROUP_BY: &str = "分组";
pub const YEAR_STARTS: &str = "起始月份";
pub const FROM: &str = "从";
pub const TO: &str = "到";
pub const ANY_DATE: &str = "不限日期";
pub const FROM_AFTER_TO: &str = "开始日期晚于结束日期，其间没有下单日期。";
pub const SEARCH: &str = "搜索";
pub const NOTHING_MATCHES: &str = "没有匹配项。";

pub fn last_months(months: i32) -> String {
    format!("最近 {months} 个月")
}

pub fn largest_listed(listed: usize, matching: u64) -> String {
    format!("共 {} 项，这是行数最多的 {listed} 项。其余请搜索。", count(matching))
}
