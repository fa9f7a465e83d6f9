//! Questions, failures, and what is left out.

use milepost_model::{
    MAX_MILESTONES, ParseError, SettingsError,
    failure::{Failure, LakeFormat, RequestError},
    left_out::{LeftOut, Unused},
    question::{
        Ambiguity, AmountDoubt, AmountFault, CellAt, FilesFault, OutOfReach, ProcessDoubt, Question,
    },
};

use super::{
    grammar::{count, list},
    reading, reports, script, terms,
};

const OVERFLOW: &str = "合计超过 922 万亿，即 Milepost 能精确累加的上限";

pub fn question(question: &Question) -> String {
    match question {
        Question::DateOrder(ambiguity) => ambiguous(ambiguity, "日在前还是月在前"),
        Question::DecimalMark(ambiguity) => ambiguous(ambiguity, "小数点是圆点还是逗号"),
        Question::Encoding { cell: CellAt { name, row, column, value, .. }, guessed } => format!(
            "{name}：推测其编码为 {guessed}，但这样读不出“{column}”列，如“{value}”（第 {row} 行）。"
        ),
        Question::TimeZone { name, minutes_east, .. } => format!(
            "{name}：其中的时间为 UTC，且都是 UTC+{:02}:{:02} 的零点，所以算哪一天取决于时区。",
            minutes_east / 60,
            minutes_east % 60
        ),
        Question::Columns { name, amount: Some(doubt), .. } => amount(name, doubt),
        Question::Columns { name, missing, .. } => {
            let missing: Vec<String> = missing.iter().copied().map(terms::need).collect();
            format!("{name}：未能识别出这些列：{}。", list(&missing))
        }
        Question::Process(doubt) => process(doubt),
        Question::Files(fault) => files(fault),
    }
}

fn ambiguous(Ambiguity { cell, mixed }: &Ambiguity, what: &str) -> String {
    let CellAt { name, row, column, value, .. } = cell;
    let why = if *mixed { "各行写法不一，无法确定" } else { "没有哪一行能确定" };
    format!("{name}：{why}{what}，如“{value}”（第 {row} 行，“{column}”列）。")
}

fn amount(name: &str, doubt: &AmountDoubt) -> String {
    let AmountDoubt { fault, candidates, out_of_reach, added_to, largest } = doubt;
    let other = added_to.as_deref().unwrap_or_default();
    let cause = match *fault {
        AmountFault::NoSales => "未能识别出金额或单价列".into(),
        AmountFault::FarFromTotals { far, orders } => format!(
            "金额存疑，{} 个订单中有 {} 个的总额超过各行之和的两倍或不足一半",
            count(orders),
            count(far)
        ),
        AmountFault::TotalsFollowPrices => "金额存疑，订单总额反而与各行的单价相符".into(),
        AmountFault::OneLineOutweighs => {
            let cell = largest.iter().map(|CellAt { row, column, value, .. }| {
                format!("（第 {row} 行“{column}”列的 {value}）")
            });
            format!("金额存疑，有一行的金额超过其余各行之和的十倍{}", String::from_iter(cell))
        }
        AmountFault::LargelyNegative => {
            "金额存疑，负数行抵消了其余各行的大部分金额，它们可能是支出或提现，而不是退货".into()
        }
        AmountFault::MostlyEmpty => "金额存疑，该列在大多数行中为空".into(),
        AmountFault::MostlyUndated => {
            return format!("{name}：大多数销售没有下单日期，将不计入任何月份。日期也许在另一列。");
        }
        AmountFault::AddedToOthers => {
            return format!(
                "{name} 和 {other} 的列不同，却有同一时期的不同订单。两者可能是同一批销售的重复记录，也可能有一个不是销售。保留这些用途即可将两者相加，否则请移除其中一个文件。"
            );
        }
        AmountFault::RepeatedOnRows => {
            "金额存疑，同一笔销售的各行金额都相同，可能是整笔的金额".into()
        }
        AmountFault::Unproven => "金额存疑，从列名和合计都看不出哪一列是金额".into(),
        AmountFault::UnrelatedToPrices => "金额存疑，它与单价 × 数量没有关系".into(),
    };
    match (out_of_reach, candidates.len()) {
        (Some(OutOfReach::Prices { file }), _) => format!(
            "{name}：所有订单行都没有金额。{file} 中有价格，但没有一行能按产品编号与之对应。"
        ),
        (Some(OutOfReach::Nested { column }), _) => format!(
            "{name}：所有订单行都没有金额。价格嵌在“{column}”列的单元格内，Milepost 无法读取。请按每个订单行一行导出。"
        ),
        (None, 0) => format!("{name}：{cause}。"),
        (None, 1) => format!("{name}：{cause}。唯一的金额类列是 {}。", candidates[0]),
        _ => format!("{name}：{cause}。金额类的列有 {}。", list(candidates)),
    }
}

fn process(doubt: &ProcessDoubt) -> String {
    match doubt {
        ProcessDoubt::UnknownStatuses { listed, more } => {
            let named =
                listed.iter().map(|(status, rows)| format!("“{status}”（{} 行）", count(*rows)));
            let all: Vec<String> =
                named.chain((*more > 0).then(|| format!("另外 {more} 种"))).collect();
            format!("Milepost 不知道这些状态的含义：{}。", list(&all))
        }
        ProcessDoubt::NoFirstMilestone { earliest } => format!(
            "没有哪个状态或日期列表明何时下单。已知最早的里程碑是“{}”。",
            terms::milestone(earliest)
        ),
        ProcessDoubt::NotUsuallyFirst { milestone } => {
            format!("“{}”通常不是订单行最先发生的事。", terms::milestone(milestone))
        }
    }
}

fn files(fault: &FilesFault) -> String {
    match fault {
        FilesFault::NoUsableRow { first: CellAt { name, row, column, value, .. }, cause } => {
            let column =
                if column.is_empty() { String::new() } else { format!("“{column}”列") };
            format!(
                "{name}：没有一行可用。第 {row} 行{column}，“{value}”：{}。",
                terms::cause(*cause)
            )
        }
        FilesFault::UnexplainedDateKeys { name, column } => {
            format!("{name}：“{column}”列是代理键而不是日期。请添加对应的日期维度表。")
        }
        FilesFault::LinesWithoutDates => {
            "这些订单行没有日期。请添加含有订单日期或状态流水的文件。".into()
        }
        FilesFault::Dataset(error) => reports::dataset_error(*error),
    }
}

pub fn failure_subject(failure: &Failure) -> String {
    match failure {
        Failure::Unreadable { name, .. }
        | Failure::LakeTable { name, .. }
        | Failure::NotRereadable { name } => name.clone(),
        Failure::Overflow { names, .. } => list(names),
        Failure::Settings(_) => "设置".into(),
    }
}

pub fn failure_cause(failure: &Failure) -> String {
    match failure {
        Failure::Unreadable { error, .. } => reading::error(error),
        Failure::LakeTable { format, .. } => {
            let table = match format {
                LakeFormat::Delta => "日志不全、文件缺失、带删除向量或列映射的 Delta 表",
                LakeFormat::Iceberg => " Iceberg 表",
                LakeFormat::Hudi => " Hudi 表",
            };
            format!("这是{table}，其文件夹中还有已被替换的行；请将该表导出为 Parquet 或 CSV")
        }
        Failure::NotRereadable { .. } => {
            "它来自工作区，而工作区只保存各列当时读取的结果；请先添加原文件，再做修改".into()
        }
        Failure::Overflow { largest: None, .. } => OVERFLOW.into(),
        Failure::Overflow { largest: Some(CellAt { name, row, column, value, .. }), .. } => {
            format!("{OVERFLOW}；最大的数是 {value}，在 {name} 第 {row} 行“{column}”列")
        }
        Failure::Settings(error) => settings_error(error),
    }
}

pub fn settings_error(error: &SettingsError) -> String {
    match error {
        SettingsError::Malformed { detail } => format!("不是 Milepost 的设置文件：{detail}"),
        SettingsError::Newer { found, newest } => {
            format!("该设置的格式版本为 {found}，来自较新的 Milepost；当前版本最高支持 {newest}")
        }
        SettingsError::TooManyMilestones => format!("一个流程最多有 {MAX_MILESTONES} 个里程碑"),
        SettingsError::MilestoneName(name) => {
            format!("每个里程碑都要有自己的名称，而“{name}”为空或已被占用")
        }
        SettingsError::YearStart => "year_start 必须是 1 到 12 的月份".into(),
    }
}

pub fn parse_error(error: ParseError) -> &'static str {
    match error {
        ParseError::NotADay => "应为 1900 至 2199 年间的日期，如 2016-08-31",
        ParseError::NotAMonth => "应为月份，如 2016-08",
        ParseError::NotANumber => "应为数字，如 1250.50",
    }
}

pub fn request_error(error: &RequestError) -> String {
    match error {
        RequestError::Query(error) => reports::query_error(error),
        RequestError::Write(error) => reading::write_error(error),
        RequestError::Script(error) => script::error(error),
        RequestError::Overflow => OVERFLOW.into(),
        RequestError::FiguresWouldChange => {
            "有些数字依赖于将被略去的内容；请更正被剔除的行，或包含更多的列".into()
        }
        RequestError::NoRoom => {
            "浏览器没有空间存放该文件；请在上次导出后等一分钟、退出无痕窗口，或改用命令行".into()
        }
        RequestError::NoWorker => "写入程序未能启动；请检查网络连接".into(),
        RequestError::WriterStopped { detail } => {
            let detail = detail.as_deref().unwrap_or("没有响应");
            format!("无法写入文件（{detail}）；CSV 和命令行所需的内存较少")
        }
        RequestError::Other { detail } => detail.clone(),
    }
}

pub fn left_out(left_out: &LeftOut) -> String {
    match left_out {
        LeftOut::Sheet { workbook, sheet } => {
            let hidden = if sheet.is_hidden { "隐藏的" } else { "" };
            format!("{workbook}：未读取{hidden}工作表“{}”。", sheet.name)
        }
        LeftOut::List { name } => format!("{name}：该文件对订单没有补充，未使用。"),
        LeftOut::Mappings => "设置中的列与这些文件都不匹配，已重新识别。".to_owned(),
        LeftOut::Columns { name, columns, why } => {
            let names = list(columns);
            match why {
                Unused::Ignored => format!("{name}：没有数字用到 {names} 列。"),
                Unused::Type(type_name) => {
                    format!("{name}：{names} 列的类型 {type_name} 无法使用。")
                }
                Unused::Crowded(most) => {
                    format!("{name}：{names} 列的取值超过 {} 种，不用于分组。", count(*most))
                }
            }
        }
        LeftOut::Milestone { key, is_over_limit } => {
            let name = terms::milestone(key);
            match is_over_limit {
                true => format!("里程碑“{name}”不在流程中，流程最多有 {MAX_MILESTONES} 个里程碑。"),
                false => format!("里程碑“{name}”不在流程中。"),
            }
        }
    }
}

pub fn unused_column(why: &Unused) -> String {
    match why {
        Unused::Ignored => "已忽略".into(),
        Unused::Type(type_name) => format!("已跳过：其类型 {type_name} 无法使用"),
        Unused::Crowded(most) => format!("已跳过：取值超过 {} 种", count(*most)),
    }
}
