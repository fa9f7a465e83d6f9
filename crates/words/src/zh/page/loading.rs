//! Loading files, and the notices of what went wrong.

pub const DROP_TO_LOAD: &str = "松开即可载入";
pub const NOTHING_LOADED: &str = "没有载入任何内容。";
pub const EMPTY_FOLDER: &str = "文件夹是空的。";
pub const UNREADABLE_FOLDER: &str = "无法读取文件夹：";
pub const READING: &str = "正在读取…";
pub const BUSY: &str = "未作任何更改。";
pub const BUSY_ADVICE: &str = "请等文件重新读取完毕后再试。";
pub const CHANGE_FAILED: &str = "未作任何更改：";
pub const REQUEST_FAILED: &str = "无法显示：";
pub const EXPORT_FAILED: &str = "导出失败：";

pub fn file_not_loaded(file: &str) -> String {
    format!("未能载入 {file}：")
}

pub fn file_not_changed(file: &str) -> String {
    format!("未能更改 {file}：")
}

pub fn file_not_saved(file: &str) -> String {
    format!("未能保存 {file}：")
}

pub const ENGINE_STOPPED: &str = "引擎已停止。";
pub const ENGINE_NOT_STARTED: &str = "引擎无法启动。";
pub const ENGINE_RESTARTED: &str = "引擎曾停止，现已重启。";
pub const RELOAD_INCOMPLETE: &str = "部分内容未能重新载入：";

pub fn nothing_is_loaded(cause: &str) -> String {
    format!("当前没有载入任何内容。原因：{cause}")
}

pub fn files_are_read_again(cause: &str) -> String {
    format!("将重新读取已载入的文件。原因：{cause}")
}
