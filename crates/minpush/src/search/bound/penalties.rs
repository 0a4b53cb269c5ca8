//! The lemmas that hold in one position, and the most that those with no box in common add up to.

use arrayvec::ArrayVec;

use crate::search::knowledge::{DEAD, LemmaId};

/// Some of a position's boxes, by their numbers.
pub(in crate::search) type Group = u64;

/// The lemmas that a sum is chosen from, and the choices that it tries. The best sum is a set packing,
/// which is hard, and any sum is a bound.
const CANDIDATES: usize = 48;
const CHOICES: i32 = 12;

/// A sum that is known to exist is found in far fewer choices than this. Forged lemmas could need any number.
const NAMING_CHOICES: i32 = 1 << 24;

#[inline]
pub(in crate::search) fn members(mut group: Group) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let index = (group != 0).then(|| group.trailing_zeros() as usize);
        group &= group.wrapping_sub(1);
        index
    })
}

#[derive(Clone, Copy)]
pub(in crate::search) struct Penalty {
    pub group: Group,
    pub cost: u32,
    pub id: LemmaId,
}

/// What some lemmas with no box in common cost together.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::search) struct Sum {
    pub group: Group,
    pub cost: u32,
}

/// By cost for each box, highest first. None has more boxes than another and costs no more.
#[derive(Clone, Default)]
pub(in crate::search) struct Penalties(Vec<Penalty>);

impl Penalties {
    #[inline]
    pub fn iter(&self) -> std::slice::Iter<'_, Penalty> {
        self.0.iter()
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Takes the place of its lemmas by those of `all` that lie within a group.
    #[inline]
    pub fn select(&mut self, all: &Self, group: Group) {
        self.0.clear();
        self.0.extend(all.iter().filter(|penalty| penalty.group & !group == 0));
    }

    /// Tells whether the lemma was news.
    #[inline]
    pub fn add(&mut self, new: Penalty) -> bool {
        let covers = |one: &Penalty, other: &Penalty| one.group & !other.group == 0 && one.cost >= other.cost;
        if self.0.iter().any(|old| covers(old, &new)) {
            return false;
        }
        self.0.retain(|old| !covers(&new, old));
        let size = |penalty: &Penalty| penalty.group.count_ones() + 1;
        let place = self.0.partition_point(|old| old.cost * size(&new) >= new.cost * size(old));
        self.0.insert(place, new);
        true
    }

    #[inline]
    pub fn add_all(&mut self, others: &Self) {
        for &penalty in others.iter() {
            self.add(penalty);
        }
    }

    /// A high sum within a group. It looks no further once one is above `enough`.
    #[inline]
    pub fn sum(&self, group: Group, enough: u32) -> Sum {
        let mut candidates = ArrayVec::<Sum, CANDIDATES>::new();
        for &Penalty { group, cost, .. } in self.iter().filter(|penalty| penalty.group & !group == 0) {
            if cost > enough {
                return Sum { group, cost };
            }
            candidates.try_push(Sum { group, cost }).ok();
        }
        if candidates.len() <= 1 {
            return candidates.pop().unwrap_or_default();
        }
        let mut best = Sum::default();
        extend(&candidates, Sum::default(), &mut best, enough, &mut { CHOICES });
        Sum { cost: best.cost.min(DEAD), ..best }
    }

    /// Adds lemmas within a group, and with no box in common, that cost at least `cost`, if any do.
    pub fn name(&self, group: Group, cost: u32, ids: &mut Vec<LemmaId>) -> bool {
        name(&self.0, group, cost, ids, &mut { NAMING_CHOICES })
    }
}

fn extend(candidates: &[Sum], so_far: Sum, best: &mut Sum, enough: u32, choices: &mut i32) {
    if so_far.cost > best.cost {
        *best = so_far;
    }
    // A sum that has none of the first lemma's boxes could have that lemma too.
    let mut first = 0;
    for (index, next) in candidates.iter().enumerate() {
        if next.group & so_far.group == 0 && (first == 0 || next.group & first != 0) {
            first = if first == 0 { next.group } else { first };
            let sum = Sum { group: so_far.group | next.group, cost: so_far.cost + next.cost };
            extend(&candidates[index + 1..], sum, best, enough, choices);
            *choices -= 1;
            if best.cost > enough || *choices < 0 {
                return;
            }
        }
    }
}

fn name(penalties: &[Penalty], group: Group, cost: u32, ids: &mut Vec<LemmaId>, choices: &mut i32) -> bool {
    let fits = |(index, penalty): (usize, &Penalty)| {
        *choices -= 1;
        let (rest, cost) = (group & !penalty.group, cost.saturating_sub(penalty.cost));
        let fits = *choices > 0
            && penalty.group & !group == 0
            && name(&penalties[index + 1..], rest, cost, ids, choices);
        ids.extend(fits.then_some(penalty.id));
        fits
    };
    cost == 0 || penalties.iter().enumerate().any(fits)
}
