//! The questions that block a build, and their answers.

use milepost_model::DateOrder;

pub use crate::en::page::questions::number_example;
use crate::zh::count;

pub const DATE_ORDER: &str = "日在前，还是月在前？";
pub const DECIMAL_MARK: &str = "哪个符号是小数点？";
pub const MIXED_CELLS: &str = "与您的回答不符的单元格会列在“问题与异常”中。";
pub const FILES: &str = "是少了文件，还是多了文件？";
pub const AMOUNT: &str = "哪一列是金额？";
pub const ADD_UP: &str = "这些文件的销售应当相加吗？";
pub const KEEP_ROLES: &str = "保留这些用途";
pub const OR_BY_HAND: &str = "或者自行指定各列的用途：";
pub const ADD_FILE: &str = "添加文件";
pub const CURRENCY: &str = "要显示哪个币种？";
pub const CURRENCY_CAUSE: &str = "这些文件有多个币种，不同币种不会相加。可以随时切换。";

pub fn date_example(order: DateOrder) -> &'static str {
    match order {
        DateOrder::Dmy => "04/03 是3月4日",
        DateOrder::Mdy => "04/03 是4月3日",
        DateOrder::Ymd => "24/04/03 是2024年4月3日",
    }
}

pub fn currency_answer(currency: &str, lines: u64) -> String {
    format!("{currency} · {} 行", count(lines))
}
