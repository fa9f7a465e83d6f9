//! What is overdue, likely late and on track, and how well the forecast has done.

use leptos::prelude::*;
use milepost_model::{
    report::{Tally, forecast::Forecast},
    selection::{LineSet, Standing},
};
use milepost_words::{
    self as words,
    page::{common::NEEDS_AMOUNTS, forecast as said, format},
};

use crate::{
    controls::{drill, span},
    state::Shown,
    views::tiles::{Tile, tiles},
};

const STANDINGS: [Standing; 3] = [Standing::Overdue, Standing::LikelyLate, Standing::OnTrack];

/// Until the first forecast comes, empty tiles keep its place.
pub fn view(shown: &Shown, forecast: Option<&Forecast>) -> AnyView {
    let Some(forecast) = forecast else {
        let names = STANDINGS.map(said::standing).into_iter();
        let names = names.chain([said::VALUE_AT_RISK.as_str(), said::EXPECTED_TO_SHIP.as_str()]);
        let empty = names.map(|name| Tile::absent(name, format::NONE)).collect();
        return tiles(empty, vec![span("", said::WORKING)]);
    };
    let tallies = [forecast.overdue, forecast.likely_late, forecast.on_track];
    let of_standing = |(standing, tally)| standing_tile(shown, forecast, standing, tally);
    let mut row: Vec<Tile> = STANDINGS.into_iter().zip(tallies).map(of_standing).collect();
    row.extend([at_risk_tile(shown, forecast), shipping_tile(shown, forecast)]);

    let method = forecast.backtest.map(|_| said::goes_by(&forecast.predictors));
    let record = [said::backtest(forecast.backtest)].into_iter().chain(method);
    let mut footnote = vec![span("", &format::sentences(record))];
    if shown.inventory.has_requested_dates && forecast.unrated.lines > 0 {
        let lines = LineSet::Standing(Standing::Unrated).into();
        footnote.push(drill(&said::unrated(forecast.unrated.lines), lines));
    }
    tiles(row, footnote)
}

fn standing_tile(shown: &Shown, forecast: &Forecast, standing: Standing, tally: Tally) -> Tile {
    let name = said::standing(standing);
    if !shown.inventory.has_requested_dates {
        return Tile::absent(name, said::NEEDS_DUE_DATES);
    } else if forecast.backtest.is_none() && standing != Standing::Overdue {
        return Tile::absent(name, said::NO_FORECAST);
    }
    let tile = Tile::new(name, &words::count(tally.lines), LineSet::Standing(standing).into());
    if shown.has_amounts() {
        tile.note(&said::lines_worth(&shown.money(tally.amount)))
    } else {
        tile
    }
}

fn at_risk_tile(shown: &Shown, forecast: &Forecast) -> Tile {
    let name = said::VALUE_AT_RISK;
    match (shown.has_amounts(), shown.inventory.has_requested_dates) {
        (false, _) => Tile::absent(name, NEEDS_AMOUNTS),
        (_, false) => Tile::absent(name, said::NEEDS_DUE_DATES),
        _ => Tile::new(name, &format::money(forecast.at_risk.amount), LineSet::AtRisk.into())
            .note(said::OVERDUE_OR_LIKELY_LATE),
    }
}

fn shipping_tile(shown: &Shown, forecast: &Forecast) -> Tile {
    let name = said::EXPECTED_TO_SHIP;
    match forecast.to_ship {
        // Cents would claim a precision that an estimate doesn't have.
        Some((day, value)) => {
            Tile::estimate(name, &format::fixed(value, 0)).note(&said::of_open_lines_by(day))
        }
        None if !shown.has_amounts() => Tile::absent(name, NEEDS_AMOUNTS),
        None if forecast.backtest.is_none() => Tile::absent(name, said::NO_FORECAST),
        None => Tile::absent(name, said::NEEDS_SHIPPING),
    }
}
