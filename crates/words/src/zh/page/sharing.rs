//! The Share menu and its dialogs.

use milepost_model::keeping::PUBLISHED_WORKSPACE;

use crate::{
    figures,
    zh::{count, list},
};

pub const SHARE: &str = "分享";
pub const LINK: &str = "此视图的链接";
pub const LINK_SUMMARY: &str = "含筛选和设置，不含数据行";
pub const WORKSPACE: &str = "工作区文件";
pub const WORKSPACE_SUMMARY: &str = "全部数据，可再次打开或转交他人";
pub const PUBLISH: &str = "发布看板";
pub const PUBLISH_SUMMARY: &str = "本站点连同数据，可放到任何网站服务器上";
pub const WORKING: &str = "正在处理…";

pub fn downloaded(file: &str, bytes: u64) -> String {
    format!("已下载 {file}（{}）。", figures::megabytes(bytes))
}

pub fn failed(cause: &str) -> String {
    format!("操作失败：{cause}。")
}

pub const NO_MANIFEST: &str = "此版本缺少 site.json";
pub const SITE_UPDATED: &str = "站点已更新；请保存工作区并刷新页面";

pub fn wrong_file(path: &str) -> String {
    format!("请求 {path} 时服务器返回了别的内容")
}

pub const LINK_ABOUT: &str = "打开链接的人会用自己手头的数据看到此视图：已发布看板的数据、他们保存的工作区，或他们拖入的文件。";
pub const LINK_WARNING: &str =
    "链接不含数据行，但会写明您筛选或搜索的内容、文件名和订单行数，以及设置中的列名和状态。";
pub const LINK_FIELD: &str = "链接";
pub const COPY_LINK: &str = "复制链接";
pub const COPIED: &str = "已复制。";
pub const COPY_BY_HAND: &str = "浏览器不允许在此使用复制按钮。链接已选中，请按 Ctrl+C。";

pub const WORKSPACE_ABOUT: &str = "一个文件，包含已载入的每一行、设置和此视图。可单独或与新数据一起拖入 Milepost，也可交给命令行。";
pub const WORKSPACE_WARNING: &str = "其中也有客户和被剔除的行，请像对待原始数据一样保管。";
pub const SAVE_WORKSPACE: &str = "保存工作区";

pub fn publish_about(tab: &str) -> String {
    format!(
        "解压到任何静态网站服务器上，打开后即为带这些筛选的“{tab}”页。能打开它的人都可以下载其中的订单行。"
    )
}

pub const INCLUDED: &str = "压缩包内含";
pub const LEFT_OUT: &str = "不包含";
pub const OPTIONAL: &str = "勾选后才包含";
pub const OPTIONAL_NOTE: &str =
    "如果有数字依赖于某一项（如地区所依据的客户），该项会改用编号代替。";
pub const DOWNLOAD_SITE: &str = "下载站点";

pub fn includes_site(page: &str) -> String {
    format!("Milepost 本身：{page} 及其文件。")
}

pub fn includes_lines(lines: u64, dimensions: &[String]) -> String {
    format!(
        "{PUBLISHED_WORKSPACE}：全部 {} 个订单行（不论筛选和截至日期），含订单号、日期、数量、金额和币种。另有{}。",
        count(lines),
        list(dimensions)
    )
}

pub const INCLUDES_SETTINGS: &str =
    "这些列的列名、里程碑、日历、目标和此视图。数据行的旧版本只在有数字依赖于它时才包含。";

pub const STATUSES: &str = "状态和路径";

pub fn omissions(rows_set_aside: u64, has_statuses: bool) -> String {
    let rows = match rows_set_aside {
        0 => "被剔除的行".to_owned(),
        rows => format!("被剔除的 {} 行", count(rows)),
    };
    let statuses = match has_statuses {
        true => "状态按原文包含，状态未知的事件也在内。取消原因只保留是否取消。",
        false => "状态换成通用的名称，取消原因只保留是否取消。",
    };
    format!(
        "其余一切。{rows}、对照表中没有用到的行、其他列、文件名和搜索框中输入的内容都留在本机。{statuses}"
    )
}

pub fn masked(columns: &[String]) -> String {
    format!("已用编号代替：{}。", list(columns))
}
