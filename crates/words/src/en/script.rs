//! What is said when no Spark script can be written.

use milepost_model::{
    Mapping,
    script::{ScriptError, Unsupported},
};

use super::{grammar::list, terms};

/// One or more sentences.
pub fn error(error: &ScriptError) -> String {
    match error {
        ScriptError::TableName { name } => format!(
            "\"{name}\" can't name a table. Use letters, digits and _, as in sales.order_events."
        ),
        ScriptError::Overwrite { table } => format!(
            "The script would replace {table} with a table of its own. Choose another prefix."
        ),
        ScriptError::Layouts { mappings } => format!(
            "The script reads one table, of events or of milestone dates, and the settings describe {}.",
            list(&mappings.iter().map(layout).collect::<Vec<_>>())
        ),
        ScriptError::NoMapping => "The settings lack the columns of the source table.".into(),
        ScriptError::NoColumns { roles } => format!(
            "The settings lack a column for each of these roles: {}.",
            list(&roles.iter().map(terms::role).collect::<Vec<_>>())
        ),
        ScriptError::NoEntryDate => {
            "The settings lack an entry date, which the periodic load needs as its watermark."
                .into()
        }
        ScriptError::NoProcess => {
            "The settings lack the process, with the meaning of each status.".into()
        }
        ScriptError::Unsupported { settings } => {
            settings.iter().map(unsupported).collect::<Vec<_>>().join(" ")
        }
    }
}

/// `Lookup (sku, name)`
fn layout(mapping: &Mapping) -> String {
    format!("{} ({})", terms::kind(mapping.kind), mapping.names().join(", "))
}

fn unsupported(setting: &Unsupported) -> String {
    match setting {
        Unsupported::FiscalWeeks => {
            "The script can't make months of weeks. Choose calendar months.".into()
        }
        Unsupported::Role { column, role } => {
            format!("The script can't read the column \"{column}\" as {}.", terms::role(role))
        }
        Unsupported::SurrogateKey { column } => {
            format!("The script can't look up the surrogate key \"{column}\".")
        }
        Unsupported::PartOfValue { column, role } => format!(
            "The script can't read the column \"{column}\" as a part of the {}.",
            terms::role(role)
        ),
        Unsupported::MilestoneName { name } => {
            format!("The columns of the milestone \"{name}\" would have names that are taken.")
        }
        Unsupported::CurrencyWithoutColumn { currency } => {
            format!("The script can't choose the currency {currency} without a currency column.")
        }
        Unsupported::FilterWithoutColumn { dimension } => format!(
            "The script can't filter on \"{}\", which is no column of the source table.",
            terms::dimension(dimension)
        ),
        Unsupported::LagsInWorkingDays => "The script can't count lags in working days.".into(),
        Unsupported::LagsInHours => "The script can't count lags in hours.".into(),
    }
}
