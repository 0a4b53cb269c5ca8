//! The boxes of a position, in as few words as the board allows.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::board::{Bits, Board, CellId};

/// Below this many words saved, packing costs more time than it is worth.
const LEAST_SAVING: usize = 2;

pub(super) struct Encoding {
    pub words: usize,
    form: Form,
}

enum Form {
    /// The set's own words, less those past the board's last cell.
    Plain,
    /// One bit for each cell that can hold a box.
    Live { ranks: Vec<u16>, cells: Vec<CellId> },
    /// The boxes' cells, four to a word. Cell 0 is a wall, and stands for no box.
    List,
}

impl Encoding {
    pub fn plain(words: usize) -> Self {
        Self { words, form: Form::Plain }
    }

    pub fn new<const N: usize>(board: &Board<N>) -> Self {
        let possible = board.live | board.boxes | board.goals;
        let (plain, live, list) = (
            board.cells.div_ceil(64),
            possible.len().div_ceil(64) as usize,
            board.boxes.len().div_ceil(4) as usize,
        );
        if live.min(list) + LEAST_SAVING > plain {
            return Self::plain(plain);
        }
        if list <= live {
            return Self { words: list, form: Form::List };
        }
        let (cells, mut ranks) = (Vec::from_iter(possible), vec![u16::MAX; board.cells]);
        cells.iter().zip(0..).for_each(|(&cell, rank)| ranks[usize::from(cell)] = rank);
        Self { words: live, form: Form::Live { ranks, cells } }
    }

    #[inline]
    pub fn pack<const N: usize>(&self, boxes: Bits<N>, record: &[AtomicU64]) {
        let mut words = [0; N];
        match &self.form {
            Form::Plain => words = *boxes.words(),
            Form::Live { ranks, .. } => {
                for rank in boxes.into_iter().map(|cell| usize::from(ranks[usize::from(cell)])) {
                    *words.get_mut(rank / 64).expect("each box is on a live cell") |= 1 << (rank % 64);
                }
            }
            Form::List => {
                for (index, cell) in boxes.into_iter().enumerate() {
                    words[index / 4] |= u64::from(cell) << (index % 4 * 16);
                }
            }
        }
        record.iter().zip(words).for_each(|(word, bits)| word.store(bits, Relaxed));
        debug_assert_eq!(self.unpack(record), boxes);
    }

    #[inline(always)]
    pub fn unpack<const N: usize>(&self, record: &[AtomicU64]) -> Bits<N> {
        match &self.form {
            Form::Plain => Bits::from_words(|index| record.get(index).map_or(0, |word| word.load(Relaxed))),
            Form::Live { cells, .. } => unpack_live(record, cells),
            Form::List => unpack_list(record),
        }
    }
}

#[inline(never)]
fn unpack_live<const N: usize>(record: &[AtomicU64], cells: &[CellId]) -> Bits<N> {
    let ranks = |word: &AtomicU64| Bits::<1>::from_words(|_| word.load(Relaxed)).into_iter().map(usize::from);
    record
        .iter()
        .zip(cells.chunks(64))
        .flat_map(|(word, cells)| ranks(word).map(|rank| cells[rank]))
        .collect()
}

#[inline(never)]
fn unpack_list<const N: usize>(record: &[AtomicU64]) -> Bits<N> {
    let cells = record.iter().flat_map(|word| [0, 16, 32, 48].map(|by| (word.load(Relaxed) >> by) as CellId));
    cells.filter(|&cell| cell != 0).collect()
}
