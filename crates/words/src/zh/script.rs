//! What is said when no Spark script can be written.

use milepost_model::{
    Mapping,
    script::{ScriptError, Unsupported},
};

use super::{grammar::list, terms};

pub fn error(error: &ScriptError) -> String {
    match error {
        ScriptError::TableName { name } => {
            format!("“{name}”不能用作表名。请使用字母、数字和 _，如 sales.order_events。")
        }
        ScriptError::Overwrite { table } => {
            format!("脚本会用自己生成的表覆盖 {table}。请换一个前缀。")
        }
        ScriptError::Layouts { mappings } => format!(
            "脚本只读取一张状态流水表或里程碑日期表，而设置描述的是{}。",
            list(&mappings.iter().map(layout).collect::<Vec<_>>())
        ),
        ScriptError::NoMapping => "设置中缺少源表的列。".into(),
        ScriptError::NoColumns { roles } => format!(
            "设置中缺少这些用途的列：{}。",
            list(&roles.iter().map(terms::role).collect::<Vec<_>>())
        ),
        ScriptError::NoEntryDate => "设置中缺少登记日期，定期装载要用它确定增量的起点。".into(),
        ScriptError::NoProcess => "设置中缺少流程及各状态的含义。".into(),
        ScriptError::Unsupported { settings } => settings.iter().map(unsupported).collect(),
    }
}

fn layout(mapping: &Mapping) -> String {
    format!("{}（{}）", terms::kind(mapping.kind), list(&mapping.names()))
}

fn unsupported(setting: &Unsupported) -> String {
    match setting {
        Unsupported::FiscalWeeks => "脚本不能按周划分财月。请选择自然月。".into(),
        Unsupported::Role { column, role } => {
            format!("脚本不能把“{column}”列读作{}。", terms::role(role))
        }
        Unsupported::SurrogateKey { column } => format!("脚本不能查找代理键“{column}”。"),
        Unsupported::PartOfValue { column, role } => {
            format!("脚本不能把“{column}”列读作{}的一部分。", terms::role(role))
        }
        Unsupported::MilestoneName { name } => format!("里程碑“{name}”的列名会与已有的列重名。"),
        Unsupported::CurrencyWithoutColumn { currency } => {
            format!("没有币种列，脚本无法选择币种 {currency}。")
        }
        Unsupported::FilterWithoutColumn { dimension } => {
            format!("“{}”不是源表的列，脚本不能按它筛选。", terms::dimension(dimension))
        }
        Unsupported::LagsInWorkingDays => "脚本不能按工作日计算耗时。".into(),
        Unsupported::LagsInHours => "脚本不能按小时计算耗时。".into(),
    }
}
