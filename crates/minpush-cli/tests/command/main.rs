//! The command, run as people run it.

mod answers;
mod convert;
mod render;
mod solve;
mod streams;
mod verify;

use std::io::Write;
use std::process::{Child, Command, Stdio};

use serde_json::Value;

const CORNER: &str = "; Corner\n######\n#+$  #\n#    #\n######\n\n";
const FROZEN: &str = "; Frozen\n#######\n# $$  #\n# @ ..#\n#######\n\n";
const BROKEN: &str = "; Broken\n######\n#@$x.#\n######\n\n";

/// A level whose fewest moves no search proves within a test's time.
fn hard() -> String {
    let inner = |row: usize| match row % 4 {
        1 => " $ . $$ .. $ #. $ . ",
        3 => "  .$ # $. .$  $ .   ",
        _ => "                    ",
    };
    let (wall, rows) = ("#".repeat(22), String::from_iter((0..13).map(|row| format!("#{}#\n", inner(row)))));
    format!("; Hard\n{wall}\n{}{wall}\n\n", rows.replacen(' ', "@", 1))
}

struct Run {
    status: i32,
    out: String,
    err: String,
}

impl Run {
    fn of(child: Child) -> Self {
        let output = child.wait_with_output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { status: output.status.code().unwrap(), out, err }
    }

    fn json(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// One field of each result.
    fn column(&self, field: &str) -> Vec<Value> {
        self.json().iter().map(|result| result[field].clone()).collect()
    }
}

/// The arguments are apart by spaces.
fn command(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_minpush"));
    command.args(arguments.split(' ')).env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn feed(mut command: Command, input: impl Into<Vec<u8>>) -> Run {
    let mut child = command.spawn().unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.into());
    std::thread::spawn(move || stdin.write_all(&input));
    Run::of(child)
}

fn run(arguments: &str, input: impl Into<Vec<u8>>) -> Run {
    feed(command(arguments), input)
}
