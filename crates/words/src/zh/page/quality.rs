//! The quality report.

use crate::zh::count;

pub const ROWS: &str = "数据行";
pub const ROWS_NOTE: &str = "读取的每一行都有去向：使用、重复、跳过（标题、空行、合计、忽略的状态、未使用的对照表）或剔除。";
pub const FILE: &str = "文件";
pub const READ: &str = "读取";
pub const USED: &str = "使用";
pub const REPEATS: &str = "重复";
pub const SKIPPED: &str = "跳过";
pub const SET_ASIDE: &str = "剔除";
pub const ALL_FILES: &str = "全部文件";

pub const MONEY: &str = "金额核对";
pub const DESTINATION: &str = "去向";
pub const AMOUNT: &str = "金额";
pub const BOOKED: &str = "计入销售额";
pub const CANCELLED: &str = "已取消";
pub const REFUNDED: &str = "已退款";
pub const UNDATED: &str = "没有日期";
pub const AFTER_AS_OF: &str = "晚于截至日期";
pub const OTHER_CURRENCIES: &str = "其他币种";
pub const IN_REPEATS: &str = "重复行中的";
pub const ORDERED: &str = "下单合计";

pub fn money_note(amount_rule: &str) -> String {
    format!("金额取自“{amount_rule}”。此处不受筛选影响。")
}

pub const FINDINGS: &str = "问题与异常";
pub const NO_FINDINGS: &str = "没有被剔除的行，没有无法读取的单元格，也没有异常的订单行。";
pub const DOWNLOAD_ALL: &str = "全部下载";
pub const SHOW_LINES: &str = "查看这些订单行";

pub fn first_examples(shown: usize, all: u64) -> String {
    format!("共 {} 处，这是前 {shown} 处", count(all))
}

pub const ROW_GONE: &str = "（整行已删除）";

pub const LEFT_OUT: &str = "未计入：没有数字用到的工作表、列和里程碑";
