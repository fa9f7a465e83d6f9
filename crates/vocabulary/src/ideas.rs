//! The ideas that the words of column names stand for.
//!
//! The files in `data/` list each idea's words, under its name in lower case.

/// A set of ideas, one bit each.
pub type Ideas = u128;

macro_rules! ideas {
    ($($idea:ident)*) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Bit { $($idea),* }
        $(pub const $idea: Ideas = 1 << Bit::$idea as u32;)*
        /// Each idea's name, by its bit.
        pub const IDEA_NAMES: &[&str] = &[$(stringify!($idea)),*];
    };
}

ideas! {
    UNKNOWN FILLER
    ORDER DOCUMENT CASE PARENT LINE ROW ITEM PRODUCT SKU VARIANT CUSTOMER USER EMAIL VENDOR
    CARRIER STATUS STATE EVENT CURRENT CURRENCY
    ID CODE KEY NAME DESCRIPTION
    DATE TIME TIMESTAMP ZONE YEAR MONTH DAY CREATED MODIFIED ENTRY LAST ACTUAL REQUESTED PROMISED
    PLANNED LIMIT START END VALID SECRET PERSONAL
    CONFIRM PAY ALLOCATE PICK PACK SHIP SENT DELIVERY RECEIVE INVOICE COMPLETE CANCEL REFUND
    OUTSTANDING EXCEPTION BUDGET REVIEW
    QUANTITY COUNT AMOUNT SALES TOTAL SUBTOTAL GRAND NET GROSS TAXED WITH WITHOUT PRICE UNIT LIST
    COST DISCOUNT PERCENT RATE TAX FREIGHT MEASURE DESCRIPTOR
}
