//! The dialog in which the month's pack is put together.

use milepost_model::pack::PackFormat;

pub const PACK: &str = "月度报告";
pub const PACK_SUMMARY: &str = "可打印或邮寄的报告，或 Excel 工作簿";
pub const TITLE: &str = "标题";
pub const COMMENTARY: &str = "评述";
pub const COMMENTARY_HINT: &str = "读者最先应当知道的事。只写入这一份报告。";
pub const SECTIONS: &str = "首页之后的章节";
pub const NAME_ORDERS: &str = "列出风险最高的订单及其客户";
pub const KEPT: &str = "这些选择随设置一起保存，评述不保存。";
pub const FORMAT: &str = "格式";
pub const DOWNLOAD: &str = "下载报告";

pub const ABOUT: &str =
    "首页按当前筛选汇总“概览”页所选的期间：主要指标、延误原因、风险订单和预算差额。";

pub fn group_of(section: &str) -> String {
    format!("{section}：分组方式")
}

pub fn as_on_the_page(group: &str) -> String {
    format!("与页面相同（{group}）")
}

pub fn format_name(format: PackFormat) -> &'static str {
    match format {
        PackFormat::Html => "HTML（可打印）",
        PackFormat::Xlsx => "Excel",
    }
}
