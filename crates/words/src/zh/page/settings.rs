//! The Data tab's card for the settings file and the remembered choices.

pub use crate::zh::messages::settings_error as invalid;

pub const TITLE: &str = "设置";
pub const ABOUT: &str =
    "设置文件包含各列的用途、流程、日历、目标和视图，不含任何数据行。命令行用 --settings 读取它。";
pub const SAVE: &str = "保存设置";
pub const OPEN: &str = "打开设置";
pub const NOTHING_REMEMBERED: &str = "此浏览器会记住您的选择，用于列相同的文件。";
pub const FORGET: &str = "忘记这些选择";
pub const RECOGNISE_AFRESH: &str = "重新识别这些文件";
pub const TOO_LARGE: &str = "文件过大，不可能是设置文件";

pub fn remembered(layouts: u64) -> String {
    format!("此浏览器记住了您对 {layouts} 种文件结构的选择。")
}

pub const NOW_DROP_FILES: &str = "它将用于您接下来拖入的文件。";

pub fn opened(file: &str) -> String {
    format!("已打开 {file}。")
}

pub fn not_opened(file: &str) -> String {
    format!("未能打开 {file}：")
}
