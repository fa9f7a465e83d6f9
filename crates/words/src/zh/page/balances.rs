//! The Balances tab.

use milepost_model::{
    Day, Month,
    query::{Dimension, Measure, Period},
    report::balances::Span,
};

use super::{format, nouns};
pub use crate::en::page::balances::period_heading;
use crate::zh::{count, month, month_name, months};

pub const MEASURE: &str = "度量";
pub const AMOUNT: &str = "金额";
pub const QUANTITY: &str = "数量";
pub const PERIOD: &str = "期间";
pub const MONTH: &str = "月";
pub const QUARTER: &str = "季度";
pub const YEAR: &str = "年";
pub const CHART: &str = "图表";
pub const AS_LINES: &str = "折线";
pub const STACKED: &str = "堆积";
pub const OVERLAY_LAST_YEAR: &str = "叠加去年";
pub const RESET: &str = "清零";
pub const RESET_YEARLY: &str = "每年";
pub const RESET_NEVER: &str = "从不";
pub const FIND_SERIES: &str = "查找系列";
pub const BOOKED_AT: &str = "入账时点";
pub const EARLIEST_KNOWN: &str = "已知最早";

pub const CLOSING_BALANCE: &str = "期末余额";
pub const TO_MONTH_END: &str = "截至该月月底";
pub const NO_BALANCE_THEN: &str = "数据中没有当时的余额。";
pub const TOO_MUCH_UNDATED: &str = "无日期的数据过多，无法比较各期";
pub const NET_OF_REVERSALS: &str = "已扣除取消和退款";
pub const QUANTITIES_ONLY: &str = "这里显示的是数量：有金额或单价列才能得出销售额。";
pub const UNALLOCATED: &str = "含多个产品而没有单价的订单计入产品“（未知）”。添加价目表即可拆分。";
pub const ASSUMED_DATES: &str = "没有日期的取消和退款，计入该订单行最后一个事件所在的月份。";

pub fn closing_balance_of(end: Month) -> String {
    format!("{}期末余额", month(end))
}

pub fn since(never_reset: bool) -> &'static str {
    if never_reset { "有数据以来的累计销售" } else { "年初至今的累计销售" }
}

pub fn year_earlier_in(end: Month) -> String {
    format!("去年同期（{}）", month(end))
}

pub fn change_since(change: &str) -> String {
    format!("同比 {change}")
}

pub fn sales_in(measure: Measure, period: &str) -> String {
    format!("{period}{}", sales(measure))
}

pub fn runs_to(day: Day) -> String {
    format!("截至{}", format::day(day))
}

pub fn period_before(period: Period, figure: &str) -> String {
    format!("上{}：{figure}", nouns::period(period))
}

pub fn sales_of_part(months: &str, figure: &str) -> String {
    format!("{months}：{figure}")
}

pub fn amount_source(rule: &str, currency: Option<&str>) -> String {
    let rule = rule.replace('_', " ");
    match currency {
        Some(currency) => format!("金额取自“{rule}”，币种为 {currency}。"),
        None => format!("金额取自“{rule}”。"),
    }
}

pub fn undated(tally: &str) -> String {
    format!("没有日期，未计入任何月份：{tally}")
}

pub fn last_period_unfinished(runs_to: Day) -> String {
    format!("最后一期尚未结束，只到{}。", format::day(runs_to))
}

pub fn starts_within(year: &str) -> String {
    format!("数据从{year}中途开始。")
}

pub const NO_SALES: &str = "这些月份没有入账的销售。";
pub const TOTAL: &str = "合计";
pub const SALES_NOTE: &str = "取消和退款冲减其发生的月份。";
pub const TOTAL_YEAR_EARLIER: &str = "去年同期合计";
pub const YEAR_EARLIER: &str = "去年同期";
pub const BALANCE: &str = "余额";
pub const CHANGE: &str = "变动";
pub const SHOW_LINES_OF_OTHERS: &str = "查看它们的订单行";
pub const SHOW_LINES_OF_GROUP: &str = "查看其订单行";
pub const SHOW_LINES_OF_TOTAL: &str = "查看合计中的订单行";

pub fn sales(measure: Measure) -> &'static str {
    match measure {
        Measure::Amount => "销售额",
        Measure::Quantity => "销量",
    }
}

fn balance(measure: Measure, period: Period) -> String {
    let end = match period {
        Period::Month => "月底",
        Period::Quarter => "季末",
        Period::Year => "年底",
    };
    match measure {
        Measure::Amount => format!("{end}余额"),
        Measure::Quantity => format!("{end}数量余额"),
    }
}

pub fn others(groups: u64) -> String {
    format!("其他 {} 项", count(groups))
}

pub fn balance_title(measure: Measure, period: Period, group: &Dimension) -> String {
    format!("各{}的{}", nouns::group(group), balance(measure, period))
}

pub fn balance_note(never_reset: bool) -> &'static str {
    match never_reset {
        true => "余额即有数据以来的累计销售。",
        false => "余额即年初至今的累计销售。",
    }
}

pub fn sales_title(measure: Measure, period: Period) -> String {
    format!("各{}{}", nouns::period(period), sales(measure))
}

pub fn others_off_scale(groups: u64) -> String {
    format!("{}的合计超出刻度，未画出。", others(groups))
}

pub fn shaded_is_unfinished(period: Period) -> String {
    format!("阴影所在的{}尚未结束。", nouns::period(period))
}

pub fn period_with_caveats(period: &str, span: &Span, of_balances: bool) -> String {
    let caveats = [
        (span.unfinished, "，尚未结束"),
        (span.partial_year && of_balances, "，该年数据不全"),
        (span.assumed_dates, "，含无日期的取消或退款"),
    ];
    let caveats = caveats.into_iter().filter_map(|(applies, caveat)| applies.then_some(caveat));
    [period].into_iter().chain(caveats).collect()
}

pub const FIGURES: &str = "指标";
pub const BALANCES: &str = "余额";
pub const SALES: &str = "销售";
pub const SALES_TABLE_NOTE: &str = "销售可以纵向相加，也可以横向相加。";
pub const BALANCE_TABLE_NOTE: &str =
    "按期末余额从大到小排列。余额是半可加的：可以纵向相加，不能跨时间相加。";
pub const UNFINISHED_FOOTNOTE: &str = "* 尚未结束。";
pub const ASSUMED_DATES_FOOTNOTE: &str = "† 含没有日期的取消或退款。";

pub fn sales_table_title(measure: Measure, period: Period, group: &Dimension) -> String {
    format!("{}明细：按{}和{}", sales(measure), nouns::group(group), nouns::period(period))
}

pub fn balance_table_title(measure: Measure, period: Period, group: &Dimension) -> String {
    let name = balance(measure, period);
    format!("{name}明细：按{}和{}", nouns::group(group), nouns::period(period))
}

pub fn part_label(span: &Span, period: Period) -> String {
    match period {
        Period::Year => months(span.first, span.last),
        _ if span.first == span.last => month_name(span.last).to_owned(),
        _ => format!("{}–{}", span.first.number(), month_name(span.last)),
    }
}
