//! The Data tab's card for a file: its kind, its spellings and the roles of its columns.

use milepost_model::{DateOrder, DecimalMark, Form, Kind, Need};

use super::format;
pub use crate::zh::terms::role;
use crate::zh::{counted, list, terms};

pub const QUESTION: &str = "各列分别是什么？";
pub const KIND: &str = "类型";
pub const UNUSED: &str = "未使用：其中没有订单、产品或客户。";
pub const DATES: &str = "日期";
pub const DECIMAL_MARK: &str = "小数点";
pub const WILL_BE_READ_AGAIN: &str = "将重新读取该文件。";

pub fn date_order(order: DateOrder) -> &'static str {
    match order {
        DateOrder::Dmy => "日在前",
        DateOrder::Mdy => "月在前",
        DateOrder::Ymd => "年在前",
    }
}

pub fn proven_date_order(order: DateOrder) -> &'static str {
    match order {
        DateOrder::Dmy => "日期：由数据可知，日在前",
        DateOrder::Mdy => "日期：由数据可知，月在前",
        DateOrder::Ymd => "日期：由数据可知，年在前",
    }
}

pub fn decimal_mark(mark: DecimalMark) -> &'static str {
    match mark {
        DecimalMark::Point => "圆点",
        DecimalMark::Comma => "逗号",
    }
}

pub fn proven_decimal_mark(mark: DecimalMark) -> &'static str {
    match mark {
        DecimalMark::Point => "小数点：由数据可知，是圆点",
        DecimalMark::Comma => "小数点：由数据可知，是逗号",
    }
}

pub fn file_facts(file_format: &str, bytes: u64, rows: Option<u64>, columns: u64) -> String {
    let mut facts = vec![file_format.to_owned(), format::file_size(bytes)];
    facts.extend(rows.map(|rows| counted(rows, "行")));
    facts.push(counted(columns, "列"));
    format::side_by_side(facts)
}

pub fn several_files(first: &str, others: u64) -> String {
    format!("{first} 及另外 {}", counted(others, "个文件"))
}

pub fn listed_file(bytes: u64, rows: Option<u64>) -> String {
    let rows = rows.map(|rows| counted(rows, "行"));
    format::side_by_side([format::file_size(bytes)].into_iter().chain(rows).collect::<Vec<_>>())
}

pub fn show_all_files(files: u64) -> String {
    format!("显示全部 {}", counted(files, "个文件"))
}

pub fn what_a_row_is(kind: Kind) -> &'static str {
    match kind {
        Kind::Events => "每行是一次状态变更。",
        Kind::MilestoneColumns => "每行是一个订单或订单行，带有各个日期。",
        Kind::OrderLines => "每行是另一文件中某个订单的一条明细。",
        Kind::Lookup => "每行说明一个代码或键的含义。",
        Kind::MonthlySales => "每行是一个产品一个月的销售。",
    }
}

pub fn still_needs(missing: &[Need]) -> String {
    let missing: Vec<String> = missing.iter().copied().map(terms::need).collect();
    format!("这类文件还需要：{}。", list(&missing))
}

pub const COLUMN: &str = "列";
pub const ROLE: &str = "用途";
pub const FIRST_VALUES: &str = "前几个值";
pub const SHOW_MAIN: &str = "只显示主要的列";
pub const NEW_MILESTONE_DATE: &str = "新里程碑的日期";

pub fn columns_of(file: &str) -> String {
    format!("{file} 的列")
}

pub fn show_all(columns: usize) -> String {
    format!("显示全部 {columns} 列")
}

pub fn spare_columns(attributes: u64, measures: u64, ignored: u64) -> String {
    format!("{attributes} 个属性，{measures} 个度量，忽略 {ignored} 列")
}

pub fn role_of(column: &str) -> String {
    format!("“{column}”的用途")
}

pub fn form_of(column: &str) -> String {
    format!("“{column}”的形式")
}

pub fn milestone_date(milestone: &str) -> String {
    format!("{milestone}日期")
}

pub fn milestone_quantity(milestone: &str) -> String {
    format!("{milestone}数量")
}

pub fn form(form: Form) -> &'static str {
    match form {
        Form::Value => "原值",
        Form::Key => "对照表的键",
        Form::Year => "其中的年",
        Form::Month => "其中的月",
        Form::Day => "其中的日",
        Form::Time => "其中的时间",
    }
}
