//! `minpush convert`

use std::path::PathBuf;
use std::sync::Arc;

use minpush::format::{Format, Writer};

use crate::console::Console;
use crate::flags::named;
use crate::input::InputFlags;
use crate::{Exit, Failure};

/// Write levels in another format
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  minpush convert pack.slc --to sok > pack.sok
  minpush convert pack.sok --level 3 --to reasoning-gym
  minpush convert old.txt --letters 'X .*&@+' --to xsb")]
pub struct Args {
    /// Files of levels in any format; none, or -, is standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,

    /// The format to write
    #[arg(long, value_name = "FORMAT", value_parser = named(Format::ALL, Format::name))]
    to: Format,

    #[command(flatten)]
    input: InputFlags,
}

impl Args {
    pub fn run(self, console: &Console) -> Result<Exit, Failure> {
        let (mut writer, mut text) = (Writer::new(self.to), String::new());
        let (mut exit, mut file) = (Exit::Answered, None);
        for item in self.input.items(&self.files, console).take_while(|_| !console.is_stopped()) {
            let written = item.and_then(|item| {
                if file.as_ref().is_none_or(|file| !Arc::ptr_eq(file, &item.file)) {
                    writer.notes(&file.insert(item.file.clone()).notes, &mut text);
                }
                item.warn(console);
                writer.entry(&item.entry, &mut text).map_err(|error| item.failure(error))?;
                item.entry.level.as_ref().map(drop).map_err(|error| item.failure(error))
            });
            console.print(&text);
            text.clear();
            if let Err(Failure(cause)) = written {
                console.error(cause);
                exit = Exit::BadInput;
            }
        }
        let losses = Vec::from_iter(writer.finish(&mut text).iter().map(ToString::to_string));
        console.print(text);
        if !losses.is_empty() {
            console.warn(format_args!("the format {} cannot keep these: {}", self.to, losses.join(", ")));
        }
        Ok(exit)
    }
}
