//! Prints results in their order, and keeps the tally.

use std::time::Duration;

use minpush::Objective;
use minpush::format::{Actions, Format};

use super::finding::{Finding, STATUSES};
use super::{Output, SearchFlags, json, text};
use crate::console::{Console, counted, printable};
use crate::input::Item;
use crate::pack::Pack;
use crate::{Exit, Failure};

/// A finding with its objective.
pub type Found = (Finding, Objective);

/// A level with its finding, and any second one; or what is wrong with a file.
pub type Done = Result<(Item, Found, Option<Box<Found>>), Failure>;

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
            Ok((item, first, second)) => {
                self.print_level(item, [&*first].into_iter().chain(second.as_deref()))
            }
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

    /// A level is counted under its weakest status.
    #[inline]
    fn print_level<'f>(&mut self, item: &mut Item, found: impl Iterator<Item = &'f Found>) -> Exit {
        let (mut exit, mut status) = (Exit::Answered, 0);
        item.warn(self.console);
        for (finding, objective) in found {
            (exit, status) =
                (exit.max(self.print_finding(item, finding, *objective)), status.max(finding.status().0));
        }
        if self.flags.format == Output::Sok {
            // A board that cannot be written is invalid, and has been reported.
            let _ = self.pack.add(item, self.console);
        }
        self.tally[status] += 1;
        exit
    }

    fn print_finding(&self, item: &mut Item, finding: &Finding, objective: Objective) -> Exit {
        let (flags, console) = (self.flags, self.console);
        let actions = Some(flags.moves.actions).filter(|&actions| actions != Actions::Lurd);
        let shown = flags.format == Output::Text && console.is_terminal();
        match finding {
            Finding::Invalid(cause) if !shown => console.error(format_args!("{item}: {cause}")),
            Finding::Skipped(Some(cause)) => console.warn(format_args!("{item}: {cause}")),
            _ => {}
        }
        match (flags.format, finding) {
            (Output::Sok, Finding::Outcome(searched)) => {
                searched.gain(&item.entry, objective).iter().for_each(|gain| item.entry.add(gain));
            }
            (Output::Count, _) => console.write(|out| match finding.count(objective) {
                Some(count) => out.extend(itoa::Buffer::new().format(count).bytes().chain(*b"\n")),
                None => out.extend_from_slice(b"?\n"),
            }),
            (Output::Sok, _) | (_, Finding::Skipped(_)) => {}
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
        let (_, cut_short) = finding.status();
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
