use std::io::{self, Read};

use minpush::format::{Actions, Reader};
use minpush::{Error, ErrorKind, MAX_CELLS};

use crate::{CORRIDOR, assert_reads, gzip};

#[track_caller]
fn assert_too_large(input: impl Read + Send) {
    let first: Error =
        Reader::new(input).find_map(|entry| entry.and_then(|entry| entry.level).err()).unwrap();
    assert!(first.kind() == ErrorKind::TooLarge && first.cause().contains("limit"), "{first}");
}

#[test]
fn run_length_bombs_are_refused_and_their_neighbours_read() {
    let deep = format!("{}#{}", "2(".repeat(100_000), ")".repeat(100_000));
    for bomb in [
        "999999999999999999999999#",
        "9999(9999(9999(#)))",
        "5#|#@$.#|99999(99999#|)",
        "#@$.3000000#|99(#|)",
        "#####\n#@$999999999-.#\n#####",
        &deep,
    ] {
        assert_too_large(bomb.as_bytes());
        assert_reads(format!("{CORRIDOR}\n\n{bomb}\n\n{CORRIDOR}"), &[CORRIDOR, "line ", CORRIDOR]);
    }
}

#[test]
fn many_large_run_length_boards_share_one_limit() {
    assert_too_large("#@$.4000000#\n\n".repeat(10).as_bytes());
}

#[test]
fn a_count_of_nothing_costs_nothing() {
    assert!(
        Actions::Lurd.read("r99999999999999999999(99999999999999())").is_ok_and(|moves| moves.len() == 1)
    );
}

#[test]
fn move_bombs_are_refused() {
    for bomb in ["99999999999r", "9999(9999(9999(lr)))", &format!("{}r{}", "(".repeat(99), ")".repeat(99))] {
        assert_eq!(Actions::Lurd.read(bomb).unwrap_err().kind(), ErrorKind::TooLarge, "{bomb}");
    }
}

#[test]
fn deep_nesting_is_refused() {
    assert_too_large("[".repeat(1 << 20).as_bytes());
    assert_too_large("{\"a\":".repeat(1 << 20).as_bytes());
    assert_too_large(format!("<?xml version='1.0'?>{}", "<a>".repeat(1 << 20)).as_bytes());
}

#[test]
fn no_entity_is_expanded() {
    for entity in ["<!ENTITY a 'x'><!ENTITY b '&a;&a;'>", "<!ENTITY b SYSTEM 'other.txt'>"] {
        assert_too_large(
            format!("<?xml version='1.0'?><!DOCTYPE x [{entity}]><Level><L>&b;</L></Level>").as_bytes(),
        );
    }
    assert_reads("<Level><L>&b;</L></Level>", &["line 1, column 14: the XML is malformed"]);
}

#[test]
fn a_gzip_bomb_is_refused() {
    let bomb = gzip(&[b' '; 1 << 20]).repeat(100);
    assert_reads(bomb, &["the gzip data unpacks past the limit"]);
}

#[test]
fn quotes_that_never_close_are_passed_once() {
    assert_reads("`  # ####[[\"S\",\"B\",\"T\"]]", &["@$."]);
    assert_reads(format!("x = [\"SBT\"] {}", "'\\".repeat(1 << 20)), &["@$."]);
}

#[test]
fn endless_input_is_refused() {
    struct Endless(&'static str);
    impl Read for Endless {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            self.0.repeat(buffer.len() / self.0.len() + 1).as_bytes().read(buffer)
        }
    }
    for start in ["", "[\"", "<Level>"] {
        assert_too_large(start.as_bytes().chain(io::repeat(b'.')));
    }
    for line in ["y\n", "#######\n"] {
        assert_too_large(Endless(line));
    }
}

#[test]
fn the_cell_limit_holds_in_any_shape() {
    let row = |cells: usize| format!("SBT{}", ".".repeat(cells - 3));
    assert_eq!(row(MAX_CELLS).parse::<minpush::Level>().unwrap().width(), MAX_CELLS);
    assert_too_large(row(MAX_CELLS + 1).as_bytes());
    assert_too_large(format!("[\"{}\"]", row(MAX_CELLS + 1)).as_bytes());
    let column = format!("S\nB\nT\n{}", ".\n".repeat(1 << 20));
    assert_eq!(column.parse::<minpush::Level>().unwrap().height(), 3 + (1 << 20));
}
