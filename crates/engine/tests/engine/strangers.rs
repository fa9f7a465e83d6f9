//! Habits of real exports, each in a few invented rows.

use crate::support::{App, load, load_one};

pub fn rows(header: &str, count: u32, row: impl Fn(u32) -> String) -> String {
    (1..=count).fold(format!("{header}\n"), |text, n| text + &row(n) + "\n")
}

pub fn total(app: &App) -> f64 {
    app.snapshot("order_amount").iter().filter_map(|amount| amount.parse::<f64>().ok()).sum()
}

#[test]
fn an_exact_copy_of_an_order_s_only_row_counts_once() {
    let text = rows("order_id,order_date,item,quantity,amount", 21, |n| {
        format!("{},2016-05-13,Cup,1,5", n.min(20))
    });
    assert_eq!(total(&load_one(text)), 100.0);
}

#[test]
fn an_invoice_for_no_known_order_is_no_line() {
    let orders = rows("order_id,order_date,amount", 5, |n| format!("A{n},2016-05-13,5"));
    let invoices = rows("invoice_no,order_id,invoice_date", 6, |n| format!("V{n},A{n},2016-05-14"));
    assert_eq!(
        load(&[("orders.csv", orders), ("invoices.csv", invoices)]).snapshot("state").len(),
        5
    );
}

#[test]
fn a_header_s_price_and_main_product_are_no_line() {
    let orders = "order_id,order_date,main_product_id,price\n1,2016-05-13,7,12\n2,2016-05-14,8,4\n";
    let items = "order_id,product_id,price\n1,7,8\n1,8,4\n2,8,4\n";
    let app = load(&[("orders.csv", orders), ("order_items.csv", items)]);
    assert_eq!(app.snapshot("product_code order_amount"), ["7|8", "8|4", "8|4"]);
}

#[test]
fn lines_with_no_product_still_give_the_amount() {
    let orders = "order_id,order_date\n1,2016-05-13\n2,2016-05-14\n";
    let details = "order_id,amount,quantity\n1,8,2\n1,4,1\n2,5,1\n";
    assert_eq!(total(&load(&[("a.csv", orders), ("b.csv", details)])), 17.0);
}

#[test]
fn an_order_s_number_on_every_row_beats_its_id_on_the_first() {
    let app = load_one(
        "id,wib,order_date,product,amount\nx1,S1,2016-05-13,Cup,5\n,S1,2016-05-13,Jug,7\nx2,S2,2016-05-13,Cup,6\n",
    );
    assert_eq!(app.snapshot("order_number"), ["S1", "S1", "S2"]);
}

#[test]
fn an_item_id_that_never_repeats_is_no_product() {
    let text = rows("item_id,order_id,order_date,product,amount", 8, |n| {
        format!("{n},{},2016-05-13,{},5", n / 2, ["Cup", "Jug"][n as usize % 2])
    });
    assert_eq!(load_one(text).snapshot("product_code")[..2], ["Jug", "Cup"]);
}

#[test]
fn a_price_of_bulk_goods_is_for_one_unit() {
    let text = rows("order_id,order_date,item,quantity,price", 6, |n| {
        format!("{n},2016-05-13,Bolt,{},0.5", n * 1000)
    });
    assert_eq!(total(&load_one(text)), 10_500.0);
}

#[test]
fn abandoned_carts_in_the_layout_of_orders_are_no_sales() {
    let text = |first: u32| {
        rows("order_id,order_date,item,amount", 2, |n| format!("{},2016-05-13,Cup,5", first + n))
    };
    assert_eq!(
        total(&load(&[("orders.csv", text(0)), ("abandoned checkouts.csv", text(70))])),
        10.0
    );
}

#[test]
fn amounts_in_several_unnamed_currencies_are_taken_in_the_home_one() {
    let app = load_one(
        "order_id,order_date,subtotal,exchange_rate,base_subtotal\n1,2016-05-13,100,1,100\n2,2016-05-14,200,1.1234,224.68\n3,2016-05-15,100,0.9876,98.76\n",
    );
    assert_eq!(app.snapshot("order_amount"), ["100", "224.68", "98.76"]);
}

#[test]
fn a_column_of_currency_codes_is_the_currency_under_any_name() {
    let app = load_one("order_id,order_date,wib,amount\n1,2016-05-13,EUR,5\n2,2016-05-14,USD,7\n");
    assert_eq!(app.inventory().currencies.len(), 2);
}

#[test]
fn a_till_s_refund_row_is_taken_back_once() {
    let sales = rows("receipt number,date,item,quantity,net sales,refunds,event type", 30, |n| {
        format!("{n},2016-05-13,Cup,1,5,0,Payment")
    });
    let app = load_one(sales + "31,2016-05-14,Cup,-1,-5,5,Refund\n");
    let months = app.cells(milepost_model::protocol::Export::Balances, "month_order_amount");
    assert_eq!(months, ["145"]);
}

#[test]
fn a_footer_that_counts_the_orders_is_no_order() {
    let app = load_one(
        "order,order_date,customer,item,amount\nS1,2016-05-13,Ann,Cup,5\nCount,,,,\n1,,,,\n",
    );
    assert_eq!(app.snapshot("order_number"), ["S1"]);
}

#[test]
fn the_reading_is_told_with_its_evidence_and_the_files_that_are_not_used() {
    let sales = "date,item,qty,price,total\n2016-05-13,Cup,2,5,10\n2016-05-14,Jug,3,7,21\n";
    let app = load(&[("sales.csv", sales), ("staff.csv", "staff_id,name\n1,Kim\n")]);
    let told: Vec<String> =
        milepost_words::choices::all(&app.inventory()).into_iter().map(|it| it.1).collect();
    let evidence = "qty × price equals total in 100% of 2 rows sampled";
    assert_eq!(
        told,
        [
            "No order number, so each row is an order",
            "item",
            "order",
            "staff.csv",
            "total",
            evidence
        ]
    );
}

#[test]
fn purchases_take_a_list_s_cost_and_a_list_of_prices_joins_under_any_name() {
    let list = ("wibs.csv", "wib_id,cost_price,selling_price\n1,3,5\n2,4,9\n");
    let orders = |party: &str| {
        format!(
            "order_id,order_date,{party},product_id,quantity\nA,2016-05-13,X,1,2\nB,2016-05-14,Y,2,1\n"
        )
    };
    for (party, expected) in [("supplier", 10.0), ("customer", 19.0)] {
        assert_eq!(total(&load(&[("a.csv", orders(party).as_str()), list])), expected);
    }
}

#[test]
fn the_id_of_an_order_s_product_row_is_not_the_product() {
    let text = rows("order_product_id,order_id,order_date,product_code", 4, |n| {
        format!("{n},{n},2016-05-13,Cup")
    });
    assert_eq!(load_one(text).snapshot("product_code"), ["Cup"; 4]);
}

#[test]
fn a_row_of_units_under_the_header_changes_no_role() {
    let app = load_one(
        "order_id,order_date,item,amount\n,,,EUR\n1,2016-05-13,Cup,5\n2,2016-05-14,Jug,7\n",
    );
    assert_eq!(app.snapshot("order_number order_amount"), ["1|5", "2|7"]);
}

fn net_sales(app: &App) -> String {
    app.quality().money.booked.to_string()
}

#[test]
fn a_discount_that_is_its_rate_of_the_total_has_yet_to_come_off() {
    let text = rows("order_id,order_date,total,discount,discount_amount", 4, |n| {
        format!("{n},2016-05-13,{},{},{}", 200 * n, 5 * n, 10 * n * n)
    });
    assert_eq!(net_sales(&load_one(text)), "1700");
}

#[test]
fn a_returned_quantity_takes_back_its_share() {
    let app = load_one(
        "order_id,order_date,product,quantity,returned_qty,amount\n\
         1,2016-05-13,Cup,4,1,20\n2,2016-05-14,Jug,2,0,30\n",
    );
    assert_eq!(app.snapshot("order_amount refund_amount"), ["20|5", "30|"]);
    assert_eq!(net_sales(&app), "45");
}

#[test]
fn a_refund_row_with_no_value_takes_back_its_sale() {
    let sales = rows("type,order_id,order_date,product,quantity,subtotal", 9, |n| {
        format!("Order,{n},2016-05-13,Cup,1,{}", 10 * n)
    });
    let app = load_one(sales + "Refund,2,2016-05-20,Cup,--,--\n");
    assert_eq!((app.inventory().lines, net_sales(&app).as_str()), (9, "430"));
}

#[test]
fn a_credit_note_s_discount_lessens_the_credit() {
    let orders = "order_id,order_date,order_discount\n1,2016-05-13,4\n2,2016-05-14,4\n";
    let items =
        "order_id,product,quantity,price\n1,Cup,3,10\n1,Jug,1,10\n2,Cup,-3,10\n2,Jug,-1,10\n";
    let app = load(&[("orders.csv", orders), ("order_items.csv", items)]);
    assert_eq!(app.snapshot("order_amount"), ["27", "9", "-27", "-9"]);
}

#[test]
fn free_shipping_in_an_order_s_discount_doesn_t_come_off_its_goods() {
    let app = load_one(
        "order_id,order_date,product,quantity,price,subtotal,shipping,discount_amount,total\n\
         1,2016-05-13,Cup,1,100,90,7,17,90\n1,,Jug,0,5,,,,\n2,2016-05-14,Cup,2,100,180,7,20,187\n\
         3,2016-05-14,Cup,1,100,100,7,7,100\n4,2016-05-14,Cup,3,100,270,7,30,277\n4,,Jug,0,5,,,,\n",
    );
    assert_eq!(net_sales(&app), "640");
}

#[test]
fn a_discount_just_under_one_is_the_share_that_is_paid() {
    let row = |n: u32| format!("{n},2016-05-13,Cup,{n},100,0.9{}", n % 2 * 5);
    let app = load_one(rows("order_id,order_date,product,quantity,price,discount", 4, row));
    assert_eq!(net_sales(&app), "920");
    let header = "order_id,order_date,product,quantity,price,discount,amount,paid_amount";
    let paid = |n: u32| format!("{},{},{}", row(n), 100 * n, (90 + n % 2 * 5) * n);
    assert_eq!(net_sales(&load_one(rows(header, 4, paid))), "920");
}

#[test]
fn a_negative_figure_on_some_lines_is_their_discount() {
    let text =
        rows("order_id,order_date,product,quantity,subtotal 1,subtotal 3,net value", 8, |n| {
            let off = n % 2 * n;
            format!("{n},2016-05-13,Cup,1,{}.5,-{off},{}.5", 20 * n, 20 * n - off)
        });
    assert_eq!(net_sales(&load_one(text)), "708");
}

#[test]
fn each_shipment_of_an_order_has_its_own_discount() {
    let app = load_one(
        "order_id,order_date,subtotal,discount,tax,total\n1,2016-05-13,50,0,5,55\n\
         1,2016-05-13,30,10,2,22\n2,2016-05-14,40,5,3,38\n3,2016-05-14,20,2,1,19\n",
    );
    assert_eq!(net_sales(&app), "123");
}

#[test]
fn a_return_with_two_minus_signs_is_negative() {
    let app = load_one(
        "order_id,order_date,product,qty,price\n1,2016-05-13,Cup,5,10\n2,2016-05-14,Cup,-2,-10\n",
    );
    assert_eq!(app.snapshot("order_amount"), ["50", "-20"]);
}

#[test]
fn a_flag_cancels_in_any_spelling_and_either_sense() {
    for (name, cancelled, kept) in [("anulada", "S", "N"), ("is_valid", "0", "1")] {
        let text = rows(&format!("order_id,order_date,amount,{name}"), 4, |n| {
            format!("{n},2016-05-13,{},{}", 10 * n, if n == 2 { cancelled } else { kept })
        });
        assert_eq!(net_sales(&load_one(text)), "80", "{name}");
    }
}

#[test]
fn an_invoice_s_status_is_not_its_order_s() {
    let orders = "order_id,date_issued,status,product,amount\nA1,2016-05-13,Closed,Cup,5\nA2,2016-05-14,Closed,Cup,7\n";
    let invoices = "invoice_no,order_id,created_at,status\nV1,A1,2016-05-20,Rejected\n\
                    V2,A1,2016-05-22,Paid\nV3,A2,2016-05-21,Approved\nV4,A2,2016-05-25,Paid\n";
    let app = load(&[("orders.csv", orders), ("invoices.csv", invoices)]);
    assert_eq!(app.snapshot("order_date state"), ["2016-05-13|completed", "2016-05-14|completed"]);
    assert_eq!(net_sales(&app), "12");
}

#[test]
fn a_delivery_date_that_lies_ahead_of_all_orders_is_a_promise() {
    let text = rows("order_id,order_date,delivery_date,amount", 120, |n| {
        format!("{n},2016-05-{},2016-05-{},5", 13 + n % 3, 16 + n % 5)
    });
    assert_eq!(load_one(text).snapshot("request_delivery_date")[0], "2016-05-17");
}

#[test]
fn a_table_of_returns_refunds_its_orders() {
    let orders = rows("order_id,order_date,product,quantity,amount", 9, |n| {
        format!("A{n},2016-05-13,Cup,4,100")
    });
    let by_value = "return_id,order_id,return_date,refund_amount\nR1,A2,2016-06-01,30\n\
                    R2,A2,2016-06-02,20\nR3,A5,2016-06-02,25\n";
    let by_quantity = "return_id,order_id,product,return_date,quantity\nR1,A2,Cup,2016-06-01,2\nR3,A5,Cup,2016-06-02,1\n";
    for returns in [by_value, by_quantity] {
        let app = load(&[("orders.csv", orders.as_str()), ("returns.csv", returns)]);
        assert_eq!((app.inventory().lines, net_sales(&app).as_str()), (9, "825"), "{returns}");
    }
}

#[test]
fn a_refund_that_the_amount_is_net_of_is_taken_once() {
    let text = rows("order_id,day,product,gross sales,discounts,returns,net sales", 6, |n| {
        let (gross, returned) = (100 * n, n % 2 * 30);
        format!("{n},2016-05-13,Cup,{gross},-{n},-{returned},{}", gross - n - returned)
    });
    assert_eq!(net_sales(&load_one(text)), "1989");
}

#[test]
fn a_whole_total_far_below_the_amount_counts_goods() {
    let text = rows("id,order_date,red_qty,blue_qty,total,total_amt", 4, |n| {
        format!("{n},2016-05-13,{},{n},{},{}.25", 100 * n, 101 * n, 700 * n)
    });
    let app = load_one(text);
    assert_eq!(app.snapshot("order_amount order_quantity")[0], "700.25|101");
}

#[test]
fn an_item_number_that_every_order_starts_with_numbers_its_lines() {
    let text = rows("order_id,order_date,item_number,material,quantity", 12, |n| {
        format!("{},2016-05-13,0000{}0,M{},1", n.div_ceil(2), 2 - n % 2, n % 5)
    });
    assert_eq!(load_one(text).snapshot("product_code line_number")[0], "M1|000010");
}

#[test]
fn a_list_joins_by_its_names_where_the_orders_have_no_ids() {
    let orders = "order_id,order_date,product\n1,2016-05-13,Tea cup\n2,2016-05-14,Milk jug\n3,2016-05-14,Tea cup\n";
    let products = "id,name,price\n1,Tea cup,5\n2,Milk jug,7\n";
    assert_eq!(net_sales(&load(&[("orders.csv", orders), ("products.csv", products)])), "17");
}

#[test]
fn prices_that_no_line_reaches_are_a_question() {
    let orders = "order_id,order_date\n1,2016-05-13\n2,2016-05-14\n";
    let app = load(&[("orders.csv", orders), ("prices.csv", "item_id,price\n71,5\n72,7\n")]);
    assert!(app.question().contains("prices.csv has prices, but no line"), "{}", app.question());
}

#[test]
fn an_actual_date_beside_an_expected_one_is_the_arrival() {
    let app = load_one(
        "order_id,order_date,expected_date,actual_date\n1,2016-05-13,2016-05-20,2016-05-22\n",
    );
    assert_eq!(app.snapshot("request_delivery_date receive_date"), ["2016-05-20|2016-05-22"]);
}

#[test]
fn values_alone_give_the_product_the_quantity_and_the_amount() {
    let text = rows("order_id,order_date,zart,zmng,zwrt", 8, |n| {
        let (product, units) = (n % 2, 1 + n % 3);
        format!("{n},2016-05-13,X{product},{units},{}", units * (50 + 200 * product))
    });
    assert_eq!(
        load_one(text).snapshot("product_code order_quantity order_amount")[..2],
        ["X1|2|500", "X0|3|150"]
    );
}

#[test]
fn a_return_that_names_a_line_s_key_refunds_that_line() {
    let lines = rows("order_line_id,order_id,order_date,product,amount", 8, |n| {
        format!("L{n},A{},2016-05-13,P{},10{n}", n / 2, n % 2)
    });
    let returns = "return_id,order_line_id,return_date,refund_amount\nR1,L2,2016-06-01,30\nR2,L5,2016-06-01,5\n";
    let app = load(&[("order_lines.csv", lines.as_str()), ("returns.csv", returns)]);
    assert_eq!(app.snapshot("refund_amount"), ["", "30", "", "", "5", "", "", ""]);
}

#[test]
fn taxes_in_several_columns_all_come_out_of_the_price() {
    let header = "order_id,order_date,product,quantity,price,cgst amount,sgst amount,igst amount";
    let text = rows(header, 8, |n| {
        let taxes = if n < 3 { format!("{0},{0},0", 9 * n) } else { format!("0,0,{}", 18 * n) };
        format!("{n},2016-05-13,Cup,1,{},{taxes}", 118 * n)
    });
    assert_eq!(net_sales(&load_one(text)), "3600");
}

#[test]
fn several_discounts_all_come_off() {
    let header = "order_id,order_date,product,quantity,price,shop discount,member discount,tax,freight,total";
    let text = rows(header, 8, |n| {
        let (first, second, tax) = (2 * n, n % 3 * 5, 3 * n + 1);
        format!(
            "{n},2016-05-13,Cup,{n},50,{first},{second},{tax},7,{}",
            50 * n + tax + 7 - first - second
        )
    });
    assert_eq!(net_sales(&load_one(text)), "1683");
}

#[test]
fn power_bi_s_table_names_are_no_part_of_a_column_s() {
    let app =
        load_one("Sales[Order ID],Sales[Date],Sales[Product],Sales[Amount]\n7,2016-05-13,Cup,5\n");
    assert_eq!(app.snapshot("order_number product_code order_amount"), ["7|Cup|5"]);
}

#[test]
fn a_time_may_end_in_a_word_and_a_named_zone() {
    let app = load_one("order_id;order_date\n1;1. Dez. 2015, 20:33 Uhr CET(UTC+1)\n");
    assert_eq!(app.snapshot("order_date"), ["2015-12-01 20:33:00"]);
}

#[test]
fn tax_comes_out_of_discounted_prices_that_include_it() {
    let header = "order_id,order_date,subtotal,taxes,total,discount amount,lineitem quantity,lineitem name,lineitem price";
    let text = rows(header, 8, |n| {
        let (paid, off) = (120 * n, n % 2 * 7);
        format!("{n},2016-05-13,{paid},{},{paid},{off},1,P{n},{}", 20 * n, paid + off)
    });
    assert_eq!(net_sales(&load_one(text)), "3600");
}

#[test]
fn a_discount_that_only_late_rows_have_comes_off() {
    let text = rows("order_id,order_date,product,subtotal,discount,total", 1_200, |n| {
        let (off, total) = if n == 1_150 { ("5", 5 + n % 3) } else { ("", 10 + n % 3) };
        format!("{n},2016-05-13,Cup,{},{off},{total}", 10 + n % 3)
    });
    assert_eq!(net_sales(&load_one(text)), "13195");
}

#[test]
fn a_total_that_was_charged_holds_its_tax() {
    let text = "order_date,tax,total charged\n2016-05-13,0,38.78\n2016-05-14,1.06,15.85\n";
    assert_eq!(net_sales(&load_one(text)), "53.57");
}

#[test]
fn prices_inside_a_cell_are_a_question() {
    let app = load_one("order_id,order_date,lines\n1,2016-05-13,\"[{'sku': 'A', 'price': 5}]\"\n");
    assert!(app.question().contains("lines has prices inside its cells"), "{}", app.question());
}

#[test]
fn a_payout_loses_to_the_revenue_even_where_the_price_explains_neither() {
    let text =
        rows("order_id,order_date,product,quantity,unit price,product revenue,fee,total", 8, |n| {
            format!("{n},2016-05-13,Cup,1,{},{},-{},{}", 100 * n + 19, 100 * n, 11 * n, 89 * n)
        });
    assert_eq!(net_sales(&load_one(text)), "3600");
}

#[test]
fn an_amount_far_below_the_list_price_counts_units() {
    let orders = rows("order_id,order_date,product_id,amount", 6, |n| {
        format!("{n},2016-05-13,P{},{n}", n % 2)
    });
    let products = "product_id,name,price\nP0,Cup,10\nP1,Jug,20\n";
    assert_eq!(
        net_sales(&load(&[("orders.csv", orders.as_str()), ("products.csv", products)])),
        "300"
    );
}

#[test]
fn a_lone_dated_table_is_asked_about_its_money() {
    let app = load_one("date,description,zorb\n2016-05-13,Kim,251.65\n2016-05-14,Lee,96.42\n");
    assert!(app.question().contains("Its only column of money is zorb"), "{}", app.question());
}

#[test]
fn the_price_at_the_time_beats_the_list_s() {
    let orders = "order_id,order_date,product_id,quantity,price_at_order\n1,2016-05-13,P1,2,4\n";
    let products = "product_id,name,price\nP1,Jug,20\n";
    assert_eq!(net_sales(&load(&[("orders.csv", orders), ("products.csv", products)])), "8");
}

#[test]
fn money_off_comes_off_a_total_that_is_just_price_times_quantity() {
    let text = rows("order_id,order_date,product,quantity,price,total,discount", 4, |n| {
        format!("{n},2016-05-13,Cup,{n},50,{},{}.5", 50 * n, 3 * n)
    });
    assert_eq!(net_sales(&load_one(text)), "468");
}

#[test]
fn a_column_of_returns_that_is_mostly_zero_still_counts() {
    let text = rows("date,customer,sales value,sales return", 10, |n| {
        format!("2016-05-13,C{},{},{}", n % 3, 100 * n, if n > 8 { 7 * n } else { 0 })
    });
    assert_eq!(net_sales(&load_one(text)), "5367");
}

#[test]
fn a_lone_table_of_dated_quantities_is_sales() {
    let text = rows("date,sku,quantity", 4, |n| format!("2016-05-1{n},P{},{n}", n % 2));
    assert_eq!(load_one(text).snapshot("order_quantity"), ["1", "2", "3", "4"]);
}
