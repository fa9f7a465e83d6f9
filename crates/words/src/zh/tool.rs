//! What the command-line tool says.

use std::{fmt::Display, path::Path};

use milepost_model::{
    Day, Meaning,
    failure::Failure,
    inventory::{CurrencyCount, FileSummary, RowTally},
    left_out::LeftOut,
    plan::AmountRule,
    question::Question,
    report::QueryError,
    rival_amounts::AmountReading,
    script::ScriptError,
};

use super::{
    grammar::{count, counted, list},
    how_read, messages, reports, script, terms,
};

pub mod help {
    pub const ABOUT: &str = "根据订单状态数据生成累积快照、月底余额和里程碑耗时";
    pub const BUILD: &str = "写出累积快照、余额、耗时和问题表";
    pub const INSPECT: &str = "显示识别结果，并写成可编辑的设置文件";
    pub const SQL: &str = "输出 Spark SQL 脚本，用 Spark 或 Hive 表生成同样的表";

    pub const LANGUAGE: &str = "消息和报告的语言 [默认：取自 LC_ALL、LC_MESSAGES 或 LANG]";

    pub const FILES: &str = "数据文件、所在的文件夹或工作区";
    pub const SETTINGS: &str = "设置文件，由网页或 `milepost inspect` 保存";
    pub const DATE_ORDER: &str = "用于无法从自身日期判断顺序的文件";
    pub const DECIMAL: &str = "用于无法从自身数字判断小数点的文件";
    pub const ENCODING: &str = "用于非 UTF-8 的文本，如 gbk 或 windows-1252 [默认：自动推测]";
    pub const TIME_ZONE: &str = "UTC 时间按哪个时区的日期入账，如 Asia/Shanghai 或 +08:00";
    pub const AMOUNT: &str = "直接作为订单行或订单金额的列";
    pub const LINE_AMOUNT: &str = "作为每行金额的列，即使同一订单各行的值都相同";
    pub const ORDER_AMOUNT: &str = "作为整单金额的列，每个订单只计一次";
    pub const UNIT_PRICE: &str = "单价列：乘以数量并减去折扣即为金额";
    pub const ACCEPT: &str = "采用建议的列用途和流程，不再询问";

    pub const OUT: &str = "存放各表的文件夹";
    pub const REPORT: &str = "同时写出月度报告（HTML 或 Excel 工作簿）。可重复使用";
    pub const COMMENTARY: &str = "UTF-8 文本文件，其内容放在报告首页的开头";
    pub const TABLES: &str = "要写出的表";
    pub const PERIOD: &str = "记分卡的月份、季度或年份，如 2025-03、2025-Q1 或 2025。原因分析到该期末为止。财年以开始的年份为准 [默认：数据足够的最近一期]";
    pub const GROUP_BY: &str =
        "记分卡的分组：`product`、`customer`、`path`、`status` 或列名 [默认：product]";
    pub const STRICT: &str = "只要有行被剔除就报错";
    pub const AS_OF: &str = "不计此后的事件 [默认：不晚于今天的最后一个事件]";
    pub const YEAR_START: &str = "余额每年从哪个月重新累计 [默认：1]";
    pub const CURRENCY: &str = "文件有多个币种时，报告哪一个";
    pub const WORKSPACE: &str = "同时写出工作区：全部数据、设置和视图";
    pub const PUBLISH: &str = "同时写出供站点发布的工作区，如 site/workspace.milepost。其中不含文件名、被剔除的行，以及视图未用到的客户和属性";
    pub const INCLUDE: &str = "一并发布：`customer`、属性名，或表示原始状态的 `path`。可重复使用";

    pub const SETTINGS_OUT: &str = "设置写到哪里 [默认：milepost-settings.json，已存在则不写]";

    pub const SQL_SETTINGS: &str = "设置文件，由 `milepost inspect` 根据该表的样本写出";
    pub const SQL_TABLE: &str = "状态流水或里程碑日期的表或视图，如 sales.order_events";
    pub const SQL_PREFIX: &str = "脚本所建各表的名称前缀，如 reports.orders_";
    pub const SQL_PERIODIC: &str = "写出定期装载脚本，在初始装载之后运行";
}

pub const NO_DATA_FILE: &str = "给出的文件中没有数据文件";
pub const NO_CLOCK: &str = "系统时钟未设置";
pub const IS_A_FOLDER: &str = "这是一个文件夹";
pub const WRITER_STOPPED: &str = "写入中断";
pub const UTC_ASSUMED: &str =
    "有些时间是 UTC，已按 UTC 的日期入账。用 --time-zone 可改按您所在的时区入账。";

pub fn reading(name: &str) -> String {
    format!("正在读取 {name}")
}

pub fn writing(name: &str) -> String {
    format!("正在写入 {name}")
}

pub fn cannot_open(path: &Path) -> String {
    format!("无法打开 {}", path.display())
}

pub fn cannot_write(path: &Path) -> String {
    format!("无法写入 {}", path.display())
}

pub fn not_from_this_build(folder: &Path, files: &[String]) -> String {
    format!("{} 中还有并非本次生成的文件：{}。", folder.display(), list(files))
}

pub fn failure(failure: &Failure) -> String {
    format!("无法读取 {}：{}", messages::failure_subject(failure), messages::failure_cause(failure))
}

pub fn question(question: &Question) -> String {
    let remedy = match question {
        Question::DateOrder(_) => "请加上 --date-order dmy 或 --date-order mdy。",
        Question::DecimalMark(_) => "请加上 --decimal point 或 --decimal comma。",
        Question::Encoding { .. } => "请加上 --encoding，如简体中文版 Excel 用 --encoding gbk。",
        Question::TimeZone { .. } => {
            "请加上 --time-zone，如 --time-zone Asia/Shanghai 或 --time-zone UTC。"
        }
        Question::Columns { amount: Some(doubt), .. } if !doubt.fault.has_rivals() => {
            "加上 --accept 可照此继续。`milepost inspect` 会显示文件的读法。"
        }
        Question::Columns { amount: Some(_), .. } => {
            "请用相应的参数选择一种读法，或用 --amount、--unit-price 指定列。"
        }
        Question::Process(_) => {
            "对同样的文件运行 `milepost inspect` 可查看建议的流程。加上 --accept 即采用；也可编辑它写出的设置文件，再用 --settings 传入。"
        }
        Question::Columns { .. } => {
            "请对同样的文件运行 `milepost inspect`，检查它写出的设置文件，再用 --settings 传入。"
        }
        Question::Files(_) => "",
    };
    messages::question(question) + remedy
}

pub fn reading_of_amount(reading: &AmountReading, flag: &str) -> String {
    format!("{}：{}（{flag}）", how_read::source(reading), how_read::outcome(reading))
}

pub fn no_such_column(column: &str) -> String {
    format!("订单文件中都没有名为 {column} 的列")
}

pub fn query_error(error: &QueryError) -> String {
    match error {
        QueryError::Currency(_) => format!("{}（用 --currency）", reports::query_error(error)),
        _ => reports::query_error(error),
    }
}

pub fn script_error(error: &ScriptError) -> String {
    use ScriptError::{NoColumns, NoEntryDate, NoMapping, NoProcess};
    match error {
        NoMapping | NoColumns { .. } | NoEntryDate | NoProcess => format!(
            "{}`milepost inspect 样本 --settings 文件 --out 文件` 会补上它能识别的部分。",
            script::error(error)
        ),
        _ => script::error(error),
    }
}

pub const NOT_A_REPORT: &str = "文件名须以 .html 或 .xlsx 结尾";
pub const NOT_A_PERIOD: &str = "应为月份、季度或年份，如 2025-03、2025-Q1 或 2025";
pub const PERIOD_WITH_DATE_FILTER: &str = "设置中按下单日期筛选，会取代 --period：请去掉其中之一";

pub fn unknown_group(name: &str, known: &[&str]) -> String {
    format!("--group-by 指定了 {name}，但这些文件只能按 {} 分组", list(known))
}

pub fn unknown_filter(dimension: &str) -> String {
    format!("设置中按“{dimension}”筛选，但这些文件没有该列")
}

pub fn strict(rows_set_aside: u64) -> String {
    format!("有 {} 行被剔除，--strict 不允许这样", count(rows_set_aside))
}

pub fn built(lines: u64, files: u64) -> String {
    format!("已从 {} 个文件生成 {} 个订单行。", count(files), count(lines))
}

pub fn about(label: &str, value: &str) -> String {
    format!("{label}：{value}")
}

pub fn hidden_sheet_read(name: &str) -> String {
    format!("{name}：该工作表是隐藏的，已读取。")
}

pub fn left_out(what: &LeftOut) -> String {
    format!("未计入：{}", messages::left_out(what))
}

pub const HAS_SAMPLE: &str = "这些数字包含网页的示例数据，示例数据是虚构的。";

pub fn masked(columns: &[String]) -> String {
    format!("因有数字依赖于它，已用编号代替后发布：{}。", list(columns))
}

pub fn unknown_include(name: &str, known: &[&str]) -> String {
    format!("--include {name}：这些文件只有 {}", list(known))
}

pub fn settings_kept(name: &str) -> String {
    format!("{name} 已存在，未作改动。请用 --out 指定要写入的文件。")
}

pub fn settings_written(path: &Path) -> String {
    format!("已写入 {0}。编辑后，给 `milepost build` 加上 --settings {0}。", path.display())
}

pub fn file_heading(file: &FileSummary) -> String {
    format!("{}：{}（{}）", file.name, terms::kind(file.mapping.kind), terms::storage(&file.format))
}

pub fn row_tally(rows: RowTally) -> String {
    let [read, used, repeats, skipped, set_aside] =
        [rows.read, rows.used, rows.repeats, rows.skipped, rows.set_aside].map(count);
    format!("{read} 行：使用 {used}，重复 {repeats}，跳过 {skipped}，剔除 {set_aside}")
}

pub fn process(milestones: &[&str]) -> String {
    let names: Vec<_> = milestones.iter().map(|name| terms::milestone(name)).collect();
    format!("流程：{}", names.join(" → "))
}

pub fn rows(rows: u64) -> String {
    counted(rows, "行")
}

pub fn meaning(meaning: Option<&Meaning>, is_blank: bool, is_proposed: bool) -> String {
    let meaning = match meaning {
        Some(Meaning::Milestone(key)) => terms::milestone(key),
        Some(Meaning::Cancel) => "取消",
        Some(Meaning::Closed) => "关闭",
        Some(Meaning::Ignore) => "忽略",
        None if is_blank => "若是该行唯一的事件，则为第一个里程碑",
        None => "未知",
    };
    if is_proposed { format!("{meaning}（建议）") } else { meaning.to_owned() }
}

pub fn amount(rule: &AmountRule) -> String {
    format!("金额：{}", terms::amount_rule(rule))
}

pub fn currency(currency: &CurrencyCount) -> String {
    format!("币种：{}，{}", currency.currency, counted(currency.lines, "行"))
}

pub fn span(lines: u64, first: Day, last: Day) -> String {
    format!("{} 个订单行，从 {first} 到 {last}", count(lines))
}

pub fn to_settle(question: &Question) -> String {
    format!("待确认：{}", messages::question(question))
}

pub fn error(cause: impl Display) -> String {
    format!("milepost: {cause}")
}
