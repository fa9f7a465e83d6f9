//! The workspace that is kept in the browser, and what newly added files changed in it.

use milepost_model::{Day, Month, contents::Contents, keeping::Changes};

use super::{common::file_names, format};
use crate::zh::{count, month};

pub const WORKSPACE_NAME: &str = "已保存的工作区";
pub const KEEP: &str = "保存在此浏览器";
pub const KEEPING: &str = "正在保存…";
pub const KEPT: &str = "已保存在此浏览器";
pub const KEPT_BEFORE_QUESTION: &str = "已保存到待确认的问题之前";
pub const ERASE: &str = "清除";
pub const DO_NOT_KEEP: &str = "不保存";
pub const TRY_AGAIN: &str = "重试";
pub const OPEN_KEPT: &str = "打开已保存的";
pub const KEEP_INSTEAD: &str = "改为保存当前内容";
pub const INSECURE_SITE: &str = "本站点使用未加密的 HTTP，浏览器因此不允许离线使用和复制按钮，空间不足时还可能清除已保存的工作区。其他功能不受影响。";
pub const EARLIER_STATE_REMAINS: &str = "此前保存的内容仍在。";
pub const NOT_BEING_KEPT: &str = "当前看到的内容没有保存。";
pub const NOT_ERASED: &str = "无法清除已保存的工作区：";

pub fn not_kept(cause: &str) -> String {
    format!("无法保存在浏览器中：{cause}。")
}

pub const NOT_OPEN: &str = "此浏览器中保存着一个工作区，尚未打开。";
pub const CHANGED_BY_ANOTHER_TAB: &str = "另一个标签页修改了此浏览器中保存的工作区。";
pub const ENGINE_STOPPED: &str = "此浏览器中的工作区仍是引擎停止前的状态。";
pub const LINK_HAS_OTHER_SETTINGS: &str = "链接中的设置与此浏览器保存的工作区不同。";

pub const ERASED_ELSEWHERE: &str =
    "此浏览器中保存的工作区已被另一个标签页或浏览器清除。关闭本标签页后，当前内容将丢失。";
pub const KEEP_AGAIN: &str = "重新保存";

pub const NOT_READ: &str = "无法读取此浏览器中保存的内容：";
pub const DOWNLOAD_COPY: &str = "先下载副本";
pub const ERASURE_TITLE: &str = "要从浏览器中清除吗？";
pub const ERASURE_IS_FINAL: &str = "此操作无法撤销。您自己的文件不受影响。";
pub const UNREADABLE_WORKSPACE: &str = "已保存的工作区（目前无法读取）。";
pub const REMEMBERED_CHOICES: &str = "已记住的选择：列名、状态、日历和目标。";
pub const REPLACEMENT_TITLE: &str = "要替换已保存的内容吗？";
pub const REPLACEMENT_IS_FINAL: &str = "它将被清除，改为保存本标签页的内容。此操作无法撤销。";
pub const REPLACE: &str = "替换";
pub const REMOVAL_TITLE: &str = "要移除此文件吗？";
pub const REMOVAL_FROM_KEPT: &str =
    "它也会从此浏览器保存的工作区中清除。要恢复其数据，需要原文件或工作区的副本。";
pub const REMOVAL_OF_STORED: &str = "其数据来自一个工作区。要恢复，需要原文件或该工作区的副本。";
pub const REMOVE: &str = "移除";
pub const CLOSING_TITLE: &str = "要关闭这些文件吗？";
pub const CLOSING_MAY_BE_FINAL: &str =
    "已保存的工作区中没有它们，本标签页中的可能是其数据的唯一副本。";

pub fn file_with_rows(name: &str, rows: u64) -> String {
    format!("{name}，共 {} 行。", count(rows))
}

pub fn kept_workspace(contents: Option<&Contents>, changed: Option<Day>, bytes: u64) -> String {
    let what =
        contents.map(|it| format!("：来自 {} 的 {} 个订单行", file_names(it), count(it.lines)));
    let when = changed.map(|day| format!("最后修改于{}。", format::day(day)));
    let [what, when] = [what, when].map(Option::unwrap_or_default);
    format!("已保存的工作区{what}（{}）。{when}", format::file_size(bytes))
}

pub const CHANGES_TITLE: &str = "有哪些变化";
pub const RESTATED_MONTHS: &str = "被追溯调整的月份";
pub const MONTH: &str = "月份";
pub const SALES_BEFORE: &str = "原销售额";
pub const SALES_NOW: &str = "现销售额";
pub const CHANGE: &str = "变动";
pub const QUANTITY_CHANGE: &str = "数量变动";

pub fn changes_summary(changes: &Changes) -> String {
    let restated = match changes.restated.chunk_by(|a, b| a.month == b.month).count() {
        0 => "已结束的月份没有调整".to_owned(),
        months => format!("{months} 个已结束的月份有调整"),
    };
    let parts = [
        Some(format!("新增 {} 行", count(changes.new_lines))),
        Some(format!("{} 行有进展", count(changes.advanced_lines))),
        Some(format!("取消 {} 行", count(changes.cancelled_lines))),
        (changes.removed_lines > 0).then(|| format!("移除 {} 行", count(changes.removed_lines))),
        Some(restated),
        changes.differences.as_ref().map(|found| format!("{} 处不一致", count(found.count))),
    ];
    format::side_by_side(parts.into_iter().flatten())
}

pub fn restated_month(restated: Month, currency: &str) -> String {
    format!("{} {currency}", month(restated)).trim_end().to_owned()
}
