//! What is said in reports and exports.

use milepost_model::{
    Decimal,
    notes::{About, DatasetError, DifferenceExample, Note, ProblemExample},
    query::LagUnit,
    report::{QueryError, lags::Estimate, quality::Oddity},
};

use super::{
    grammar::{count, counted, list},
    page::{forecast, format, period},
    terms,
};

pub const TOO_EARLY: &str = "为时尚早";

pub fn estimate(estimate: Estimate, unit: LagUnit) -> String {
    match estimate {
        Estimate::Reached(lag) => format::lag(lag, unit),
        Estimate::TOO_EARLY => TOO_EARLY.into(),
        Estimate::AtLeast(lag) => format!("至少 {}", format::lag(lag, unit)),
    }
}

pub fn query_error(error: &QueryError) -> String {
    match error {
        QueryError::NothingBuilt => "尚未生成任何数据：请添加文件，或回答待确认的问题".into(),
        QueryError::Currency(currencies) => {
            format!("文件中的金额有 {} 几个币种，不能相加：请选择一个", list(currencies))
        }
        QueryError::NoSuchCurrency(currency) => format!("没有币种为 {currency} 的订单行"),
        QueryError::WeeksWithMonthlySales => "月度销售无法按周划分财月：请选择自然月".into(),
        QueryError::NoSuchLine => "没有这个订单行".into(),
        QueryError::RowsUnread => "仍在读取工作区的数据行".into(),
    }
}

pub fn dataset_error(error: DatasetError) -> String {
    match error {
        DatasetError::NothingDated => {
            "这些文件中没有带日期的订单行或销售。请添加这样的文件。".into()
        }
        DatasetError::MonthCountedTwice(month) => {
            format!("{month} 既有订单又有月度销售，会重复计算。请移除其中一个文件。")
        }
    }
}

pub fn note(note: &Note) -> String {
    match note {
        Note::Problems { topic, count: problems, first } => {
            let (topic, problems) = (terms::topic(*topic), count(*problems));
            let ProblemExample { file, row, column, value } = first;
            let column = column.as_ref().map(|it| format!("“{it}”列")).unwrap_or_default();
            format!("{topic}（{problems} 处）。第一处在 {file} 第 {row} 行{column}：“{value}”。")
        }
        Note::Differences { count: all, first } => {
            let heading = format!("文件之间有 {} 处不一致，以较新的为准：", count(*all));
            let rest = (*all > first.len() as u64)
                .then(|| "  `--tables differences` 可列出全部。".to_owned());
            let lines = [heading].into_iter().chain(first.iter().map(difference)).chain(rest);
            lines.collect::<Vec<_>>().join("\n")
        }
        Note::Undated(undated) => {
            let lines = counted(undated.lines, "行");
            match undated.amount {
                Decimal::ZERO => format!("因缺少日期而未计入任何月份：{lines}"),
                worth => format!("因缺少日期而未计入任何月份：{lines}，金额 {worth}"),
            }
        }
        Note::FutureEvents { last } => format!("未计入：晚于今天的事件，最晚到 {last}"),
    }
}

fn difference(example: &DifferenceExample) -> String {
    let DifferenceExample { order, product, column, used, dropped, used_file, dropped_file } =
        example;
    let line =
        list(&[order, product].into_iter().filter(|key| !key.is_empty()).collect::<Vec<_>>());
    match column {
        Some(column) => format!(
            "  {line}：{column} 在 {used_file} 中是“{used}”，在 {dropped_file} 中原为“{dropped}”"
        ),
        None => format!("  {line}：{dropped_file} 中的一行在 {used_file} 中已不存在"),
    }
}

pub fn about_label(about: &About) -> String {
    let label = match about {
        About::AsOf(_) => "截至",
        About::AmountRule(_) => "金额",
        About::Currency(_) => "币种",
        About::DatesFrom(_) => "起始日期",
        About::DatesTo(_) => "结束日期",
        About::Filter(filter) => return format!("按{}筛选", terms::dimension(&filter.dimension)),
        About::BalancesResetIn(_) | About::BalancesNeverReset => "余额清零",
        About::BookedAt(_) | About::BookedAtEarliest => "入账时点",
        About::Weeks(_) => "财月",
        About::Period(..) => "期间",
        About::GroupBy(_) => "分组",
        About::GraceDays(_) => "宽限期",
        About::Backtest(_) => "回测",
    };
    label.into()
}

pub fn about_value(about: &About) -> String {
    match about {
        About::AsOf(day) | About::DatesFrom(day) | About::DatesTo(day) => day.to_string(),
        About::AmountRule(rule) => terms::amount_rule(rule),
        About::Currency(currency) => currency.clone(),
        About::BookedAt(milestone) => terms::milestone(milestone).into(),
        About::Filter(filter) => list(&filter.values),
        About::BalancesResetIn(month) => format!("每年 {month} 月"),
        About::BalancesNeverReset => "从不".into(),
        About::Weeks(weeks) => period::weeks_in_force(*weeks),
        About::Period(from, to) => format!("{from} 至 {to}"),
        About::GroupBy(dimension) => terms::dimension(dimension).into(),
        About::GraceDays(days) => counted((*days).into(), "天"),
        About::Backtest(backtest) => forecast::backtest(*backtest),
        About::BookedAtEarliest => "最早的里程碑".into(),
    }
}

pub fn flags(oddities: impl Iterator<Item = Oddity>) -> String {
    oddities.map(terms::oddity).collect::<Vec<_>>().join(" / ")
}

pub fn shortened_texts(texts: u64, most_characters: u64) -> (String, String) {
    let value = format!(
        "有 {} 段文本超过单元格能容纳的 {} 个字符。此处以 … 结尾，其他格式中是完整的。",
        count(texts),
        count(most_characters)
    );
    ("已截短".into(), value)
}
