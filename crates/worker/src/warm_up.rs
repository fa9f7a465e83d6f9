//! A browser compiles each wasm function when it is first called, and optimises it once it has run
//! for a while. A small made-up load gets that done while the analyst is still looking for a file.

use std::fmt::Write;

use milepost_engine::{Input, Session};
use milepost_model::{
    Day, Query, Settings,
    query::{LagUnit, Tab},
};

use crate::{download::blob_of, pool::Pool};

const ORDERS: i32 = 6_000;
const REPORTS: i32 = 48;
const FIRST_DAY: i32 = 18_000;

pub async fn run(pool: &Pool) -> Option<()> {
    let mut text = String::from("id,order,product,status,status_date,due_date,amount,quantity\n");
    let days: Vec<String> = (0..420).map(|day| Day(FIRST_DAY + day).to_string()).collect();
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
    let input = Input {
        path: "warm-up.csv".into(),
        bytes: text.len() as u64,
        file: blob_of(text.as_bytes()).ok()?,
    };
    let mut session = Session::new(Day(FIRST_DAY + 500), Settings::default(), None);
    session.load(pool, vec![input], &[], &|_, _| {}).await;
    session.inventory();
    for (round, tab) in (0..REPORTS)
        .zip([Tab::Overview, Tab::Overview, Tab::OpenOrders, Tab::Lags].into_iter().cycle())
    {
        let mut query = Query { tab, ..Query::default() };
        query.lag.unit = if tab == Tab::Lags { LagUnit::Hours } else { LagUnit::Days };
        query.as_of = Some(Day(FIRST_DAY + 400 + round));
        session.viewer().ok()?.report(&query, 10).ok()?;
    }
    Some(())
}
