//! The names of the things that Milepost knows.

use milepost_model::{
    Form, Kind, Need, Role,
    inventory::Storage,
    plan::{AmountRule, AmountSource, DiscountUnit},
    query::Dimension,
    report::{
        Member, UNKNOWN,
        quality::{Cause, Oddity, Topic},
    },
};

use super::{grammar::count, reading};
pub use crate::en::terms::week_pattern;

pub fn kind(kind: Kind) -> &'static str {
    match kind {
        Kind::Events => "状态流水",
        Kind::MilestoneColumns => "里程碑日期列",
        Kind::OrderLines => "订单明细",
        Kind::Lookup => "对照表",
        Kind::MonthlySales => "月度销售",
    }
}

pub fn role(role: &Role) -> String {
    let plain = match role {
        Role::Milestone(key) => return format!("{}日期", milestone(key)),
        Role::MilestoneQuantity(key) => return format!("{}数量", milestone(key)),
        Role::Ignore => "忽略",
        Role::Attribute => "属性",
        Role::Measure => "度量",
        Role::OrderMeasure => "整单度量",
        Role::Rate => "比率或单位数值",
        Role::Budget => "预算",
        Role::Ledger => "总账销售额",
        Role::OpeningBalance => "期初余额",
        Role::Order => "订单号",
        Role::Line => "行号",
        Role::Product => "产品",
        Role::ProductName => "产品名称",
        Role::Customer => "客户",
        Role::Status => "状态",
        Role::StatusName => "状态名称",
        Role::ListKey => "对照表的键",
        Role::IncludedTax => "所含税额或运费",
        Role::Date => "日期",
        Role::Month => "月份",
        Role::Quantity => "数量",
        Role::Amount => "金额",
        Role::GrossAmount => "折前金额",
        Role::UnitPrice => "单价",
        Role::Discount => "折扣",
        Role::DiscountPercent => "折扣百分比",
        Role::DiscountPerUnit => "单位折扣",
        Role::OrderDiscount => "整单折扣",
        Role::OrderTotal => "订单总额",
        Role::OrderAmount => "整单金额，分摊到各行",
        Role::ReturnedQuantity => "退货数量",
        Role::Refund => "退款",
        Role::RefundDate => "退款日期",
        Role::Currency => "币种",
        Role::RequestedDate => "要求交期",
        Role::CancelledQuantity => "取消数量",
        Role::OpenQuantity => "未交数量",
        Role::CancelDate => "取消日期",
        Role::CancelFlag => "取消标记",
        Role::EventId => "记录编号",
        Role::EntryDate => "登记日期",
        Role::LastModified => "最后修改时间",
        Role::EffectiveDate => "生效日期",
        Role::ExpiryDate => "失效日期",
    };
    plain.into()
}

pub fn role_in_form(of: &Role, form: Form) -> String {
    let part = match form {
        Form::Value => return role(of),
        Form::Key => "键",
        Form::Year => "年",
        Form::Month => "月",
        Form::Day => "日",
        Form::Time => "时间",
    };
    format!("{}（{part}）", role(of))
}

pub fn need(need: Need) -> String {
    let plain = match need {
        Need::Order => "订单号",
        Need::Product => "产品",
        Need::Status => "状态",
        Need::FewerStatuses(most) => return format!("取值不超过 {} 种的状态", count(most.into())),
        Need::Date => "日期",
        Need::MilestoneDate => "里程碑日期",
        Need::Key => "键",
        Need::Month => "月份",
        Need::Amount => "金额",
    };
    plain.into()
}

pub fn dimension(dimension: &Dimension) -> &str {
    match dimension {
        Dimension::Product => "产品",
        Dimension::Customer => "客户",
        Dimension::Path => "路径",
        Dimension::CurrentStatus => "当前状态",
        Dimension::Attribute(name) | Dimension::Status(name) => name,
    }
}

pub fn member(member: &Member) -> &str {
    match member.label() {
        UNKNOWN => "（未知）",
        label => label,
    }
}

pub fn milestone(key: &str) -> &str {
    match key {
        "order" => "下单",
        "confirm" => "确认",
        "pay" => "付款",
        "allocate" => "分配库房",
        "pick" => "拣货",
        "packing" => "打包",
        "ship" => "发货",
        "invoice" => "开票",
        "receive" => "收货",
        "complete" => "完成",
        _ => key,
    }
}

pub fn topic(topic: Topic) -> String {
    match topic {
        Topic::Row(why) => format!("整行剔除：{}", cause(why)),
        Topic::Cell(why @ (Cause::StrayQuote | Cause::RowsInQuotes)) => {
            format!("该行保留：{}", cause(why))
        }
        Topic::Cell(why) => format!("单元格留空：{}", cause(why)),
        Topic::Difference => "文件之间不一致：以较新的为准".into(),
        Topic::Line(why) => format!("订单行保留：{}", oddity(why)),
    }
}

pub fn cause(cause: Cause) -> &'static str {
    match cause {
        Cause::Empty => "必需的值为空",
        Cause::NotADate => "不是日期",
        Cause::NotANumber => "不是数字",
        Cause::TooLarge => "数值过大",
        Cause::TooManyFields => "字段比表头多，可能是分隔符未加引号",
        Cause::TooFewFields => "字段比表头少，可能是该行被截断",
        Cause::RoundedKey => "编号已被电子表格四舍五入",
        Cause::UnknownStatus => "未知状态",
        Cause::UnknownDateKey => "对照表中没有这个日期键",
        Cause::NoSale => "不是销售（如手续费、结算款、小费或报价）",
        Cause::NoLines => "订单既无明细也无金额",
        Cause::PartOfLine => "属于另一订单行，金额已计入该行",
        Cause::ActivityBegun => "是活动的开始，以其结束为准",
        Cause::StrayDate => "日期比其他日期早几十年",
        Cause::ErrorCell => "电子表格的错误值",
        Cause::StrayQuote => "多余的引号已按文本读取，其后各行照常计入",
        Cause::RowsInQuotes => "带引号的单元格里有疑似数据行的内容，可能是多了一个引号",
    }
}

pub fn oddity(oddity: Oddity) -> &'static str {
    match oddity {
        Oddity::NoOrderDate => "没有下单日期",
        Oddity::SkippedMilestone => "跳过了里程碑",
        Oddity::OutOfSequence => "里程碑顺序颠倒",
        Oddity::MoreThanOrdered => "流转数量多于订购数量",
        Oddity::AfterToday => "有晚于今天的事件",
        Oddity::UndatedReversal => "取消或退款没有日期",
        Oddity::NoAmount => "没有金额",
        Oddity::TotalDiffers => "各行之和与订单总额不符",
        Oddity::NotInLookup => "对照表中没有这个键",
    }
}

pub fn storage(storage: &Storage) -> String {
    let description = reading::description(&storage.description);
    let traits = [
        Some(description.as_str()),
        storage.sheet.as_ref().filter(|sheet| sheet.is_hidden).map(|_| "已隐藏"),
        storage.encoding.as_deref(),
        storage.lacks_header.then_some("无表头"),
        storage.is_gzipped.then_some("gzip"),
        storage.is_zipped.then_some("zip"),
    ];
    traits.into_iter().flatten().collect::<Vec<_>>().join("，")
}

pub fn amount_rule(rule: &AmountRule) -> String {
    rule.0.iter().map(amount_source).collect::<Vec<_>>().join("；")
}

fn amount_source(source: &AmountSource) -> String {
    let AmountSource {
        column,
        is_repeated,
        list,
        times_quantity,
        less_discount,
        less_order_discount,
        shared_total,
        less_tax,
    } = source;
    let mut formula =
        list.as_ref().map_or_else(|| column.clone(), |list| format!("{list} 中的 {column}"));
    formula.extend(is_repeated.then_some("，每个订单只计一次"));
    formula.extend(times_quantity.iter().map(|quantity| format!(" × {quantity}")));
    formula.extend(less_discount.iter().map(|(discount, unit)| match unit {
        DiscountUnit::Money => format!("，减去 {discount}"),
        DiscountUnit::MoneyPerUnit => format!("，每件减去 {discount}"),
        DiscountUnit::Percent => format!("，减去 {discount}（百分比）"),
        DiscountUnit::SharePaid => format!(" × {discount}（实付比例）"),
        DiscountUnit::Fraction => format!("，减去 {discount}（比例）"),
    }));
    formula.extend(less_order_discount.iter().map(|discount| format!("，减去分摊的 {discount}")));
    formula.extend(less_tax.iter().map(|tax| format!("，减去其中所含的 {tax}")));
    match shared_total {
        Some(total) if list.is_some() => format!("{total}，按 {formula} 分摊"),
        Some(total) => format!("{total}，分摊到订单各行"),
        None => formula,
    }
}
