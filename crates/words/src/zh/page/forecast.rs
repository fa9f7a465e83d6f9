//! The forecast: when open lines will arrive, and how far that can be trusted.

use milepost_model::{
    Day,
    report::forecast::{Arrival, Backtest, Predictor, RowsOf},
    selection::Standing,
};

use super::{format, nouns};
use crate::{
    backtest_parts::{BacktestParts, MOST_NAMED},
    zh::{count, list, month_name},
};

pub const VALUE_AT_RISK: &str = "风险金额";
pub const OVERDUE_OR_LIKELY_LATE: &str = "已逾期或可能延误";
pub const EXPECTED_TO_SHIP: &str = "预计发货";
pub const WORKING: &str = "正在计算预测…";
pub const NO_FORECAST: &str = "历史数据太少";
pub const NEEDS_DUE_DATES: &str = "需要交期";
pub const NEEDS_SHIPPING: &str = "需要发货里程碑";

pub fn standing(standing: Standing) -> &'static str {
    match standing {
        Standing::Overdue => "已逾期",
        Standing::LikelyLate => "可能延误",
        Standing::OnTrack => "进展正常",
        Standing::Unrated => "没有交期或无法预测",
    }
}

pub fn lines_worth(value: &str) -> String {
    format!("订单行金额 {value}")
}

pub fn of_open_lines_by(day: Day) -> String {
    format!("未结行中，到{}为止", format::day(day))
}

pub fn unrated(lines: u64) -> String {
    format!("{} 行没有交期或无法预测", count(lines))
}

pub fn backtest(backtest: Option<Backtest>) -> String {
    let Some(backtest) = backtest else {
        return "已交付的行太少，无法据此预测。".to_owned();
    };
    let BacktestParts { days_off, due_days_off, percent_held } = BacktestParts::of(backtest);
    let due = due_days_off.map(|off| format!("，而交期平均偏差 {off} 天")).unwrap_or_default();
    format!(
        "用过去的日期回测，预测平均偏差 {days_off} 天{due}。有 {percent_held}% 落在预测区间内。"
    )
}

pub fn goes_by(predictors: &[Predictor]) -> String {
    let mut names = vec!["所处阶段".to_owned(), "已等待时间".to_owned()];
    names.extend(predictors.iter().take(MOST_NAMED).map(predictor));
    let more = predictors.len().saturating_sub(MOST_NAMED);
    names.extend((more > 0).then(|| format!("另外 {more} 项")));
    format!("预测依据：{}。", list(&names))
}

fn predictor(predictor: &Predictor) -> String {
    let name = match predictor {
        Predictor::Dimension(dimension) => return nouns::group(dimension),
        Predictor::DueDate => "交期",
        Predictor::Weekday => "星期几",
        Predictor::EarlierSteps => "此前环节的耗时",
        Predictor::Quantity => "数量",
        Predictor::Amount => "金额",
    };
    name.to_owned()
}

pub const TITLE: &str = "预计交付";
pub const CUSTOMERS: &str = "客户";
pub const EXPECTED: &str = "预计日期";
pub const UNDATED: &str = "无法判断";
pub const RANGE: &str = "区间";
pub const CHANCE_LATE: &str = "延误概率";
pub const LINES_AT_RISK: &str = "有风险的行";
pub const ALL_DELIVERED: &str = "所有未结行都已交付。";

pub fn list_note(rows_of: RowsOf, has_due_dates: bool) -> String {
    let first = if has_due_dates { "风险最高的在前。" } else { "金额最大的在前。" };
    let rows = match rows_of {
        RowsOf::Lines => "预计八成的交付会落在区间内。",
        RowsOf::Orders => "订单显示其最可能延误的那一行的日期。",
        RowsOf::Customers => "点击客户可打开其最可能延误的那一行。",
    };
    format!("{first}{rows}")
}

pub fn show_at_risk(lines: u64) -> String {
    format!("查看有风险的 {} 行", count(lines))
}

/// `1月3–9日`, `12月28日–1月4日`
pub fn range(Arrival { early, late, .. }: Arrival) -> String {
    let short = |day: Day| format!("{}{}日", month_name(day.month()), day.ymd().2);
    match late.month().0 - early.month().0 {
        0 if early == late => short(late),
        0 => format!("{}{}–{}日", month_name(early.month()), early.ymd().2, late.ymd().2),
        ..6 => format!("{}–{}", short(early), short(late)),
        _ => format!("{}–{}", format::day(early), format::day(late)),
    }
}
