//! The features of a position, and the advisors that each want one of them improved.

/// Lower is better in every field, and the fields are in order of importance.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Score {
    /// Boxes that the plan would cut off.
    pub stranded: u8,
    /// The steps of the plan still to do, plus a constant.
    pub unpacked: u16,
    /// The parts into which the boxes cut the floor.
    pub parts: u8,
    /// Blocked links between rooms.
    pub links: u8,
    /// Pairs of boxes in which one cuts the other off from the goals.
    pub hotspots: u8,
    /// The sides of boxes that the player cannot reach, plus a constant.
    pub immobility: u16,
    /// The lower bound on the pushes left.
    pub distance: u16,
}

/// The features that part the classes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Features {
    pub stranded: u8,
    pub unpacked: u16,
    pub parts: u8,
    pub links: u8,
}

impl Score {
    pub fn features(&self, by_links: bool) -> Features {
        let Self { stranded, unpacked, parts, links, .. } = *self;
        Features { stranded, unpacked, parts, links: if by_links { links } else { 0 } }
    }

    /// The features that are worse in the next position. Those of the plan count twice.
    pub fn setback(&self, next: &Self) -> u16 {
        let plan = u16::from(next.stranded > self.stranded) + u16::from(next.unpacked > self.unpacked);
        2 * plan + u16::from(next.parts > self.parts) + u16::from(next.links > self.links)
    }
}

impl Features {
    pub fn packs_better_than(self, other: Self) -> bool {
        (self.stranded, self.unpacked) < (other.stranded, other.unpacked)
    }
}

/// Saturates, as a feature only steers the search.
pub(super) fn small(count: impl TryInto<u8>) -> u8 {
    count.try_into().unwrap_or(u8::MAX)
}

/// Ranks the moves that it approves, lowest first.
pub(super) type Advisor = fn(now: &Score, next: &Score, opens: bool) -> Option<u32>;

/// In order: pack a box, join parts of the floor, free a link, clear a hotspot, rescue a stranded
/// box, reach a new push, reach more sides of boxes.
pub(super) const ADVISORS: [Advisor; 7] = [
    |now, next, _| {
        (next.unpacked < now.unpacked && next.stranded <= now.stranded).then_some(next.parts.into())
    },
    |now, next, _| (keeps_plan(now, next) && next.parts < now.parts).then_some(next.parts.into()),
    |now, next, _| (keeps_floor(now, next) && next.links < now.links).then_some(next.links.into()),
    |now, next, _| {
        (keeps_floor(now, next) && next.links <= now.links && next.hotspots < now.hotspots)
            .then_some(next.hotspots.into())
    },
    |now, next, _| (next.stranded < now.stranded && next.parts <= now.parts).then_some(0),
    |now, next, opens| (keeps_plan(now, next) && opens).then_some(next.parts.into()),
    |now, next, _| {
        (keeps_floor(now, next)
            && next.links <= now.links
            && next.hotspots <= now.hotspots
            && next.immobility < now.immobility)
            .then_some(0)
    },
];

fn keeps_plan(now: &Score, next: &Score) -> bool {
    next.unpacked <= now.unpacked && next.stranded <= now.stranded
}

fn keeps_floor(now: &Score, next: &Score) -> bool {
    keeps_plan(now, next) && next.parts <= now.parts
}
