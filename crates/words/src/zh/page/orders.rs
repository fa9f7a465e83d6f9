//! The Orders tab, and a line's timeline.

use milepost_model::{Decimal, report::paths};

use super::format;
use crate::zh::count;

pub const SEARCH: &str = "搜索订单行";
pub const GRID: &str = "订单行";
pub const NO_MATCH: &str = "没有订单行符合此搜索和所选范围。";
pub const NO_DATE: &str = "无日期";

pub fn heading(column: &str) -> Option<&'static str> {
    Some(match column {
        "order_number" => "订单号",
        "product_code" => "产品编号",
        "line_number" => "行号",
        "customer_number" => "客户编号",
        "order_amount" => "订单金额",
        "currency" => "币种",
        "cancel_date" => "取消日期",
        "request_delivery_date" => "要求交期",
        "refund_amount" => "退款金额",
        "state" => "状态",
        "stage" => "阶段",
        "idle_days" => "停滞天数",
        "flags" => "异常",
        "counted_amount" => "计入金额",
        "counted_quantity" => "计入数量",
        "lag_days" => "耗时（天）",
        "lag_working_days" => "耗时（工作日）",
        "lag_hours" => "耗时（小时）",
        "lag_state" => "环节状态",
        "early_date" => "较早日期",
        "expected_date" => "预计日期",
        "late_date" => "较晚日期",
        "miss_probability" => "延误概率",
        "file" => "文件",
        "row" => "行",
        "column" => "列",
        "value" => "值",
        "problem" => "问题",
        "used_value" => "现值",
        "dropped_value" => "原值",
        "used_file" => "现值所在文件",
        "dropped_file" => "原值所在文件",
        _ => return None,
    })
}

pub fn last_date(milestone: &str) -> String {
    format!("最后{milestone}日期")
}

pub fn state(exported: &str) -> &str {
    match exported {
        "open" => "未结",
        "completed" | "finished" => "已完成",
        "cancelled" => "已取消",
        "negative" => "负值",
        "waiting" => "等待中",
        paths::CANCEL => "取消",
        paths::CLOSE => "关闭",
        _ => {
            let times = paths::TIMES.iter().position(|it| *it == exported);
            times.map_or(exported, |times| ["从未", "1 次", "2 次", "3 次及以上"][times])
        }
    }
}

pub fn timeline_title(order: &str, product: &str) -> String {
    format!("订单 {order} · {product}")
}

pub fn days_later(days: u32) -> String {
    format!("+{} 天", count(days.into()))
}

pub fn quantity(quantity: Decimal) -> String {
    format!("数量 {}", format::exact(quantity))
}

pub fn source(file: &str, row: u64) -> String {
    format!("{file} 第 {} 行", count(row))
}

pub const CANCELLED_EVENT: &str = "已取消";
pub const CLOSED_EVENT: &str = "已关闭";
pub const DESCRIBING_ROW: &str = "订单行";

pub fn total_and_rest(tally: &str, money: &str) -> String {
    format!("{tally}，另有 {money} 不属于任何订单行")
}
