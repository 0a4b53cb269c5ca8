//! `minpush solve --trace`

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use minpush::report::pair;
use minpush::{Algorithm, Count, Level, Picture, TracePosition, TraceStep};

use crate::console::Console;
use crate::pipe::Pace;
use crate::report::{Output, SearchFlags};
use crate::{Exit, Failure};

const KEY: &str = "\
Cells are (row,column) from 1. g is the pushes so far. h estimates the pushes left: for astar it is
the box's distance to the target, and for bfs-dfs 0. Each step takes a position with the least g+h.";

#[derive(serde::Serialize)]
struct Line {
    level: u64,
    step: u64,
    #[serde(flatten)]
    position: Position,
    solved: bool,
    repeat: bool,
    tries: Vec<Try>,
    queue: usize,
}

#[derive(serde::Serialize)]
struct Position {
    player: [u32; 2],
    r#box: [u32; 2],
    g: u32,
    h: u32,
}

#[derive(serde::Serialize)]
struct Try {
    direction: String,
    push: bool,
    fate: &'static str,
    #[serde(flatten)]
    position: Option<Position>,
}

impl From<TracePosition> for Position {
    fn from(TracePosition { player, the_box, g, h, .. }: TracePosition) -> Self {
        Self { player: pair(player), r#box: pair(the_box), g, h }
    }
}

impl Line {
    fn new(level: u64, step: &TraceStep) -> Self {
        let tries = step.tries.iter().map(|tried| Try {
            direction: tried.direction.to_string(),
            push: tried.is_push,
            fate: tried.fate.name(),
            position: tried.position.map(Position::from),
        });
        Self {
            level,
            step: step.number,
            position: step.position.into(),
            solved: step.is_solved,
            repeat: step.is_repeat,
            tries: tries.collect(),
            queue: step.queue,
        }
    }
}

/// Prints each level's steps and then its usual result. One level runs at a time, so no steps mix.
pub fn run(mut flags: SearchFlags, files: &[PathBuf], console: &Console) -> Result<Exit, Failure> {
    if !matches!(flags.format, Output::Text | Output::Json) {
        return Err(Failure("--trace is printed with --format text or json".to_owned()));
    }
    if flags.algorithm == Algorithm::Auto {
        return Err(Failure("--trace needs --algorithm astar or bfs-dfs".to_owned()));
    }
    flags.limits.threads = Some(NonZeroUsize::MIN);
    let (items, is_cut_short) = (flags.input.items(files, console).pace(Pace::Eager), AtomicBool::new(false));
    let (exit, _) = flags.run(items, files, console, |solver, start| {
        let count = solver.trace(start.level, |step| match flags.format {
            Output::Json => console.print_json(&Line::new(start.entry.number, step)),
            _ => console.print(text(start.level, step)),
        })?;
        if let Count::Unknown(limit) = count {
            console.warn(format_args!("level {}: the trace ends early: {limit}", start.entry.number));
            is_cut_short.store(true, Relaxed);
        }
        Ok(start.finding(solver.solve(start.level)?, None))
    })?;
    Ok(if is_cut_short.into_inner() && !console.is_closed() { exit.max(Exit::Short) } else { exit })
}

fn text(level: &Level, step: &TraceStep) -> String {
    match step.number {
        1 => format!("{}{KEY}\n\n{step}\n", Picture::new(level).map_or(String::new(), |board| board.text())),
        _ => format!("{step}\n"),
    }
}
