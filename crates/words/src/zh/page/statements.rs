//! Sales beside the budget, and bridged to the ledger.

use milepost_model::{Decimal, Month, query::Dimension, report::statements::Withheld};

use super::{format, nouns};
use crate::zh::months;

pub const WHAT_A_ROW_IS: &str = "其数字在“余额”页与销售额并列对比，不计入销售额。";
pub const ONLY_AMOUNTS: &str = "这里比较的是金额。请选择“金额”后查看。";

pub const AGAINST_BUDGET: &str = "销售额与预算对比";
pub const BUDGET_NOTE: &str = "两者都像余额一样累计，只含有预算的月份。";
pub const WHOLE_BUDGET: &str = "阴影所在的期间尚未结束，其预算按全额计。";
pub const ACTUAL: &str = "实际";
pub const BUDGET: &str = "预算";
pub const VARIANCE: &str = "差额";
pub const VARIANCE_PERCENT: &str = "差异率";
pub const PERIOD: &str = "期间";

pub fn variance_title(dimension: Option<&Dimension>) -> String {
    dimension.map_or("预算差额".into(), |it| format!("各{}的预算差额", nouns::group(it)))
}

pub fn variance_note((first, last): (Month, Month)) -> String {
    format!("{}，差额最大的在前。", months(first, last))
}

pub fn budget_withheld(why: &Withheld) -> String {
    withheld("预算", why)
}

pub const BRIDGE: &str = "销售额与总账的调节";
pub const STEP: &str = "调节项";
pub const STEPS: [&str; 6] = ["销售额", "跨期", "取消", "无日期的行", "未能解释", "总账"];
pub const KEEPS_CANCELLED: &str = "总账似乎没有冲回已取消的订单。";
pub const UNDATED_IN_TOTAL: &str = "没有日期的行只计入合计。";

pub fn booked_at(milestone: Option<&str>) -> String {
    match milestone {
        Some(name) => format!("假定总账在“{name}”时确认销售，两者最吻合。"),
        None => "假定总账与这些数字同时确认销售，两者最吻合。".into(),
    }
}

pub fn ledger_withheld(why: &Withheld) -> String {
    withheld("总账", why)
}

fn withheld(what: &str, why: &Withheld) -> String {
    match why {
        Withheld::NotSplitBy(it) => {
            format!("{what}没有按{}细分。去掉该筛选即可查看。", nouns::group(it))
        }
        Withheld::OtherMonths => format!("{what}中没有这些月份。"),
    }
}

pub fn opening(balance: &Result<Decimal, Withheld>) -> String {
    match balance {
        Ok(balance) => format!("余额从期初余额 {} 开始累计。", format::money(*balance)),
        Err(Withheld::NotSplitBy(it)) => {
            format!("期初余额没有按{}细分，因此未计入。", nouns::group(it))
        }
        Err(Withheld::OtherMonths) => String::new(),
    }
}
