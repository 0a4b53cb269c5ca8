//! `minpush best`

use std::collections::HashMap;
use std::path::PathBuf;

use minpush::format::{Entry, Format, Rules};
use minpush::{Metrics, Objective, Solution};

use crate::console::Console;
use crate::input::{InputFlags, Item};
use crate::pack::Pack;
use crate::{Exit, Failure, files};

const ORDERS: [Objective; 2] = [Objective::Moves, Objective::Pushes];

/// List each level's best stored games, by moves and by pushes, with their five metrics
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  minpush best pack.sok > records.csv
  minpush best pack.sok --since last-week.sok --format sok > new.sok")]
pub struct Args {
    /// Files of levels in any format; none, or -, is standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,

    /// Only the games that beat those of this older copy; it may be repeated
    #[arg(long, value_name = "FILE")]
    since: Vec<PathBuf>,

    /// How to print the games
    #[arg(long, value_enum, default_value = "csv")]
    format: Output,

    #[command(flatten)]
    input: InputFlags,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Output {
    /// One line a game
    Csv,
    /// The levels, with only those games
    Sok,
}

/// A level's best game in one order, with the one that it has replaced.
struct Record<'a> {
    order: Objective,
    index: usize,
    solution: Solution,
    old: Option<&'a Solution>,
}

#[derive(Default, serde::Serialize)]
struct Row<'a> {
    file: &'a str,
    level: u64,
    title: Option<&'a str>,
    best_by: &'a str,
    moves: u64,
    pushes: u64,
    box_lines: u64,
    box_changes: u64,
    pushing_sessions: u64,
    old_moves: Option<u64>,
    old_pushes: Option<u64>,
    game: Option<&'a str>,
    solution: &'a str,
}

/// Solutions by their levels' keys. Their counts hold however a level is turned.
type Older = HashMap<String, Vec<Solution>>;

impl Args {
    pub fn run(self, console: &Console) -> Result<Exit, Failure> {
        let (older, mut pack, mut exit) = (self.older(console)?, Pack::new(Format::Sok), Exit::Answered);
        if self.format == Output::Csv {
            let header = minpush::report::csv(Row::default(), true);
            console.print(header.split_inclusive('\n').next().unwrap_or_default());
        }
        for item in
            self.input.items(&files::expand(&self.files), console).take_while(|_| !console.is_stopped())
        {
            let listed = item.and_then(|mut item| {
                let records = records(&item, &older)?;
                if self.format == Output::Csv {
                    records
                        .iter()
                        .for_each(|record| console.print(minpush::report::csv(row(&item, record), false)));
                } else if !records.is_empty() {
                    keep_only(&mut item.entry, &records);
                    pack.add(&mut item, console).map_err(|error| item.failure(error))?;
                }
                Ok(())
            });
            if let Err(failure) = listed {
                console.error(failure);
                exit = Exit::BadInput;
            }
        }
        pack.finish(console);
        Ok(exit)
    }

    fn older(&self, console: &Console) -> Result<Older, Failure> {
        let mut older = Older::new();
        if !self.since.is_empty() {
            for item in self.input.whole_files().items(&files::expand(&self.since), console) {
                let entry = item?.entry;
                if let Ok(level) = &entry.level {
                    older
                        .entry(level.key(Objective::Moves))
                        .or_default()
                        .extend(entry.solutions(Rules::Strict).into_iter().flatten());
                }
            }
        }
        Ok(older)
    }
}

fn records<'a>(item: &Item, older: &'a Older) -> Result<Vec<Record<'a>>, Failure> {
    let key = item.entry.level.as_ref().map_err(|error| item.failure(error))?.key(Objective::Moves);
    let solutions = item.entry.solutions(Rules::Strict);
    let record = |order: Objective| {
        let (best, old) =
            (order.best(solutions.iter().flatten())?, order.best(older.get(&key).into_iter().flatten()));
        let index = solutions.iter().position(|it| it.as_ref() == Some(best))?;
        let is_new = old.is_none_or(|old| order.rank(best.lurd()) < order.rank(old.lurd()));
        is_new.then(|| Record { order, index, solution: best.clone(), old })
    };
    Ok(ORDERS.into_iter().filter_map(record).collect())
}

fn row<'a>(Item { file, entry }: &'a Item, record: &'a Record<'_>) -> Row<'a> {
    let Metrics { moves, pushes, box_lines, box_changes, pushing_sessions, .. } = record.solution.metrics();
    Row {
        file: &file.name,
        level: entry.number,
        title: entry.title.as_deref(),
        best_by: record.order.name(),
        moves,
        pushes,
        box_lines,
        box_changes,
        pushing_sessions,
        old_moves: record.old.map(Solution::moves),
        old_pushes: record.old.map(Solution::pushes),
        game: entry.games[record.index].title.as_deref(),
        solution: record.solution.lurd(),
    }
}

/// Each game gets its metrics as its title. A title that says more than counts becomes a note.
fn keep_only(entry: &mut Entry, records: &[Record<'_>]) {
    let titled = |record: &Record<'_>| {
        let mut game = entry.games[record.index].clone();
        let title = game.title.replace(format!("Solution {}", record.solution.metrics()));
        let says_more = |title: &String| title.trim_start_matches("Solution").contains(char::is_alphabetic);
        game.notes.extend(title.filter(says_more).map(|title| format!("Note: also titled {title}")));
        game
    };
    entry.games = records.iter().map(titled).collect();
    entry.games.dedup();
}
