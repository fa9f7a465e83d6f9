//! What surrounds the tabs: the top bar, and what stands in for a tab with nothing to draw.

use milepost_model::Day;

use super::format;
pub use crate::en::page::layout::BRAND;
use crate::zh::count;

pub const LATEST: &str = "最新";
pub const ADD_FILES: &str = "添加文件";
pub const AS_OF: &str = "截至";
pub const AS_OF_SLIDER: &str = "拖动以改变截至日期";
pub const PROGRESS: &str = "进度";
pub const LANGUAGE: &str = "语言";
pub const TABS: &str = "视图";

pub fn rows_set_aside(rows: u64) -> String {
    format!("已剔除 {} 行", count(rows))
}

pub const VIEW_FAILED: &str = "无法生成此视图";
pub const RESET_VIEW: &str = "重置视图";
pub const NOTHING_MATCHES: &str = "没有匹配的数据";
pub const CLEAR_FILTERS: &str = "清除筛选";
pub const GO_TO_LATEST: &str = "回到最新日期";
pub const NO_LINES: &str = "尚未载入订单行";
pub const NO_LINES_ADVICE: &str = "此视图需要的文件应有订单号，且每行有状态或日期。";
pub const NEEDS_MILESTONES: &str = "此视图需要两个里程碑";
pub const NEEDS_MILESTONES_ADVICE: &str = "需要第二个日期列（如发货或收货日期），或带有后续状态的流水。如果文件中已有，请为该列指定用途。";
pub const CHECK_COLUMNS: &str = "检查各列";

pub fn no_line_as_of(as_of: Day, is_filtered: bool) -> String {
    let which = if is_filtered { "符合这些筛选条件的" } else { "" };
    format!("截至{}，没有{which}订单行。", format::day(as_of))
}
