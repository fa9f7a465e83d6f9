//! Columns whose names say one thing and whose values another.

use crate::{
    strangers::{rows, total},
    support::{load, load_one},
};

#[test]
fn a_number_that_many_dated_rows_lack_is_not_the_order() {
    let text = rows("Date,Forecast Order No,Product,Qty,Amount", 30, |n| {
        format!("2015-03-04,{},Cup,1,5", if n % 3 == 1 { format!("F{n}") } else { String::new() })
    });
    assert_eq!(total(&load_one(text)), 150.0);
}

#[test]
fn a_number_that_starts_again_each_day_is_not_the_order() {
    let text =
        rows("Order #,Opened,Amount", 40, |n| format!("{},2015-03-{:02},5", n % 8 + 1, n / 8 + 1));
    assert_eq!(total(&load_one(text)), 200.0);
}

#[test]
fn an_invoice_s_number_and_date_may_stand_on_its_first_row_only() {
    let text = rows("invoice_no,date,item,qty,price,code", 30, |n| {
        let heading = if n % 3 == 1 { format!("V{n},2015-03-04") } else { ",".into() };
        format!("{heading},P{},1,5,X{n}", n % 3)
    });
    assert_eq!(load_one(text).snapshot("order_date"), ["2015-03-04"; 30]);
}

#[test]
fn an_empty_column_is_not_the_order_date() {
    let app = load_one(
        "Bill Number,Submitted Date,Bill Date,Amount\nB1,,2015-03-04,5\nB2,,2015-03-05,7\n",
    );
    assert_eq!(app.net_sales(), 12.0);
}

#[test]
fn an_amount_that_the_total_multiplies_is_a_price() {
    let text = rows("order_id,order_date,product,quantity,item_amount,amount_paid", 12, |n| {
        let paid = (n % 3 + 1) * (10 + n);
        format!("{n},2015-03-04,P{n},{},{},{}", n % 3 + 1, 10 + n, paid - u32::from(n % 2 == 0))
    });
    assert!(total(&load_one(text)) > 380.0);
}

#[test]
fn a_discount_is_not_taken_again_from_the_price_that_it_lowered() {
    let text = rows("id,date,item,quantity,list price,discount cash,price", 12, |n| {
        let (off, price) = if n % 3 == 0 { (15, 45) } else { (0, 50) };
        format!("{n},2015-03-04,Cup,1,50,{off},{price}")
    });
    assert_eq!(total(&load_one(text)), 580.0);
}

#[test]
fn a_discount_that_is_the_freight_is_not_on_the_goods() {
    let text = rows("order_id,order_date,sku,quantity,price,shipping cost,discount", 10, |n| {
        format!("{n},2015-03-04,P{n},1,900,{},{}", 100 * n, if n < 6 { 119 * n } else { 0 })
    });
    assert_eq!(total(&load_one(text)), 9000.0);
}

#[test]
fn credit_notes_are_told_by_their_numbers() {
    let text = rows("Num pièce,Date,Code Article,Quantité,Montant", 10, |n| {
        format!("{}{n},2015-03-04,P1,1,5", if n == 10 { "AVOIR" } else { "FA" })
    });
    assert_eq!(total(&load_one(text)), 40.0);
}

#[test]
fn two_sums_under_unknown_names_are_a_question() {
    let text = rows("order_id,order_date,total zib,total wob", 12, |n| {
        format!("{n},2015-03-04,{}.5,{}.25", 10 + n * n, 700 - 7 * n)
    });
    assert!(load_one(text).question().contains("neither the columns' names nor their sums"));
}

#[test]
fn short_dates_that_fill_one_or_two_years_have_the_year_first() {
    let text = rows("order_id,order_date,amount", 14, |n| format!("{n},15/03/{:02},5", n + 9));
    assert_eq!(load_one(&text).snapshot("order_date")[0], "2015-03-10");
    let day_first = rows("order_id,order_date,amount", 14, |n| format!("{n},{}/03/15,5", n + 9));
    assert_eq!(load_one(day_first).snapshot("order_date")[0], "2015-03-10");
}

#[test]
fn a_year_and_a_month_date_an_order() {
    let app = load_one("order_id,year,month,product,amount\n1,2015,3,Cup,5\n2,2015,4,Jug,7\n");
    assert_eq!(app.snapshot("order_date"), ["2015-03-01", "2015-04-01"]);
}

#[test]
fn a_sign_beside_its_only_code_is_that_currency() {
    let app = load_one("order,date,amount\n1,2015-03-04,5 kr\n2,2015-03-05,SEK 7\n");
    assert_eq!(app.inventory().currencies.len(), 1);
}

#[test]
fn units_of_a_listed_product_are_sales_in_a_table_with_no_order_number() {
    let sales = rows("Fecha,Representante,CódigoProducto,Unidades", 12, |n| {
        format!("2015-03-04,R{},P{},{}", n % 3, n % 2, n % 2 + 1)
    });
    let products = "CódigoProducto,Precio\nP0,10\nP1,20\n";
    let buyers = "Representante,Ciudad\nR0,Lima\nR1,Cusco\nR2,Ica\n";
    let files = [("ventas.csv", &sales[..]), ("productos.csv", products), ("cliente.csv", buyers)];
    assert_eq!(total(&load(&files)), 300.0);
}

#[test]
fn dated_lines_with_no_order_number_are_sales() {
    let text = rows("order_id,order_date,product,amount", 12, |n| {
        format!("{},2015-03-04,Cup,5", if n > 10 { String::new() } else { format!("A{n}") })
    });
    let app = load(&[("march.csv", &text), ("march again.csv", &text)]);
    assert_eq!(app.snapshot("order_number")[..2], ["(unknown) 2015-03-04"; 2]);
    assert_eq!(total(&app), 60.0);
}

#[test]
fn a_page_s_heading_is_no_line_where_rows_have_no_number() {
    let text = rows("Date,Customer,Total", 21, |n| match n {
        11 => "Page 2,Daily sales,Till 1".into(),
        _ => format!("2015-03-{n:02},Ash,5"),
    });
    assert_eq!(load_one(text).snapshot("order_amount"), ["5"; 20]);
}

#[test]
fn a_number_that_was_used_twice_makes_no_history() {
    let text = rows("Invoice No,Date,Total,Status", 40, |n| {
        format!(
            "{},2015-03-{:02},{n},{}",
            n.min(39),
            n % 28 + 1,
            ["Shipped", "Paid"][n as usize % 2]
        )
    });
    assert_eq!(total(&load_one(text)), 820.0);
}

#[test]
fn daily_sales_are_no_budget_for_a_word_in_their_file_s_name() {
    let sales = rows("Date,Customer,Item,Qty,Price,Total", 20, |n| {
        format!("2015-03-{n:02},Ash,Cup,2,5,10")
    });
    let files = [("Target stores.csv", sales.as_str()), ("items.csv", "Item,Colour\nCup,red\n")];
    assert_eq!(total(&load(&files)), 200.0);
}

#[test]
fn a_code_that_starts_with_three_capitals_is_no_sum_of_money() {
    let text = rows("Pedido,Pedido de Venda,Data,Valor da Nota", 8, |n| {
        format!("{n},EXN90{n},2015-03-04,5")
    });
    assert_eq!(total(&load_one(text)), 40.0);
}

#[test]
fn a_remark_in_the_column_of_products_is_no_line() {
    let text = "Date,Voucher No,Product,Qty,Rate\n2015-03-04,S1,Cup,2,5\n,,late entry,,\n2015-03-05,S2,Jug,1,7\n";
    assert_eq!(load_one(text).snapshot("product_code"), ["Cup", "Jug"]);
}

#[test]
fn a_whole_total_of_products_beside_prices_in_cents_counts_them() {
    let text =
        rows("Order Number,Order Date,Item Name,Quantity,Product Price,Total products", 24, |n| {
            format!("{},2015-03-04,P{},1,{}.5,3", n.div_ceil(3), n % 3, n % 3 + 4)
        });
    assert_eq!(total(&load_one(text)), 132.0);
}

#[test]
fn the_number_that_the_amount_grows_with_is_the_quantity() {
    let text = rows("order_id,order_date,product,zib,amount", 30, |n| {
        format!("{n},2015-03-04,P{},{},{}", n % 2, n % 7 + 1, (n % 7 + 1) * (100 + 50 * (n % 2)))
    });
    assert_eq!(load_one(text).snapshot("order_quantity")[..2], ["2", "3"]);
}

#[test]
fn a_blank_currency_beside_a_currency_factor_is_another_currency() {
    let app = load_one(
        "No.,Order Date,Currency Code,Currency Factor,Amount\nS1,2015-03-04,USD,0.02,5\nS2,2015-03-05,,0,700\n",
    );
    let names: Vec<_> = app.inventory().currencies.into_iter().map(|it| it.currency).collect();
    assert_eq!(names, ["LOCAL", "USD"]);
}

#[test]
fn sales_that_a_ledger_signs_as_credits_are_positive() {
    let text = rows("Invoice No,Date,Net Amount", 12, |n| {
        format!("V{n},2015-03-04,{}", if n == 12 { 4 } else { -10 })
    });
    assert_eq!(total(&load_one(text)), 106.0);
}

#[test]
fn a_price_on_the_date_of_a_transaction_is_a_sale() {
    let text = rows("Transaction_date,Product,Price,Name", 10, |n| {
        format!("2015-03-04,P{},12,N{n}", n % 2)
    });
    assert_eq!(total(&load_one(text)), 120.0);
}

#[test]
fn the_price_of_a_piece_doesn_t_overrule_the_amount_of_packs() {
    let text =
        rows("order_id,order_date,product,quantity,per pack,unit price,order amount", 10, |n| {
            format!("{n},2015-03-04,P{n},2,{},0.5,{}", 10 * n, 10 * n)
        });
    assert_eq!(total(&load_one(text)), 550.0);
}

#[test]
fn many_small_fees_don_t_turn_the_signs_round() {
    let text = rows("Date,Net", 22, |n| format!("2015-03-04,{}", if n > 20 { 100 } else { -1 }));
    assert_eq!(total(&load_one(text)), 180.0);
}
