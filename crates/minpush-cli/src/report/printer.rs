//! Prints results in their order, and keeps the tally.

use std::time::Duration;

use minpush::Objective;
use minpush::format::{Actions, Entry, Format, Moves, Rules};
use minpush::pack::Gain;

use super::finding::{Finding, STATUSES, Searched};
use super::{Output, SearchFlags, json, text};
use crate::console::{Console, counted, printable};
use crate::input::Item;
use crate::pack::Pack;
use crate::{Exit, Failure};

/// A level with its finding and the objective of that, or what is wrong with a file.
pub type Done = Result<(Item, Finding, Objective), Failure>;

pub struct Printer<'a> {
    flags: &'a SearchFlags,
    console: &'a Console,
    names_files: bool,
    exit: Exit,
    tally: [u64; STATUSES.len()],
    pack: Pack,
}

impl<'a> Printer<'a> {
    pub fn new(flags: &'a SearchFlags, console: &'a Console, names_files: bool) -> Self {
        Self {
            flags,
            console,
            names_files,
            exit: Exit::Answered,
            tally: Default::default(),
            pack: Pack::new(Format::Sok),
        }
    }

    pub fn fail(&mut self, Failure(cause): Failure) {
        self.console.error(cause);
        self.exit = Exit::BadInput;
    }

    pub fn print(&mut self, done: &mut Done) {
        let exit = match done {
            Ok((item, finding, objective)) => self.print_finding(item, finding, *objective),
            Err(Failure(cause)) => {
                self.console.error(cause);
                Exit::BadInput
            }
        };
        // A search that a closed pipe has stopped was not cut short by a limit.
        if !self.console.is_closed() {
            self.exit = self.exit.max(exit);
        }
    }

    fn print_finding(&mut self, item: &mut Item, finding: &Finding, objective: Objective) -> Exit {
        let (flags, console) = (self.flags, self.console);
        let actions = Some(flags.moves.actions).filter(|&actions| actions != Actions::Lurd);
        let shown = flags.format == Output::Text && console.is_terminal();
        item.warn(console);
        match finding {
            Finding::Invalid(cause) if !shown => console.error(format_args!("{item}: {cause}")),
            Finding::Skipped(Some(cause)) => console.warn(format_args!("{item}: {cause}")),
            _ => {}
        }
        match (flags.format, finding) {
            (Output::Sok, _) => {
                if let Finding::Outcome(searched) = finding {
                    gain(searched, &item.entry, objective).iter().for_each(|gain| item.entry.add(gain));
                }
                // A board that cannot be written is invalid, and has been reported.
                let _ = self.pack.add(item, console);
            }
            (Output::Count, _) => console.write(|out| match finding.count(objective) {
                Some(count) => out.extend(itoa::Buffer::new().format(count).bytes().chain(*b"\n")),
                None => out.extend_from_slice(b"?\n"),
            }),
            (_, Finding::Skipped(_)) => {}
            (Output::Json, _) => console.print_json(&json::Line::new(item, finding, objective, actions)),
            (Output::Text, _) => {
                let file = if self.names_files {
                    format!("{}: ", printable(&item.file.name))
                } else {
                    String::new()
                };
                let text = text::describe(finding, objective, flags.algorithm, flags.moves.actions, console);
                console.print(format!("{file}{}: {text}\n", item.heading()));
            }
        }
        if flags.stats
            && let Some(stats) = finding.stats()
        {
            console.message(format_args!("{}:\n{stats}", item.heading()));
        }
        let (status, cut_short) = finding.status();
        self.tally[status] += 1;
        match finding {
            Finding::Invalid(_) => Exit::BadInput,
            _ if flags.expect_solvable && !finding.has_solution() || !flags.expect_solvable && cut_short => {
                Exit::Short
            }
            _ => Exit::Answered,
        }
    }

    /// Gives the status, and how many levels were not skipped.
    pub fn finish(self, elapsed: Duration) -> (Exit, u64) {
        let Self { console, exit, tally, pack, .. } = self;
        pack.finish(console);
        let levels: u64 = tally.iter().sum();
        console.hide_progress();
        if console.is_watched() && levels > 1 {
            let parts = tally.iter().zip(STATUSES).filter(|(count, _)| **count > 0);
            let parts = Vec::from_iter(parts.map(|(count, status)| format!("{count} {status}"))).join(", ");
            console.message(format_args!(
                "{} in {:.2} s: {parts}",
                counted(levels, "level"),
                elapsed.as_secs_f64()
            ));
        }
        (exit, levels - tally[5])
    }
}

/// What a search adds to its level. From a later position, that is only a solution of the whole.
fn gain(Searched { outcome, after, .. }: &Searched, entry: &Entry, objective: Objective) -> Option<Gain> {
    if after.moves() == 0 {
        return Some(Gain::of(outcome, objective));
    }
    let moves = Moves::from_iter(after.directions().chain(outcome.solution()?.directions()));
    Some(Gain::new(objective, Some(&moves.verify(entry.level.as_ref().ok()?, Rules::Strict).played), 0))
}
