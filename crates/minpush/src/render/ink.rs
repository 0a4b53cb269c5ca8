//! The colours of a picture.

/// A colour by its job. The name is its class in SVG, so a page can change it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Ink {
    pub name: &'static str,
    pub rgb: [u8; 3],
}

const fn ink(name: &'static str, rgb: u32) -> Ink {
    let [_, red, green, blue] = rgb.to_be_bytes();
    Ink { name, rgb: [red, green, blue] }
}

pub(super) const PAPER: Ink = ink("paper", 0xffffff);
pub(super) const FLOOR: Ink = ink("floor", 0xf4efe4);
pub(super) const GRID: Ink = ink("grid", 0xddd5c3);
pub(super) const WALL: Ink = ink("wall", 0x3d4657);
pub(super) const GOAL: Ink = ink("goal", 0x17795e);
pub(super) const BOX: Ink = ink("box", 0xf0b350);
pub(super) const OUTLINE: Ink = ink("outline", 0x4a3208);
pub(super) const PLAYER: Ink = ink("player", 0x2760c9);
/// Details on a dark piece.
pub(super) const LIGHT: Ink = ink("light", 0xffffff);
pub(super) const TRAIL: Ink = ink("trail", 0x8a4fc4);
pub(super) const DEAD: Ink = ink("dead", 0xbf8f86);
pub(super) const MARK: Ink = ink("mark", 0xcf2030);
pub(super) const SHADE: Ink = ink("shade", 0x8fb6f2);
pub(super) const WORDS: Ink = ink("words", 0x222833);
