//! What marks the invented sample.

pub const LABEL: &str = "示例数据";
pub const ABOUT: &str = "这是一家示例商店的虚构订单。拖入您自己的文件即可替换。";
pub const MIXED: &str = "这些数字把示例的虚构订单与真实订单加在了一起。";
pub const REMOVE: &str = "移除示例";
pub const LEFT_OUT: &str = "未载入示例。";
pub const WHY_LEFT_OUT: &str = "否则其虚构订单会与真实订单加在一起。";

pub fn translations() -> &'static [(&'static str, &'static str)] {
    &[
        ("order_number", "订单号"),
        ("customer_number", "客户编号"),
        ("product_code", "产品编号"),
        ("product_name", "产品名称"),
        ("order_status", "订单状态"),
        ("status_date", "状态日期"),
        ("request_delivery_date", "要求交货日期"),
        ("quantity", "数量"),
        ("order_amount", "订单金额"),
        ("Category", "类别"),
        ("Region", "地区"),
        ("Warehouse", "仓库"),
        ("Channel", "渠道"),
        ("Carrier", "承运商"),
        ("Placed", "下单"),
        ("Allocated", "分配库房"),
        ("Packed", "打包"),
        ("Shipped", "发货"),
        ("Delivered", "收货"),
        ("Cancelled", "取消"),
        ("Ridge 2 tent", "山脊双人帐篷"),
        ("Basecamp family tent", "营地家庭帐篷"),
        ("Down sleeping bag", "羽绒睡袋"),
        ("Pocket stove", "便携炉具"),
        ("Touring kayak", "旅行皮划艇"),
        ("Inflatable paddleboard", "充气桨板"),
        ("Dry bag", "防水袋"),
        ("Trail pack 45", "45升徒步背包"),
        ("Alpine boots", "高山靴"),
        ("Storm shell jacket", "冲锋衣"),
        ("Headlamp", "头灯"),
        ("Touring skis", "登山滑雪板"),
        ("Snowshoes", "踏雪板"),
        ("Expedition parka", "极地羽绒服"),
        ("Camping", "露营"),
        ("Paddling", "水上"),
        ("Hiking", "徒步"),
        ("Winter", "冬季"),
        ("Highlands", "高原"),
        ("Lakes", "湖区"),
        ("Coast", "沿海"),
        ("Capital", "首都"),
        ("North", "北仓"),
        ("South", "南仓"),
        ("Trade", "批发"),
        ("Web shop", "网店"),
        ("Economy", "经济件"),
        ("Express", "特快件"),
    ]
}
