use milepost_ingest::{plan::ReadPlan, sink};
use milepost_model::{Kind, report::quality::Cause};

use crate::reading::{Table, plan};

fn with_constants(names: &str, constants: &[&str]) -> ReadPlan {
    let constants = constants.iter().map(|&text| text.into()).collect();
    ReadPlan { constants, ..plan(Kind::Events, names) }
}

#[test]
fn a_constant_can_take_any_role() {
    let plan = with_constants(
        "order,amount,status,date,currency",
        &["awaiting shipment", "2025-03-01", "EUR"],
    );
    let table = Table::under(&plan, "order,amount\n1,10\n2,20\n");
    assert_eq!(table.rows[1], ["2", "20", "awaiting shipment", "2025-03-01", "EUR"]);

    let plan = with_constants("order,day,year,month", &["2025", "03"]);
    assert_eq!(
        Table::under(&plan, "order,day\n1,7\n2,8\n").column(2),
        ["2025-03-07", "2025-03-08"]
    );
}

#[test]
fn only_the_files_own_columns_tell_what_a_row_is() {
    let plan = with_constants("order,amount,status,date", &["placed", "2025-03-01"]);
    let table =
        Table::under(&plan, "order,amount\n1,10\n,\norder,amount\n2,20,5\n3,30\nTotal,60\n");
    assert_eq!(table.column(0), ["1", "3"]);
    assert_eq!(table.problems, [(5, Cause::TooManyFields, "2,20,5".into())]);
}

#[test]
fn a_bad_constant_is_reported_with_its_text() {
    let table =
        Table::under(&with_constants("order,amount,date", &["soon"]), "order,amount\n1,10\n");
    assert_eq!(table.problems, [(2, Cause::NotADate, "soon".into())]);
}

#[test]
fn a_preview_takes_constants_from_its_rows() {
    let rows = [["1", "20250301"], ["2", "20250302"]].map(|row| row.map(String::from).to_vec());
    let (columns, _) = sink::preview(&with_constants("order,date", &["20250301"]), &rows);
    assert_eq!(columns[1].cells[1].read, Ok("2025-03-02".into()));
}
