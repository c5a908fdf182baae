//! The 68020's numbers: big-endian in memory, and wrapping in arithmetic.

use std::cmp::Ordering;
use std::ops::{Add, AddAssign, BitAnd, Mul, Neg, Shl, Shr, Sub, SubAssign};

use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout, Unaligned};

macro_rules! number {
    ($(#[$doc:meta])* $name:ident($native:ty)) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Default, Eq, FromBytes, IntoBytes, KnownLayout, Immutable, Unaligned)]
        #[repr(transparent)]
        pub struct $name([u8; size_of::<$native>()]);

        impl $name {
            pub const ZERO: Self = Self::new(0);

            pub const fn new(bits: $native) -> Self {
                Self(bits.to_be_bytes())
            }

            pub const fn get(self) -> $native {
                <$native>::from_be_bytes(self.0)
            }

            pub const fn abs(self) -> Self {
                Self::new(self.get().wrapping_abs())
            }

            /// The nearest value from `-limit` to `limit`.
            pub fn within(self, limit: $native) -> Self {
                Self::new(self.get().clamp(-limit, limit))
            }
        }

        impl From<$native> for $name {
            fn from(bits: $native) -> Self {
                Self::new(bits)
            }
        }

        impl<T: Into<Self> + Copy> PartialEq<T> for $name {
            fn eq(&self, other: &T) -> bool {
                self.0 == (*other).into().0
            }
        }

        impl<T: Into<Self> + Copy> PartialOrd<T> for $name {
            fn partial_cmp(&self, other: &T) -> Option<Ordering> {
                Some(self.get().cmp(&(*other).into().get()))
            }
        }

        impl<T: Into<Self>> Add<T> for $name {
            type Output = Self;
            fn add(self, other: T) -> Self {
                Self::new(self.get().wrapping_add(other.into().get()))
            }
        }

        impl<T: Into<Self>> Sub<T> for $name {
            type Output = Self;
            fn sub(self, other: T) -> Self {
                Self::new(self.get().wrapping_sub(other.into().get()))
            }
        }

        impl<T: Into<Self>> AddAssign<T> for $name {
            fn add_assign(&mut self, other: T) {
                *self = *self + other;
            }
        }

        impl<T: Into<Self>> SubAssign<T> for $name {
            fn sub_assign(&mut self, other: T) {
                *self = *self - other;
            }
        }

        impl<T: Into<Self>> BitAnd<T> for $name {
            type Output = Self;
            fn bitand(self, other: T) -> Self {
                Self::new(self.get() & other.into().get())
            }
        }

        impl Neg for $name {
            type Output = Self;
            fn neg(self) -> Self {
                Self::new(self.get().wrapping_neg())
            }
        }

        impl Shl<u32> for $name {
            type Output = Self;
            fn shl(self, places: u32) -> Self {
                Self::new(self.get() << places)
            }
        }

        impl Shr<u32> for $name {
            type Output = Self;
            fn shr(self, places: u32) -> Self {
                Self::new(self.get() >> places)
            }
        }

        impl std::fmt::Debug for $name {
            fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
                self.get().fmt(formatter)
            }
        }
    };
}

number! {
    /// Sixteen bits, signed unless read with [`Word::unsigned`].
    Word(i16)
}

number! {
    /// Thirty-two bits: a whole [`Word`], then sixteen bits of fraction.
    Fixed(i32)
}

impl Word {
    pub const fn unsigned(self) -> u16 {
        self.get().cast_unsigned()
    }

    pub const fn index(self) -> usize {
        self.unsigned() as usize
    }

    /// Takes one from a timer, and says whether it has run out.
    pub fn count_down(&mut self) -> bool {
        self.spend(Self::new(1))
    }

    /// Subtracts, and says whether nothing is left. Like `sub` and `ble`, it sees through overflow.
    pub fn spend(&mut self, amount: Self) -> bool {
        let spent = *self <= amount;
        *self -= amount;
        spent
    }

    /// Multiplies by a fraction in which 32768 is one, as the tables and the walls' normals are.
    pub fn times(self, fraction: impl Into<Self>) -> Fixed {
        (self * fraction) << 1
    }

    /// Multiplies by an unsigned fraction in which 65536 is one.
    pub const fn scaled(self, fraction: u16) -> Self {
        Self::new(((self.unsigned() as u32 * fraction as u32) >> 16) as i16)
    }
}

/// `muls`: the whole 32-bit product.
impl<T: Into<Word>> Mul<T> for Word {
    type Output = Fixed;
    fn mul(self, other: T) -> Fixed {
        Fixed::new(i32::from(self.get()) * i32::from(other.into().get()))
    }
}

impl Fixed {
    pub const fn from_whole(whole: i16) -> Self {
        Self::new((whole as i32) << 16)
    }

    pub const fn unsigned(self) -> u32 {
        self.get().cast_unsigned()
    }

    pub const fn whole(self) -> Word {
        Word([self.0[0], self.0[1]])
    }

    pub const fn fraction(self) -> Word {
        Word([self.0[2], self.0[3]])
    }

    /// Writes the whole part alone. The fraction stays, even if the record's last owner left it there.
    pub fn set_whole(&mut self, whole: impl Into<Word>) {
        [self.0[0], self.0[1]] = whole.into().0;
    }

    pub fn add_whole(&mut self, amount: impl Into<Word>) {
        self.set_whole(self.whole() + amount);
    }

    /// Keeps the whole part's low bits, so that it goes round.
    pub fn wrap_whole(&mut self, mask: i16) {
        self.set_whole(self.whole() & mask);
    }

    /// Without its fraction.
    pub const fn floor(self) -> Self {
        Self::from_whole(self.whole().get())
    }

    /// The value `part` of the way to `end`, the short way round; 65536 is all the way.
    pub fn towards(self, end: Self, part: u32) -> Self {
        self + ((i64::from((end - self).get()) * i64::from(part)) >> 16) as i32
    }

    pub fn to_f32(self) -> f32 {
        self.get() as f32 / 65536.0
    }
}

impl From<Word> for Fixed {
    fn from(whole: Word) -> Self {
        Self::from_whole(whole.get())
    }
}

impl serde::Serialize for Fixed {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_f64(f64::from(self.get()) / 65536.0)
    }
}

/// `divs`: `None` if the quotient does not fit in a word, or the divisor is zero.
#[inline]
pub fn divide(dividend: i32, divisor: i32) -> Option<i16> {
    dividend.checked_div(divisor)?.try_into().ok()
}

/// `divs` where the original ignores overflow, which leaves the dividend's low word as the result.
#[inline]
pub fn divide_or_keep(dividend: i32, divisor: i32) -> i16 {
    divide(dividend, divisor).unwrap_or(dividend as i16)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_wrap_and_are_big_endian() {
        assert_eq!(Word::new(i16::MAX) + 1, i16::MIN);
        assert_eq!(Fixed::new(0x0102_0304).as_bytes(), [1, 2, 3, 4]);
        assert_eq!(Word::new(-3).times(0x4000), -0x18000);
    }

    #[test]
    fn spending_sees_through_overflow() {
        let mut timer = Word::new(i16::MIN);
        assert!(timer.count_down());
        assert_eq!(timer, i16::MAX);
    }

    #[test]
    fn an_overflowing_division_keeps_the_dividend() {
        assert_eq!(divide_or_keep(0x12_3456, 2), 0x3456);
        assert_eq!(divide_or_keep(-7, 2), -3);
        assert_eq!(divide(1, 0), None);
    }
}
