//! A browser compiles each wasm function when it is first called, and optimises it once it has run
//! for a while. A small made-up load gets that done while the analyst is still looking for a file.

use std::fmt::Write;

use milepost_engine::{Input, Session};
use milepost_model::{
    Day, Query, Settings,
    query::{LagUnit, Tab},
};
use web_sys::Blob;

use crate::{download::blob_of, pool::Pool};

const ORDERS: i32 = 6_000;
const REPORTS: i32 = 48;
const FIRST_DAY: i32 = 18_000;

pub async fn run(pool: &Pool) -> Option<()> {
    let days: Vec<String> = (0..420).map(|day| Day(FIRST_DAY + day).to_string()).collect();
    let session = load(pool, &events(&days)?).await?;
    for (round, tab) in (0..REPORTS)
        .zip([Tab::Overview, Tab::Overview, Tab::OpenOrders, Tab::Lags].into_iter().cycle())
    {
        let mut query = Query { tab, ..Query::default() };
        query.lag.unit = if tab == Tab::Lags { LagUnit::Hours } else { LagUnit::Days };
        query.as_of = Some(Day(FIRST_DAY + 400 + round));
        session.viewer().ok()?.report(&query, 10).ok()?;
    }
    load(pool, &shop_export(&days)?).await.map(drop)
}

async fn load(pool: &Pool, text: &str) -> Option<Session<Blob>> {
    let file = blob_of(text.as_bytes()).ok()?;
    let input = Input { path: "warm-up.csv".into(), bytes: text.len() as u64, file };
    let mut session = Session::new(Day(FIRST_DAY + 500), Settings::default(), None);
    session.load(pool, vec![input], &[], &|_, _| {}).await;
    session.inventory();
    Some(session)
}

fn events(days: &[String]) -> Option<String> {
    let mut text = String::from("id,order,product,status,status_date,due_date,amount,quantity\n");
    for id in 0..ORDERS * 5 {
        let (line, step) = (id / 5, id as usize % 5);
        // Some lines share an order, some are cancelled, and some skip a step to repeat the next.
        let statuses =
            ["NAPSR", "NACSR", "NASSR"][[1, 2].get(line as usize % 16).map_or(0, |&odd| odd)];
        let (order, status, day) =
            (line - i32::from(line % 10 == 1), &statuses[step..=step], line as usize % 400);
        let (date, due, product) = (&days[day + step * 2], &days[day + 9], line % 40);
        writeln!(text, "{id},{order},{product},{status},{date} 10:00:00,{due},{product}.50,2")
            .ok()?;
    }
    Some(text)
}

/// Rows with a date for each milestone and an order's total take other code than events do.
fn shop_export(days: &[String]) -> Option<String> {
    let mut text =
        String::from("order,product,quantity,price,order_date,ship_date,subtotal,freight,city\n");
    for order in 0..ORDERS as usize * 2 {
        let (date, shipped, product) = (&days[order % 400], &days[order % 400 + 2], order % 40);
        let of_order = format!("{date} 10:00:00 +0100,{shipped},7.50,4,City no. {product}");
        writeln!(text, "#{order},Item no. {product},2,2.50,{of_order}").ok()?;
        writeln!(text, "#{order},Gift wrap,1,2.50,,,,,").ok()?;
    }
    Some(text)
}
