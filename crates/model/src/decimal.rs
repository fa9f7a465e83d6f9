use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::error::{ParseError, serde_as_text};

/// An exact amount or quantity, in ten-thousandths. It has no `+`, and its `plus` is checked.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Decimal(pub i64);

/// A total is above 922 trillion, the most that can be added exactly.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Overflow;

impl Decimal {
    /// A count of lines, orders or days.
    pub fn whole(count: u64) -> Decimal {
        Decimal(count as i64 * Decimal::SCALE)
    }

    /// From 0 to 100. `None` of nothing.
    pub fn percent(part: u64, whole: u64) -> Option<Decimal> {
        Decimal::rounded(i128::from(part) * 100 * i128::from(Decimal::SCALE), whole.into()).ok()
    }

    pub const SCALE: i64 = 10_000;
    pub const ZERO: Decimal = Decimal(0);
    pub const ONE: Decimal = Decimal(Self::SCALE);

    /// From ten-thousandths held in a wider integer. `i64::MIN` is kept free to mean "empty".
    #[inline]
    pub fn narrow(units: i128) -> Result<Decimal, Overflow> {
        i64::try_from(units).ok().filter(|&units| units != i64::MIN).map(Decimal).ok_or(Overflow)
    }

    /// `numerator / denominator` ten-thousandths, rounded half away from zero.
    #[inline]
    pub fn rounded(numerator: i128, denominator: i128) -> Result<Decimal, Overflow> {
        // Nearly every figure fits in 64 bits, where dividing is one instruction and no library call.
        if let (Ok(numerator), Ok(denominator @ 1..)) =
            (i64::try_from(numerator), i64::try_from(denominator))
        {
            let (size, by) = (numerator.unsigned_abs(), denominator.unsigned_abs());
            let rounded = i128::from((size + by / 2) / by);
            return Decimal::narrow(if numerator < 0 { -rounded } else { rounded });
        }
        let quotient = numerator.checked_div(denominator).ok_or(Overflow)?;
        let away = (numerator % denominator).unsigned_abs() * 2 >= denominator.unsigned_abs();
        Decimal::narrow(quotient + if away { numerator.signum() * denominator.signum() } else { 0 })
    }

    /// `digits × 10^-scale`, rounded half away from zero.
    #[inline]
    pub fn scaled(digits: i128, scale: i32) -> Result<Decimal, Overflow> {
        let power = 10_i128.checked_pow(scale.abs_diff(4));
        if scale > 4 {
            power.map_or(Ok(Decimal::ZERO), |power| Decimal::rounded(digits, power))
        } else {
            Decimal::narrow(power.and_then(|power| digits.checked_mul(power)).ok_or(Overflow)?)
        }
    }

    #[inline]
    pub fn plus(self, other: Decimal) -> Result<Decimal, Overflow> {
        Decimal::narrow(i128::from(self.0) + i128::from(other.0))
    }

    #[inline]
    pub fn minus(self, other: Decimal) -> Result<Decimal, Overflow> {
        Decimal::narrow(i128::from(self.0) - i128::from(other.0))
    }

    /// For drawing only.
    pub fn to_f64(self) -> f64 {
        self.0 as f64 / Self::SCALE as f64
    }
}

/// Plain digits with a point and no trailing zeros.
impl fmt::Display for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = if self.0 < 0 { "-" } else { "" };
        let digits = format!("{:05}", self.0.unsigned_abs());
        let (whole, fraction) = digits.split_at(digits.len() - 4);
        match fraction.trim_end_matches('0') {
            "" => write!(f, "{sign}{whole}"),
            fraction => write!(f, "{sign}{whole}.{fraction}"),
        }
    }
}

impl FromStr for Decimal {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Decimal, ParseError> {
        let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
        let digits = format!("{whole}{fraction}").parse().ok();
        digits
            .and_then(|digits| Decimal::scaled(digits, fraction.len() as i32).ok())
            .ok_or(ParseError::NotANumber)
    }
}

serde_as_text!(Decimal);

/// A running total at a month end. It grows by sales alone, so balances can't be summed over time.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Balance(Decimal);

impl Balance {
    pub fn after(self, sales: Decimal) -> Result<Balance, Overflow> {
        self.0.plus(sales).map(Balance)
    }

    /// For showing or writing.
    pub fn figure(self) -> Decimal {
        self.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounding_is_half_away_from_zero() {
        for (text, plain) in [("0.00005", "0.0001"), ("-0.00005", "-0.0001"), ("12.50", "12.5")] {
            assert_eq!(text.parse::<Decimal>().unwrap().to_string(), plain);
        }
        assert_eq!(Decimal::scaled(49, 6), Ok(Decimal::ZERO));
        assert_eq!(Decimal::scaled(3, -2), Ok(Decimal(3_000_000)));
    }

    #[test]
    fn overflow_is_an_error() {
        assert_eq!(Decimal(i64::MAX).plus(Decimal(1)), Err(Overflow));
        assert_eq!(Decimal::scaled(1, -40), Err(Overflow));
    }
}
