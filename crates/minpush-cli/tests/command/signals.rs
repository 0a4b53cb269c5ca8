//! Ctrl-C and SIGTERM.

use std::io::{BufRead, Read, Write};
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command};
use std::thread::sleep;
use std::time::Duration;

use crate::{CORNER, command, exchange, hard, start};

const SIGINT: i32 = 2;
const SIGTERM: i32 = 15;

fn send(signal: i32, child: &Child) {
    assert!(
        Command::new("sh")
            .args(["-c", &format!("kill -{signal} {}", child.id())])
            .status()
            .unwrap()
            .success()
    );
}

#[test]
fn a_signal_prints_the_best_so_far_and_then_ends_the_process() {
    for (threads, signal) in [(1, SIGINT), (2, SIGINT), (1, SIGTERM), (2, SIGTERM)] {
        // Many quick levels go before the hard one, so that it shares a batch with some of them.
        let (mut child, mut output) =
            start(&format!("solve --format json --objective moves --threads {threads}"));
        let mut line = exchange(&mut child, &mut output, &(CORNER.repeat(200) + &hard()));
        while !line.contains("\"level\":200,") {
            line = exchange(&mut child, &mut output, "");
        }
        sleep(Duration::from_secs(1));
        send(signal, &child);
        let line = exchange(&mut child, &mut output, "");
        assert!(line.contains("\"Hard\"") && line.contains("interrupted"), "{line}");
        assert_eq!(child.wait().unwrap().signal(), Some(signal));
    }
}

/// The pack is far larger than a pipe holds, so the copy has to wait for its reader.
#[test]
fn a_pack_is_written_whole_however_slowly_it_is_read() {
    let pack = [CORNER, &hard(), &CORNER.repeat(20_000)].concat();
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, &pack).unwrap();
    for (threads, input) in [(1, file.path().to_str().unwrap()), (2, "-")] {
        let (mut child, mut output) =
            start(&format!("solve --format sok --objective moves --threads {threads} {input}"));
        let (mut stdin, pack) = (child.stdin.take().unwrap(), pack.clone());
        std::thread::spawn(move || stdin.write_all(pack.as_bytes()));
        output.fill_buf().unwrap();
        send(SIGINT, &child);
        sleep(Duration::from_secs(1));
        let mut written = Vec::new();
        output.read_to_end(&mut written).unwrap();
        assert_eq!(minpush::format::Collection::read(&written).unwrap().entries.len(), 20_002);
        assert_eq!(child.wait().unwrap().signal(), Some(SIGINT));
    }
}

#[test]
fn an_input_that_never_ends_is_given_up_with_a_message() {
    let (mut child, mut output) = start("solve --format sok");
    exchange(&mut child, &mut output, &CORNER.repeat(2));
    let _stdin = child.stdin.take();
    send(SIGTERM, &child);
    let ended = child.wait_with_output().unwrap();
    assert!(String::from_utf8_lossy(&ended.stderr).contains("stopped before the input ended"));
    assert_eq!(ended.status.signal(), Some(SIGTERM));
}

#[test]
fn a_second_signal_ends_a_run_whose_output_is_stuck() {
    let mut child = command("solve --format sok").spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    std::thread::spawn(move || while stdin.write_all(CORNER.as_bytes()).is_ok() {});
    child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    send(SIGINT, &child);
    let mut notice = String::new();
    std::io::BufReader::new(child.stderr.as_mut().unwrap()).read_line(&mut notice).unwrap();
    assert!(notice.contains("Another Ctrl-C would leave it incomplete"), "{notice}");
    send(SIGINT, &child);
    assert_eq!(child.wait().unwrap().signal(), Some(SIGINT));
}

/// Hard levels hold up both threads while the quick ones that shared their batches go back to the queue.
#[test]
fn every_result_in_hand_is_printed() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, CORNER.repeat(300) + &(hard() + &CORNER.repeat(20)).repeat(8)).unwrap();
    for _ in 0..4 {
        let flags = "--format json --objective moves --threads 2 --progress json";
        let mut child = command(&format!("solve {flags} {}", file.path().display())).spawn().unwrap();
        let mut progress = std::io::BufReader::new(child.stderr.take().unwrap()).lines();
        let level = |line: &str| serde_json::from_str::<serde_json::Value>(line).ok()?["level"].as_u64();
        let second_hard =
            progress.find_map(|line| level(&line.unwrap()).filter(|level| level % 21 == 7 && *level > 301));
        send(SIGINT, &child);
        std::thread::spawn(move || progress.count());
        let printed = String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap();
        let levels = Vec::from_iter(printed.lines().filter_map(level));
        assert!(levels.last() >= second_hard.as_ref() && levels.iter().copied().eq(1..=levels.len() as u64));
    }
}
