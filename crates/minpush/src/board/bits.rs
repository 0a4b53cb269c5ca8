//! Sets of cells, one bit a cell.

use std::hash::{Hash, Hasher};
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, Sub, SubAssign};

use super::CellId;

/// Up to this many words, a row is shorter than a word, as rows run along a board's short side.
const NARROW: usize = 60;

/// Up to this many words, operations are inlined. Past it a call costs little and saves much code.
const SMALL: usize = 9;

/// A set of the cells of a board of at most `64 * N` cells.
#[derive(Clone, Copy, Debug, Eq)]
pub(crate) struct Bits<const N: usize>([u64; N]);

impl<const N: usize> Bits<N> {
    pub const EMPTY: Self = Self([0; N]);

    #[inline]
    pub fn one(cell: CellId) -> Self {
        Self::EMPTY.with(cell)
    }

    #[inline]
    pub fn has(&self, cell: CellId) -> bool {
        self.0.get(usize::from(cell / 64)).is_some_and(|word| word >> (cell % 64) & 1 == 1)
    }

    #[inline]
    pub fn with(self, cell: CellId) -> Self {
        self.edit(cell, |word, bit| word | bit)
    }

    #[inline]
    pub fn without(self, cell: CellId) -> Self {
        self.edit(cell, |word, bit| word & !bit)
    }

    #[inline]
    fn edit(mut self, cell: CellId, change: impl Fn(u64, u64) -> u64) -> Self {
        let (index, bit) = (usize::from(cell / 64), 1 << (cell % 64));
        if N <= 5 {
            // Selecting keeps a small set in registers, where indexing would spill it.
            return Self::from_words(|i| change(self.0[i], if i == index { bit } else { 0 }));
        }
        self.0[index] = change(self.0[index], bit);
        self
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline]
    pub fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    #[inline]
    pub fn within(self, other: Self) -> bool {
        (self - other).is_empty()
    }

    #[inline]
    pub fn len(&self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    #[inline]
    pub fn first(&self) -> Option<CellId> {
        let index = self.0.iter().position(|&word| word != 0)?;
        Some((index as u32 * 64 + self.0[index].trailing_zeros()) as CellId)
    }

    /// Every cell moved by `offset`, which is at most a row either way.
    #[inline(always)]
    pub fn shift(self, offset: i16) -> Self {
        let length = usize::from(offset.unsigned_abs());
        let (words, bits) = if N <= NARROW { (0, length) } else { (length / 64, length % 64) };
        let word = |index: usize| if index < N { self.0[index] } else { 0 };
        // Shifting twice gives 0, not an overflow, when `bits` is 0.
        let (bits, rest) = (bits % 64, 63 - bits % 64);
        if offset > 0 {
            Self::from_words(|i| {
                word(i.wrapping_sub(words)) << bits | word(i.wrapping_sub(words + 1)) >> 1 >> rest
            })
        } else {
            Self::from_words(|i| word(i + words) >> bits | word(i + words + 1) << 1 << rest)
        }
    }

    /// The cells beside any of these.
    #[inline(always)]
    pub fn beside(self, stride: i16) -> Self {
        let stride = stride.max(1);
        self.shift(1) | self.shift(-1) | self.shift(stride) | self.shift(-stride)
    }

    /// These cells, which lie in `free`, and all that they connect to through it.
    #[inline]
    pub fn flood(mut self, free: Self, stride: i16) -> Self {
        if N > 2 && (N <= NARROW || stride < 64) {
            return self.flood_by_word(free, stride as u32 % 64);
        }
        loop {
            let near = (self | self.beside(stride)) & free;
            // A carry runs along a row of free cells in one addition.
            let grown = near.zip(free, |near, free| near | (free.wrapping_add(near) ^ free) & free);
            if grown == self {
                return self;
            }
            self = grown;
        }
    }

    /// Fills one word at a time, and steps back only when the word before can gain from it.
    fn flood_by_word(self, Self(free): Self, stride: u32) -> Self {
        let (mut words, rest) = (self.0, (64 - stride) % 64);
        let mut index = words.iter().position(|&word| word != 0).unwrap_or(N);
        while index < N {
            let before = if index > 0 { words[index - 1] } else { 0 };
            let after = if index + 1 < N { words[index + 1] } else { 0 };
            let open = free[index];
            let mut word =
                (words[index] | before >> 63 | before >> rest | after << 63 | after << rest) & open;
            loop {
                let near = (word | word >> 1 | word << stride | word >> stride) & open;
                let grown = near | (open.wrapping_add(near) ^ open) & open;
                if grown == word {
                    break;
                }
                word = grown;
            }
            words[index] = word;
            let spills = index > 0 && (word << 63 | word << rest) & free[index - 1] & !before != 0;
            index = if spills { index - 1 } else { index + 1 };
        }
        Self(words)
    }

    #[inline]
    pub fn words(&self) -> &[u64; N] {
        &self.0
    }

    /// The set folded into 128 bits. A subset's signature is a subset of the set's.
    #[inline]
    pub fn signature(&self) -> u128 {
        let mut halves = [0; 2];
        for (index, word) in self.0.iter().enumerate() {
            halves[index % 2] |= word.rotate_left(index as u32 / 2 * 7);
        }
        u128::from(halves[0]) << 64 | u128::from(halves[1])
    }

    #[inline]
    pub fn hash32(&self) -> u32 {
        (self.digest(0) >> 32) as u32
    }

    #[inline]
    pub fn digest(&self, seed: u64) -> u64 {
        self.0.iter().fold(seed ^ 0x243f_6a88_85a3_08d3, |hash, &word| {
            let product = u128::from(hash ^ word) * 0x9e37_79b9_7f4a_7c15;
            product as u64 ^ (product >> 64) as u64
        })
    }

    #[inline(always)]
    fn zip(self, other: Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        Self::from_words(|i| combine(self.0[i], other.0[i]))
    }

    #[inline(always)]
    pub fn from_words(word: impl Fn(usize) -> u64) -> Self {
        if N <= SMALL { Self::fill(word) } else { Self::fill_out_of_line(word) }
    }

    #[inline(never)]
    fn fill_out_of_line(word: impl Fn(usize) -> u64) -> Self {
        Self::fill(word)
    }

    #[inline(always)]
    fn fill(word: impl Fn(usize) -> u64) -> Self {
        let (mut words, mut index) = ([0; N], 0);
        while index < N {
            words[index] = word(index);
            index += 1;
        }
        Self(words)
    }
}

impl<const N: usize> Default for Bits<N> {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl<const N: usize> PartialEq for Bits<N> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        (*self ^ *other).is_empty()
    }
}

impl<const N: usize> Hash for Bits<N> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.digest(0));
    }
}

macro_rules! operator {
    ($trait:ident $method:ident, $combine:expr $(, $assign_trait:ident $assign:ident)?) => {
        impl<const N: usize> $trait for Bits<N> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                self.zip(other, $combine)
            }
        }

        $(impl<const N: usize> $assign_trait for Bits<N> {
            #[inline(always)]
            fn $assign(&mut self, other: Self) {
                *self = self.$method(other);
            }
        })?
    };
}

operator!(BitAnd bitand, u64::bitand, BitAndAssign bitand_assign);
operator!(BitOr bitor, u64::bitor, BitOrAssign bitor_assign);
operator!(BitXor bitxor, u64::bitxor);
operator!(Sub sub, |kept, removed| kept & !removed, SubAssign sub_assign);

impl<const N: usize> FromIterator<CellId> for Bits<N> {
    fn from_iter<I: IntoIterator<Item = CellId>>(cells: I) -> Self {
        let mut words = [0; N];
        cells.into_iter().for_each(|cell| words[usize::from(cell / 64)] |= 1 << (cell % 64));
        Self(words)
    }
}

impl<const N: usize> IntoIterator for Bits<N> {
    type Item = CellId;
    type IntoIter = Members<N>;

    #[inline]
    fn into_iter(self) -> Members<N> {
        Members { word: self.0[0], index: 0, words: self.0 }
    }
}

/// The cells of a set, in rising order.
#[derive(Clone)]
pub(crate) struct Members<const N: usize> {
    words: [u64; N],
    index: usize,
    word: u64,
}

impl<const N: usize> Iterator for Members<N> {
    type Item = CellId;

    #[inline]
    fn next(&mut self) -> Option<CellId> {
        while self.word == 0 {
            self.index += 1;
            self.word = *self.words.get(self.index)?;
        }
        let cell = self.index as u32 * 64 + self.word.trailing_zeros();
        self.word &= self.word - 1;
        Some(cell as CellId)
    }
}
