use crate::{BROKEN, CORNER, FROZEN, run};

#[test]
fn a_pack_survives_a_chain_of_formats() {
    let pack = [CORNER, FROZEN].concat();
    let last = ["sok", "rle", "slc", "json", "xsb"].iter().fold(pack.clone(), |text, format| {
        let converted = run(&format!("convert --to {format}"), text);
        assert_eq!((converted.status, &converted.err[..]), (0, ""), "{format}");
        converted.out
    });
    assert_eq!(last.trim_end(), pack.trim_end());
}

#[test]
fn losses_and_refusals_go_to_standard_error() {
    let converted = run("convert --to leetcode", ["; Hall\n#@$.#\n\n", FROZEN, BROKEN].concat());
    assert_eq!((converted.status, &converted.out[..]), (2, "[[\"#\",\"S\",\"B\",\"T\",\"#\"]]\n"));
    for message in [
        "level 1: the walls are not closed",
        "level 2: the format leetcode holds only one box",
        "level 3: line 12",
        "cannot keep these: titles",
    ] {
        assert!(converted.err.contains(message), "{}", converted.err);
    }
}
