//! Every spelling of moves: nothing panics, and the moves that were played spell the same game.
#![no_main]

use minpush::Level;
use minpush::format::{Actions, Rules};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let level: Level = "######\n#    #\n# $$ #\n#@ ..#\n######".parse().unwrap();
    for &actions in Actions::ALL {
        let Some(moves) = actions.read(text).ok().filter(|moves| moves.len() < 1 << 12) else { continue };
        for rules in [Rules::Strict, Rules::Lenient] {
            let game = moves.verify(&level, rules);
            let again = actions.read(&actions.write(&game.played)).unwrap().verify(&level, Rules::Strict);
            assert_eq!((again.played, again.position), (game.played, game.position));
        }
    }
});
