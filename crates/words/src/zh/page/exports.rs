//! The Export menu, with its dialog for Spark SQL.

use milepost_model::protocol::{Export, ExportFormat};

pub use crate::en::page::exports::{SPARK_ITEM, SPARK_TITLE, format_name};

pub const EXPORT: &str = "导出";
pub const FORMAT: &str = "格式";

pub fn table(export: Export) -> (&'static str, &'static str) {
    match export {
        Export::Snapshot => ("累积快照", "每个订单行一行，含各里程碑"),
        Export::Balances => ("余额", "各产品的销售额和月底余额"),
        Export::Lags => ("耗时", "各环节、各产品耗时的分位数"),
        Export::Paths => ("路径", "每种状态序列的行数和天数"),
        Export::Scorecard => ("记分卡", "本期各分组的在手订单和交付表现"),
        Export::Causes => ("原因", "各环节因何变慢，从何时开始"),
        Export::Forecast => ("预测", "每个未结行的预计交付日期"),
        _ => ("问题", "被剔除的行和有误的单元格，不受筛选影响"),
    }
}

pub fn scope(is_filtered: bool, scope: &str) -> String {
    match is_filtered {
        true => format!("筛选条件与屏幕上相同。{scope}。"),
        false => format!("未筛选。{scope}。"),
    }
}

pub fn these_lines_as(format: ExportFormat) -> String {
    format!("将这些行导出为 {}", format_name(format))
}

pub const SPARK_ITEM_NOTE: &str = "处理全部历史数据的脚本";
pub const SPARK_ABOUT: &str = "初始装载按屏幕上的列、流程和筛选条件，从 Spark 或 Hive 的状态流水表或里程碑日期表生成累积快照、月度销售、余额和耗时。之后由定期装载追加新登记的数据。两者都用 spark-sql -f 运行。";
pub const EVENT_TABLE: &str = "源表";
pub const TABLE_PREFIX: &str = "所建或所覆盖各表的名称前缀";
pub const DOWNLOAD_PERIODIC_LOAD: &str = "下载定期装载脚本";
pub const DOWNLOAD_FULL_LOAD: &str = "下载初始装载脚本";

pub fn no_script(cause: &str) -> String {
    format!("无法生成脚本：{}。", cause.trim_end_matches('。'))
}
