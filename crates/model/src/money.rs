//! Money and quantities as distinct types, so that one can't be added to the other by mistake.

use std::{
    iter::Sum,
    ops::{Add, AddAssign, Neg, Sub, SubAssign},
};

use serde::{Deserialize, Serialize};

use crate::decimal::{Decimal, Overflow};

// Everything is inlined by force: the browser build optimises this crate for size, and these
// operators are used in loops over every line.
macro_rules! exact_number {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        ///
        /// The operators don't check for overflow. They are for lines that are already built, whose
        /// magnitudes are known to add up. Until then, use `checked_add`.
        #[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(Serialize, Deserialize)]
        pub struct $name(Decimal);

        impl $name {
            pub const ZERO: $name = $name(Decimal::ZERO);

            #[inline(always)]
            pub const fn from_ten_thousandths(units: i64) -> $name {
                $name(Decimal(units))
            }

            #[inline(always)]
            pub const fn ten_thousandths(self) -> i64 {
                self.0.0
            }

            #[inline]
            pub fn checked_add(self, other: $name) -> Result<$name, Overflow> {
                self.0.plus(other.0).map($name)
            }
        }

        impl From<Decimal> for $name {
            #[inline(always)]
            fn from(number: Decimal) -> $name {
                $name(number)
            }
        }

        impl From<$name> for Decimal {
            #[inline(always)]
            fn from(number: $name) -> Decimal {
                number.0
            }
        }

        impl Add for $name {
            type Output = $name;

            #[inline(always)]
            fn add(self, other: $name) -> $name {
                $name::from_ten_thousandths(self.ten_thousandths() + other.ten_thousandths())
            }
        }

        impl Sub for $name {
            type Output = $name;

            #[inline(always)]
            fn sub(self, other: $name) -> $name {
                $name::from_ten_thousandths(self.ten_thousandths() - other.ten_thousandths())
            }
        }

        impl Neg for $name {
            type Output = $name;

            #[inline(always)]
            fn neg(self) -> $name {
                $name::ZERO - self
            }
        }

        impl AddAssign for $name {
            #[inline(always)]
            fn add_assign(&mut self, other: $name) {
                *self = *self + other;
            }
        }

        impl SubAssign for $name {
            #[inline(always)]
            fn sub_assign(&mut self, other: $name) {
                *self = *self - other;
            }
        }

        impl Sum for $name {
            #[inline]
            fn sum<I: Iterator<Item = $name>>(terms: I) -> $name {
                terms.fold($name::ZERO, Add::add)
            }
        }
    };
}

exact_number! {
    /// An exact amount in some currency, to four places.
    Money
}

exact_number! {
    /// An exact number of units of a product, to four places.
    Quantity
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sums_are_exact_and_the_checked_one_refuses_overflow() {
        let money = |text: &str| Money::from(text.parse::<Decimal>().unwrap());
        let total: Money = [money("0.1"), money("0.2"), -money("1")].into_iter().sum();
        assert_eq!(Decimal::from(total).to_string(), "-0.7");
        assert_eq!(Money::from_ten_thousandths(i64::MAX).checked_add(money("1")), Err(Overflow));
    }
}
