use milepost_model::report::quality::Cause::ErrorCell;

use crate::reading::Table;

#[test]
fn an_error_value_is_reported_and_is_no_value() {
    let table = Table::of(
        "order,product,date,amount,colour,id\n\
         #1001,#REF!,#VALUE!,#DIV/0!,#N/A,#BEZUG!\n\
         #REF!,A,2025-03-01,10,red,2\n\
         #REF!,#REF!,#REF!,#REF!,#REF!,#REF!\n\
         #1002,#SALE!,2025-03-01,10,#FFAA0A,4\n\
         Total,,,#REF!,,\n",
    );
    assert_eq!(
        table.rows,
        [["#1001", "", "", "", "", ""], ["#1002", "#SALE!", "2025-03-01", "10", "#FFAA0A", "4"]]
    );
    let expected = [
        (2, "#REF!"),
        (2, "#VALUE!"),
        (2, "#DIV/0!"),
        (2, "#N/A"),
        (2, "#BEZUG!"),
        (3, "#REF!"),
        (4, "#REF!"),
    ];
    assert_eq!(table.problems, expected.map(|(row, text)| (row, ErrorCell, text.into())));
}
