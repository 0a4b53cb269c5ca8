//! `--progress json`: a line on standard error for each new bound or best solution.

use std::sync::Arc;
use std::time::Duration;

use minpush::{Progress, Solution, Solver};
use parking_lot::Mutex;

use super::Finding;
use crate::Failure;
use crate::console::Console;
use crate::input::Item;

#[derive(Clone, Copy, Default, PartialEq, serde::Serialize)]
struct Standing {
    lower_bound: Option<u64>,
    pushes: Option<u64>,
    moves: Option<u64>,
}

#[derive(serde::Serialize)]
struct Line<'a> {
    file: &'a str,
    level: u64,
    seconds: f64,
    #[serde(flatten)]
    standing: Standing,
}

pub struct Changes {
    file: String,
    level: u64,
    console: Console,
    last: Mutex<Standing>,
}

impl Changes {
    /// Runs a search with a solver that reports here. The last line agrees with its result.
    pub fn watch(
        (solver, also): (Solver, impl Fn(&Progress<'_>) + Send + Sync + 'static),
        item: &Item,
        console: &Console,
        search: impl Fn(&Solver) -> Result<Finding, Failure>,
    ) -> Result<Finding, Failure> {
        let changes = Arc::new(Self {
            file: item.file.name.clone(),
            level: item.entry.number,
            console: console.clone(),
            last: Mutex::default(),
        });
        let watcher = changes.clone();
        let finding = search(&solver.on_progress(move |progress| {
            also(progress);
            watcher.note(Some(progress.lower_bound), progress.best, progress.elapsed)
        }))?;
        if let Finding::Outcome(searched) = &finding {
            changes.note(
                searched.outcome.lower_bound(),
                searched.outcome.solution(),
                searched.outcome.elapsed,
            );
        }
        Ok(finding)
    }

    fn note(&self, lower_bound: Option<u64>, best: Option<&Solution>, elapsed: Duration) {
        let standing =
            Standing { lower_bound, pushes: best.map(Solution::pushes), moves: best.map(Solution::moves) };
        if std::mem::replace(&mut *self.last.lock(), standing) != standing {
            let line = Line { file: &self.file, level: self.level, seconds: elapsed.as_secs_f64(), standing };
            self.console.aside(serde_json::to_string(&line).expect("a line has only string keys"));
        }
    }
}
