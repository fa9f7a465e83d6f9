//! What tills, marketplaces and ERPs put in and beside their exports, each in a few invented rows.

use crate::{
    strangers::{rows, total},
    support::{load, load_one},
};

#[test]
fn a_till_s_daily_number_is_no_key_where_its_id_was_rounded() {
    let text = rows("Order Id,Order #,Order Date,Item Id,Menu Item,Qty,Net Price", 24, |n| {
        format!("5E+17,{},1/{}/2015 11:{:02},5E+17,Soup,1,5", n % 2 + 1, n.div_ceil(2) + 2, n + 10)
    });
    let app = load_one(text);
    assert_eq!(app.snapshot("product_code"), ["Soup"; 24]);
    assert_eq!(total(&app), 120.0);
}

#[test]
fn an_empty_column_is_neither_the_order_nor_the_product() {
    let text = rows("Voucher Number,Reference,Date,Item Name,Item Part No,Qty,Amount", 20, |n| {
        format!("V{n},,2015-03-04,{},,1,5", 7000 + n % 2)
    });
    assert_eq!(load_one(text).snapshot("order_number product_code")[0], "V1|7001");
}

#[test]
fn two_dashes_are_no_currency() {
    let app = load_one("order,date,amount,currency\n1,2015-03-04,5,USD\n2,2015-03-05,7,--\n");
    assert_eq!(app.inventory().currencies.len(), 1);
    assert_eq!(total(&app), 12.0);
}

#[test]
fn a_number_that_has_one_reading_keeps_it_among_other_marks() {
    let app = load_one("order,date,amount\n1,2015-03-04,160.50\n2,2015-03-05,\"240,5\"\n");
    assert_eq!(app.snapshot("order_amount"), ["160.5", "240.5"]);
}

#[test]
fn full_stops_put_the_day_first() {
    let app = load_one("order,date,amount\n1,11.04.2015,5\n2,12.04.2015,5\n");
    assert_eq!(app.snapshot("order_date"), ["2015-04-11", "2015-04-12"]);
}

#[test]
fn headings_of_groups_and_of_units_are_no_lines() {
    let grouped = "Order Reference,Order Date,Customer,Untaxed Amount Signed,Total Signed\n\
                   01 Sep 2015 (2),,,30,29\nS1,2015-09-01,Ash,10,9.7\nS2,2015-09-01,Elm,20,19.3\n";
    assert_eq!(load_one(grouped).snapshot("order_number order_amount"), ["S1|10", "S2|20"]);
    let two_rows = "Date,Particulars,Amount,Remark\n,,Inwards,Outwards\n2015-09-01,Ash,10,\n2015-09-02,Elm,20,\n";
    assert_eq!(load_one(two_rows).snapshot("order_amount"), ["10", "20"]);
}

#[test]
fn a_total_that_is_sometimes_below_its_lines_is_shared_by_them() {
    let text = rows("order_id,order_date,product,price,quantity,order_total", 40, |n| {
        let order = n.div_ceil(2);
        let total = if order <= 6 { 270 } else { 300 };
        format!("{order},2015-03-04,P{},{},1,{total}", n % 2, 100 + 100 * (n % 2))
    });
    assert_eq!(total(&load_one(text)), 5820.0);
}

#[test]
fn a_rate_beside_a_quantity_is_the_price_and_a_return_s_negative_total_stands() {
    let invoices = "name,customer,order_date,status,net_total\n\
                    INV-1,Ash,2015-03-04,Paid,50\nINV-2,Ash,2015-03-05,Return,-10\n";
    let items = "parent,item_code,qty,rate\nINV-1,A,2,10\nINV-1,B,1,30\nINV-2,A,-1,10\n";
    let app = load(&[("Sales Invoice.csv", invoices), ("Sales Invoice Item.csv", items)]);
    assert_eq!(app.snapshot("order_amount cancel_date"), ["20|", "30|", "-10|"]);
}

#[test]
fn payouts_stock_purchases_and_requisitions_add_no_orders() {
    let sales = "order_id,order_date,customer,product,quantity,amount\n\
                 A1,2015-03-04,Ash,Cup,1,5\nA2,2015-03-05,Elm,Jug,2,8\n";
    let other = "order_id,order_date,total\nA1,2015-03-04,4\nZ9,2015-02-01,70\n";
    let bought = "po_number,order_date,material,quantity,amount\nP1,2015-03-01,Clay,9,90\n";
    for side in [
        ("income.csv", other),
        ("inventory.csv", other),
        ("requisitions.csv", other),
        ("purchase_orders.csv", bought),
        ("payments.csv", "order_id,order_date,amount\nA1,2015-03-04,6\nA2,2015-03-05,9\n"),
    ] {
        let app = load(&[("orders.csv", sales), side]);
        assert_eq!(app.snapshot("order_amount"), ["5", "8"], "{}", side.0);
    }
}

#[test]
fn receipts_and_their_lines_beat_a_daily_summary() {
    let app = load(&[
        ("daily_sales.csv", "Date,Net sales\n2015-03-14,13\n2015-03-15,4\n2015-03-16,0\n"),
        ("receipts.csv", "Date,Receipt number,Net sales\n2015-03-14,2-1,13\n2015-03-15,2-2,4\n"),
        (
            "receipts_by_item.csv",
            "Date,Receipt number,SKU,Quantity,Net sales\n\
             2015-03-14,2-1,Cup,1,5\n2015-03-14,2-1,Jug,2,8\n2015-03-15,2-2,Jug,1,4\n",
        ),
    ]);
    assert_eq!(app.snapshot("product_code order_amount"), ["Cup|5", "Jug|8", "Jug|4"]);
}

#[test]
fn an_erp_s_deliveries_and_schedules_are_no_orders_of_their_own() {
    let app = load(&[
        ("VBAK.csv", "VBELN,AUDAT\n1000000001,2015-04-02\n1000000002,2015-04-03\n"),
        (
            "VBAP.csv",
            "VBELN,POSNR,MATNR,KWMENG,NETWR\n1000000001,10,M1,2,20\n1000000002,10,M2,1,7\n",
        ),
        ("VBEP.csv", "VBELN,POSNR,EDATU\n1000000001,000010,2015-04-20\n"),
        ("LIKP.csv", "VBELN,ERDAT,KUNNR\n8000000001,2015-04-09,C1\n"),
    ]);
    assert_eq!(app.snapshot("product_code order_amount"), ["M1|20", "M2|7"]);
}

#[test]
fn numbers_that_start_again_each_month_are_other_sales() {
    let month = |month: u32| {
        rows("order_id,order_date,product,amount", 4, |n| format!("{n},2015-0{month}-1{n},Cup,5"))
    };
    assert_eq!(total(&load(&[("march.csv", month(3)), ("april.csv", month(4))])), 40.0);
}

#[test]
fn the_value_sold_is_found_under_longer_names() {
    for (columns, cells) in [
        ("Valor de Compra,Valor da Venda", "6,10"),
        ("SKU Subtotal After Discount,Order Amount", "10,13"),
        ("Taxable Value (Final Invoice Amount less Taxes),YTD Net Sales", "10,7"),
        ("Original Quantity,Unit Price", "2,5"),
        ("Quantity,pre discount price,post discount price", "1,12,10"),
    ] {
        let app = load_one(format!("Pedido,Data,Produto,{columns}\n1,2015-03-04,Cup,{cells}\n"));
        assert_eq!(total(&app), 10.0, "{columns}");
    }
}

#[test]
fn a_column_of_mostly_quotations_is_the_status() {
    let text = rows("Orden,Fecha de creación,Actividades,Total,Estado", 40, |n| {
        let state = if n <= 4 { "Confirmado" } else { "Cotización" };
        format!("S{n},2015-03-04,{},5,{state}", if n == 9 { "llamar" } else { "" })
    });
    assert_eq!(total(&load_one(text)), 20.0);
}

#[test]
fn returns_in_the_layout_of_the_sales_never_add_to_them() {
    let file = |row: &str| format!("document,date,product,quantity,amount\n{row}\n");
    let sales = ("sales.csv", file("D1,2015-03-04,Cup,2,10"));
    let unsigned = load(&[sales.clone(), ("returns.csv", file("R1,2015-03-09,Cup,1,5"))]);
    assert_eq!(total(&unsigned), 10.0);
    let signed = load(&[sales, ("returns.csv", file("R1,2015-03-09,Cup,-1,-5"))]);
    assert_eq!(total(&signed), 5.0);
}

#[test]
fn purchases_in_the_layout_of_the_sales_and_with_their_numbers_are_unused() {
    let file = |row: &str| format!("invoice_no,invoice_date,product,quantity,amount\n{row}\n");
    let (sold, bought) = (file("1,2015-03-04,Cup,2,10"), file("1,2015-03-01,Clay,9,90"));
    let app = load(&[("purchases.csv", bought), ("sales.csv", sold)]);
    assert_eq!(app.snapshot("product_code order_amount"), ["Cup|10"]);
}

#[test]
fn goods_that_an_invoice_only_moves_are_no_sales() {
    let kinds = ["VENDA TRIBUTADA", "REMESSA PARA CONSERTO", "VENDA SUCATA", "TRANSFERENCIA"];
    for heading in ["tpvenda", "Natureza da Operação"] {
        let text = rows(&format!("Nota,Data Emissão,Produto,Valor Total,{heading}"), 20, |n| {
            format!("{n},2015-03-04,Tinta,10,{}", kinds[n as usize % 4])
        });
        assert_eq!(total(&load_one(text)), 100.0, "{heading}");
    }
}

#[test]
fn a_few_dates_beside_the_names_leave_them_a_header() {
    let text = "Order Number,Order Date,Customer,Part,Quantity,Amount,Engineer,Model,\
                2015-01-01,2015-02-02,2015-05-01,2015-09-16\n\
                A1,2015-03-04,Ash,Roller,1,5,Elm,M1,,,,\nA2,2015-03-05,Oak,Panel,2,7,Elm,M2,,,,\n";
    assert_eq!(load_one(text).snapshot("order_number order_amount"), ["A1|5", "A2|7"]);
}

#[test]
fn a_file_that_lies_wholly_after_today_still_has_its_sales() {
    let app =
        load_one("order,order_date,ship_date,amount\n1,2031-03-04,2031-03-06,5\n2,2031-03-05,,7\n");
    assert_eq!(
        (app.net_sales(), app.snapshot("ship_date")),
        (12.0, vec!["2031-03-06".into(), String::new()])
    );
}
