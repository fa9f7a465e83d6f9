//! Puts the engine's figures into words and tables, with a module for each part of the pack.

mod causes;
mod context;
mod definitions;
mod headlines;
mod lags;
mod on_time;
mod open_orders;
mod paths;
mod plan;
mod risk;
mod sales;
mod scorecard;
mod tie_out;

use milepost_model::{
    pack::{PackFigures, SectionFigures, SectionKind},
    query::Dimension,
    report::{Member, View},
};
use milepost_words::{self as words, pack as said, page::format};

use self::context::{Context, heading};
use crate::{
    document::{Document, Section},
    table::Table,
};

/// The first page names at most this many of a filter's values.
const MOST_VALUES: usize = 3;

pub fn document(figures: &PackFigures) -> Document {
    let context = Context::new(figures);
    let (mut sections, mut left_out) = (Vec::new(), Vec::new());
    for chosen in &figures.sections {
        match section(context, chosen) {
            Some(section) => sections.push(section),
            None => left_out.push(said::section(chosen.choice.kind).to_owned()),
        }
    }
    let title = figures.choices.title.trim();
    let briefs = [causes::brief(context), risk::brief(context), Some(plan::brief(context))];
    Document {
        title: if title.is_empty() { said::TITLE.to_owned() } else { title.to_owned() },
        period: context.period_name(),
        scope: scope(context),
        warnings: warnings(context),
        commentary: paragraphs(&figures.request.commentary),
        headlines: headlines::all(context),
        briefs: briefs.into_iter().flatten().collect(),
        sections,
        definitions: definitions::all(context),
        tie_out: tie_out::section(context, &left_out),
    }
}

/// `None` if the files have no figures for it.
fn section(context: Context, figures: &SectionFigures) -> Option<Section> {
    use SectionKind as Kind;
    let (kind, group) = (figures.choice.kind, &figures.group);
    let (message, tables) = match (kind, &figures.period, &figures.history) {
        (Kind::Sales, Some(View::Balances(it)), _) => sales::sales(context, group, it)?,
        (Kind::Balances, Some(View::Balances(it)), _) => sales::balances(context, group, it)?,
        (Kind::Plan, Some(View::Balances(it)), _) => plan::section(context, it),
        (Kind::Backlog, Some(View::Scorecard(it)), _) => scorecard::backlog(context, group, it),
        (Kind::Scorecard, Some(View::Scorecard(it)), _) => {
            scorecard::operations(context, group, it)
        }
        (Kind::Lags, Some(View::Lags(own)), Some(View::Lags(history))) => {
            lags::section(context, group, own, history)
        }
        (Kind::Causes, ..) => causes::section(context),
        (Kind::OnTime, Some(View::Scorecard(card)), Some(View::OpenOrders(open))) => {
            on_time::section(context, group, card, open.delivery.as_ref()?)
        }
        (Kind::OpenOrders, Some(View::Scorecard(card)), Some(View::OpenOrders(open))) => {
            open_orders::section(context, group, card, open)?
        }
        (Kind::Paths, Some(View::Paths(it)), _) => paths::section(context, it)?,
        _ => return None,
    };
    let tables: Vec<Table> = tables.into_iter().flatten().collect();
    let missing =
        figures.choice.group.as_ref().filter(|chosen| kind.has_groups() && *chosen != group);
    let regrouped = missing.map(|chosen| said::regrouped(&heading(chosen), &heading(group)));
    let message = format::sentences([message].into_iter().chain(regrouped));
    (!tables.is_empty()).then(|| Section { title: said::section(kind).to_owned(), message, tables })
}

fn scope(context: Context) -> String {
    let filter = |(dimension, members): &(Dimension, Vec<Member>)| {
        let names: Vec<_> =
            members.iter().take(MOST_VALUES).map(|it| context.label(dimension, it)).collect();
        words::page::selection::filter(dimension, &names, members.len() - names.len())
    };
    let dates = context.query.dates;
    let mut labels = vec![words::page::common::as_of(context.figures.as_of)];
    labels.extend(context.currency().map(said::amounts_in));
    labels.extend(context.figures.filters.iter().map(filter));
    labels.extend(dates.is_set().then(|| words::page::selection::order_dates(dates)));
    format::side_by_side(labels)
}

fn warnings(context: Context) -> Vec<String> {
    let (figures, period) = (context.figures, context.period);
    let undated = figures.balances.undated;
    let mut warnings =
        Vec::from_iter(figures.inventory.has_sample().then(|| said::SAMPLE.to_owned()));
    if period.from > figures.as_of {
        warnings.push(words::page::period::NOT_BEGUN.to_owned());
    } else if period.runs_to < period.to {
        warnings.push(said::unfinished(period.runs_to));
    }
    warnings.extend((undated.lines > 0).then(|| said::undated(&context.tally(undated))));
    warnings
}

/// A blank line ends a paragraph. Other line breaks are kept, as in a list.
fn paragraphs(text: &str) -> Vec<String> {
    let lines: Vec<&str> = text.lines().map(str::trim_end).collect();
    let runs = lines.split(|line| line.is_empty()).filter(|run| !run.is_empty());
    runs.map(|run| run.join("\n")).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn blank_lines_divide_the_commentary() {
        assert_eq!(paragraphs("\nGood.\r\n \r\n\r\n- a \n- b\n"), ["Good.", "- a\n- b"]);
        assert!(paragraphs(" \n").is_empty());
    }
}
