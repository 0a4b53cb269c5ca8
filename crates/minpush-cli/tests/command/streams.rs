//! Pipes, threads and signals.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdout};

use crate::{CORNER, Run, command, hard, run};

fn start(arguments: &str) -> (Child, BufReader<ChildStdout>) {
    let mut child = command(arguments).spawn().unwrap();
    let output = BufReader::new(child.stdout.take().unwrap());
    (child, output)
}

fn exchange(child: &mut Child, output: &mut impl BufRead, input: &str) -> String {
    child.stdin.as_mut().unwrap().write_all(input.as_bytes()).unwrap();
    let mut line = String::new();
    output.read_line(&mut line).unwrap();
    line
}

#[test]
fn results_come_in_order_at_any_thread_count() {
    let grid = |index: usize| {
        format!(
            "[\"SB{}T\"]\n",
            ".".repeat(if index.is_multiple_of(997) {
                30_000
            } else {
                index % if index < 9000 { 50 } else { 20 }
            })
        )
    };
    let input = String::from_iter((0..20_000).map(grid));
    let expected = String::from_iter(input.lines().map(|line| format!("{}\n", line.len() - 6)));
    for threads in [1, 2, 3, 16] {
        for memory in ["1G", "100K"] {
            let counts = run(
                &format!("solve --format count --threads {threads} --memory-limit {memory} --level 2-997"),
                input.clone(),
            );
            assert!(counts.out.lines().eq(expected.lines().skip(1).take(996)), "{threads} {memory}");
        }
        assert!(
            run(&format!("solve --format count --threads {threads}"), input.clone()).out == expected,
            "{threads}"
        );
    }
}

#[test]
fn each_answer_comes_before_the_next_question() {
    for threads in [1, 2] {
        let (mut child, mut output) = start(&format!("solve --format count --threads {threads}"));
        for (input, answer) in [
            ("[\"SBT\"]\n", "1\n"),
            ("[[\"S\",\"B\",\".\",\"T\"]]\n", "2\n"),
            (CORNER, "1\n"),
            ("SB..T\n\n", "3\n"),
        ] {
            assert_eq!(exchange(&mut child, &mut output, input), answer);
        }
        assert_eq!(Run::of(child).status, 0);
    }
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    for arguments in ["solve --threads 1", "solve --threads 2", "solve --format sok", "convert --to xsb"] {
        let (mut child, mut output) = start(arguments);
        let mut stdin = child.stdin.take().unwrap();
        std::thread::spawn(move || while stdin.write_all(CORNER.as_bytes()).is_ok() {});
        output.read_exact(&mut [0; 10]).unwrap();
        drop(output);
        let ended = Run::of(child);
        assert_eq!((ended.status, &ended.err[..]), (0, ""), "{arguments}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    let mut command = command("solve");
    command.stdout(std::fs::OpenOptions::new().write(true).open("/dev/full").unwrap());
    let failed = crate::feed(command, CORNER);
    assert!(failed.status == 2 && failed.err.contains("cannot write"), "{}", failed.err);
}

#[test]
#[cfg(unix)]
fn ctrl_c_prints_the_best_so_far() {
    for threads in [1, 2] {
        // Many quick levels go before the hard one, so that it shares a batch with some of them.
        let (mut child, mut output) =
            start(&format!("solve --format json --objective moves --threads {threads}"));
        let mut line = exchange(&mut child, &mut output, &(CORNER.repeat(200) + &hard()));
        while !line.contains("\"level\":200,") {
            line = exchange(&mut child, &mut output, "");
        }
        std::thread::sleep(std::time::Duration::from_secs(1));
        assert!(
            std::process::Command::new("sh")
                .args(["-c", &format!("kill -INT {}", child.id())])
                .status()
                .unwrap()
                .success()
        );
        let line = exchange(&mut child, &mut output, "");
        assert!(line.contains("\"Hard\"") && line.contains("interrupted"), "{line}");
        assert_eq!(child.wait().unwrap().code(), Some(130));
    }
}
