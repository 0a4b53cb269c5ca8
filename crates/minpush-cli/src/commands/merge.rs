//! `minpush merge`

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Arc;

use minpush::Objective;
use minpush::format::Format;
use minpush::pack::Merger;

use crate::console::{Console, counted};
use crate::flags::named;
use crate::input::{InputFlags, Item, Origin};
use crate::pack::Pack;
use crate::{Exit, Failure, files};

/// Join packs: each distinct level once, with the games and notes of all its copies
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  minpush merge monday.sok tuesday.sok > all.sok
  minpush merge train.txt --except test.txt --to xsb

Levels are the same if they differ only by turning, mirroring, where the player stands in the same
region, or a solved part where the player can never go. Standard error lists what was joined.")]
pub struct Args {
    /// Files of levels in any format; none, or -, is standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,

    /// Leave out the levels of this file; it may be repeated
    #[arg(long, value_name = "FILE")]
    except: Vec<PathBuf>,

    /// The format to write
    #[arg(long, value_name = "FORMAT", default_value = "sok", value_parser = named(Format::ALL, Format::name))]
    to: Format,

    #[command(flatten)]
    input: InputFlags,
}

impl Args {
    pub fn run(self, console: &Console) -> Result<Exit, Failure> {
        let (excepted, mut exit) = (self.excepted(console)?, Exit::Answered);
        let mut fail = |Failure(cause)| {
            console.error(cause);
            exit = Exit::BadInput;
        };
        let (mut merger, mut file, mut count) = (Merger::default(), None, 0);
        for item in
            self.input.items(&files::expand(&self.files), console).take_while(|_| !console.is_stopped())
        {
            let Ok(item) = item.map_err(&mut fail) else { continue };
            item.warn(console);
            if file.replace(item.file.clone()).is_none_or(|before| !Arc::ptr_eq(&before, &item.file)) {
                merger.open(&Origin::shown(&item.file.name), &item.file.notes);
            }
            let place = item.to_string();
            match &item.entry.level {
                Ok(level) if !excepted.is_empty() && excepted.contains(&level.key(Objective::Pushes)) => {
                    console.message(format_args!("{place} is left out"));
                    continue;
                }
                Ok(_) => {}
                Err(error) => fail(item.failure(error)),
            }
            match merger.add(item.entry) {
                Some((file, number)) => {
                    console.message(format_args!("{place} is joined to {file}: level {number}"))
                }
                None => count += 1,
            }
        }
        if console.is_stopped() {
            console.warn("interrupted: nothing is written");
            return Ok(exit);
        }
        let (merged, mut pack) = (merger.finish(), Pack::new(self.to));
        let file = Arc::new(Origin { name: "the merged pack".to_owned(), notes: merged.notes });
        for (mut entry, number) in merged.entries.into_iter().zip(1..) {
            entry.number = number;
            let item = Item { file: file.clone(), entry };
            if let (Err(error), Ok(_)) = (pack.copy(&item, console), &item.entry.level) {
                fail(item.failure(error));
            }
        }
        pack.finish(console);
        if console.is_watched() {
            console.message(counted(count, "level"));
        }
        Ok(exit)
    }

    /// The keys to leave out. A board there that cannot be read might be any level, so it ends the run.
    fn excepted(&self, console: &Console) -> Result<HashSet<String>, Failure> {
        if self.except.is_empty() {
            return Ok(HashSet::new());
        }
        let key = |item: Result<Item, Failure>| {
            let item = item?;
            Ok(item.entry.level.as_ref().map_err(|error| item.failure(error))?.key(Objective::Pushes))
        };
        self.input.whole_files().items(&files::expand(&self.except), console).map(key).collect()
    }
}
