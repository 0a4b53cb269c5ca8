//! A pack is edited, and never rewritten.

use minpush::format::{Collection, Entry, Reader, Rules};
use minpush::pack::{self, Fingerprint, Gain};
use minpush::{Objective, Solver};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::round_trip::config;

/// The pack with these searches' results. It must read back as the edit meant it.
pub fn updated(bytes: &[u8], objective: Objective, nodes: u64) -> Result<Vec<u8>, minpush::Error> {
    let (mut new, solver) = (Vec::new(), Solver::new().objective(objective).node_limit(nodes));
    let solve = |entry: &mut Entry| {
        let level = entry.level.as_ref().ok().filter(|level| level.width() * level.height() < 500);
        if let Some(outcome) = level.and_then(|level| solver.solve(level).ok()) {
            entry.add(&Gain::of(&outcome, objective));
        }
    };
    if let Some(meant) = pack::edit(bytes, Reader::new(bytes), &mut new, solve)? {
        assert!(Fingerprint::of(Reader::new(&new[..]))? == meant, "{}", String::from_utf8_lossy(&new));
    }
    Ok(new)
}

pub fn is_subsequence(old: &[u8], new: &[u8]) -> bool {
    let mut new = new.iter();
    old.iter().all(|byte| new.any(|other| other == byte))
}

const ABOVE: &[&str] =
    &["", "; 1\n", "Été à Zürich\n\n", ":: Next\nLevel 2\n", "Title: Up\nAuthor: Me\n", "'Q'\n"];
const BOARDS: &[&str] = &[
    "######\n#+$  #\n#    #\n######\n",
    "6#|#+$2-#|#4-#|6#\n",
    "--######\n--#pb_.#\n--######\n",
    "#######\n# $$  #\n# @ ..#\n#######\n",
    "######\n#@$x.#\n######\n",
    "#######\n#@$  .#\n# $  .#\n#######\n",
];
const BELOW: &[&str] = &[
    "",
    "Title: Down\n",
    "Author: You \n:: Mine\n",
    "Comment:\n#####\n#@$.#\n#####\nComment-End:\n",
    "\nMy try\ndrrrulL\n\nOptimality: none\n",
    "Solution: d3r\nDate: today\n",
    "\nSnapshot\nd*r\n\nBack\n[]r\n",
    "\n; Solution\n; drruL\n",
    "\n---\n",
];

proptest! {
    #![proptest_config(ProptestConfig { cases: 1000, ..config() })]

    #[test]
    fn every_byte_stays_and_every_result_is_stored(
        levels in vec((select(ABOVE), select(BOARDS), vec(select(BELOW), 0..3), select(&["\n", "\n\n"][..])), 1..4),
        line_end in select(&["\n", "\r\n", "\r", "\r\r\n"][..]),
        encoding in 0..5,
        is_trimmed: bool,
    ) {
        let text = String::from_iter(levels.iter().map(|(above, board, below, gap)| [*above, board, &below.concat(), gap].concat()));
        let text = (if is_trimmed { text.trim_end() } else { &text }).replace('\n', line_end);
        let old: Vec<u8> = match encoding {
            0 => text.chars().map(|letter| letter as u8).collect(),
            1 => format!("\u{feff}{text}").into(),
            2 => format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
            3 => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            _ => text.clone().into(),
        };
        let mut new = old.clone();
        for (objective, nodes) in [(Objective::Moves, 1), (Objective::Any, 999), (Objective::MovesPushes, 999), (Objective::Pushes, 999)] {
            new = updated(&new, objective, nodes)?;
            prop_assert!(is_subsequence(&old, &new), "{text}\n{}", String::from_utf8_lossy(&new));
        }
        let units = Vec::from_iter(new.iter().copied().filter(|&byte| byte != 0));
        let rest = String::from_utf8_lossy(&units).replace(line_end, "");
        prop_assert!(!text.contains(line_end) || !rest.contains(['\r', '\n']));
        let [before, after] = [&old, &new].map(|bytes| Collection::read(bytes).unwrap().entries);
        for (before, after) in before.iter().zip(&after).filter(|(before, _)| before.level.is_ok()) {
            prop_assert!(after.stored(Objective::Moves, Rules::Strict).is_proven && after.title == before.title);
            prop_assert!(before.games.iter().all(|game| after.games.contains(game)));
        }
        prop_assert_eq!(updated(&new, Objective::Pushes, 999)?, new);
    }
}

#[test]
fn a_claim_is_void_on_another_board() {
    let stored = |text: &str| {
        Collection::read(text.as_bytes()).unwrap().entries[0].stored(Objective::Moves, Rules::Strict)
    };
    for (board, opened) in
        [("7#|#@$#.-#|7#", "7#|#@$-.-#|7#"), ("6#|#+$2-#|#-#2-#|#4-#|6#", "6#|#+$2-#|#4-#|#4-#|6#")]
    {
        let text = String::from_utf8(updated(board.as_bytes(), Objective::Moves, 999).unwrap()).unwrap();
        let changed = text.replace(board, opened);
        assert!(stored(&text).is_proven && !stored(&changed).is_proven, "{text}");
        let falsehoods = Collection::read(changed.as_bytes()).unwrap().entries[0].correct(Rules::Strict);
        assert!(falsehoods.len() == 1 && falsehoods[0].cause.ends_with("about another board"));
    }
}
