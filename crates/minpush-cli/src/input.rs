//! The levels that the command line names.

use std::fmt::{self, Display};
use std::fs::File;
use std::io::{self, IsTerminal};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::Arc;

use minpush::format::{Encoding, Entry, Format, Letters, Reader};

use crate::console::{Console, counted, printable};
use crate::flags::named;
use crate::pipe::{Pace, Pipe};
use crate::{Failure, interrupt};

#[derive(clap::Args)]
#[command(next_help_heading = "Input")]
pub(crate) struct InputFlags {
    /// Only these levels of each file, counted from 1, such as 3,7-9
    #[arg(long, value_name = "L")]
    level: Option<Selection>,

    /// The format of the input [default: detected]
    #[arg(long, value_name = "FORMAT", value_parser = named(Format::ALL, Format::name))]
    from: Option<Format>,

    /// A private alphabet, by role ('wall=# goal=O box=X player=P') or as seven letters ('#-.$*@+')
    ///
    /// The roles are wall, floor, goal, box, box-on-goal, player, player-on-goal and outside. The seven
    /// letters are the first seven of those. Where cells stand apart, a value may be a number or a word.
    #[arg(long, allow_hyphen_values = true)]
    letters: Option<Letters>,

    /// The encoding of the input, such as gbk, shift_jis or windows-1251 [default: detected]
    #[arg(long, value_name = "NAME", value_parser = encoding)]
    encoding: Option<&'static Encoding>,

    /// Allow more goals than boxes; such a level is solved when every box is on a goal
    #[arg(long)]
    spare_goals: bool,
}

fn encoding(name: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(name.as_bytes())
        .ok_or("give a name that browsers know, such as gbk or latin1")
}

#[derive(Clone)]
struct Selection(Vec<RangeInclusive<u64>>);

impl FromStr for Selection {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let range = |part: &str| {
            let (first, last) = part.split_once('-').unwrap_or((part, part));
            let last = if last.trim().is_empty() { u64::MAX } else { last.trim().parse().ok()? };
            let first = first.trim().parse().ok()?;
            (1..=last).contains(&first).then_some(first..=last)
        };
        let refuse = |part| {
            format!("`{}` is not a level or a range; levels count from 1, as in 3,7-9", printable(part))
        };
        text.split(',')
            .map(|part| range(part).ok_or_else(|| refuse(part)))
            .collect::<Result<_, _>>()
            .map(Self)
    }
}

impl Selection {
    fn contains(&self, number: u64) -> bool {
        self.0.iter().any(|range| range.contains(&number))
    }

    fn ends_by(&self, number: u64) -> bool {
        self.0.iter().all(|range| *range.end() <= number)
    }

    /// The first level asked for that a file with this many lacks.
    fn missing(&self, count: u64) -> Option<u64> {
        let lacks = |range: &&RangeInclusive<u64>| {
            *range.start() > count || (count + 1..u64::MAX).contains(range.end())
        };
        self.0.iter().filter(lacks).map(|range| *range.start().max(&(count + 1))).min()
    }
}

/// A file that is being read.
pub(crate) struct Origin {
    /// As on the command line: `-` is standard input.
    pub name: String,
    /// The text before its first level.
    pub notes: Vec<String>,
}

impl Origin {
    pub fn shown(name: &str) -> String {
        if name == "-" { "standard input".to_owned() } else { printable(name) }
    }
}

/// A board, valid or not, and its file. It displays as its place, for messages.
pub(crate) struct Item {
    pub file: Arc<Origin>,
    pub entry: Entry,
}

impl Display for Item {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: level {}", Origin::shown(&self.file.name), self.entry.number)
    }
}

impl Item {
    /// The level's number and title, for results.
    pub fn heading(&self) -> String {
        let number = self.entry.number;
        match &self.entry.title {
            Some(title)
                if !title.eq_ignore_ascii_case(&format!("level {number}"))
                    && *title != number.to_string() =>
            {
                format!("Level {number} ({title})")
            }
            _ => format!("Level {number}"),
        }
    }

    pub fn warn(&self, console: &Console) {
        self.entry.warnings.iter().for_each(|warning| console.warn(format_args!("{self}: {warning}")));
    }

    pub fn failure(&self, cause: impl Display) -> Failure {
        Failure(format!("{self}: {cause}"))
    }
}

impl InputFlags {
    pub fn selects_levels(&self) -> bool {
        self.level.is_some()
    }

    /// Has a reader follow these flags.
    pub fn apply<'a>(&self, mut reader: Reader<'a>) -> Reader<'a> {
        if let Some(format) = self.from {
            reader = reader.format(format);
        }
        if let Some(letters) = self.letters {
            reader = reader.letters(letters);
        }
        if let Some(encoding) = self.encoding {
            reader = reader.encoding(encoding);
        }
        if self.spare_goals { reader.spare_goals() } else { reader }
    }

    /// The same flags, for every level of a file.
    pub fn whole_files(&self) -> Self {
        Self { level: None, ..*self }
    }

    /// The chosen levels of these files, or of standard input if there are none.
    pub fn items<'a>(&'a self, files: &[PathBuf], console: &Console) -> Items<'a> {
        let files = if files.is_empty() { vec![PathBuf::from("-")] } else { files.to_vec() };
        Items {
            flags: self,
            files: files.into_iter(),
            open: None,
            console: console.clone(),
            pace: Pace::Plain,
            answers_grids: false,
        }
    }

    /// The one board that a command needs, after its warnings.
    pub fn one(&self, file: Option<&PathBuf>, console: &Console) -> Result<Item, Failure> {
        let mut items = self.items(file.map_or(&[], std::slice::from_ref), console);
        let item = items.next().unwrap_or_else(|| Err(Failure("no level found".to_owned())))?;
        if items.next().transpose()?.is_some() {
            let name = Origin::shown(&item.file.name);
            return Err(Failure(format!("{name}: there are several levels; choose one with --level")));
        }
        item.warn(console);
        Ok(item)
    }

    /// How many levels there are, if all are in files that can be read twice and soon.
    pub fn count(&self, files: &[PathBuf], console: &Console) -> Option<u64> {
        let size =
            |file: &PathBuf| file.metadata().ok().filter(|data| data.is_file() && file != Path::new("-"));
        let total: u64 = files.iter().map(|file| Some(size(file)?.len())).sum::<Option<_>>()?;
        (!files.is_empty() && total < 2 << 20)
            .then(|| self.items(files, console).flatten().take(1 << 17).count() as u64)
    }
}

/// An `Err` concerns a whole file. The files after it are still read.
pub(crate) struct Items<'a> {
    flags: &'a InputFlags,
    files: std::vec::IntoIter<PathBuf>,
    open: Option<Open>,
    console: Console,
    pace: Pace,
    answers_grids: bool,
}

struct Open {
    reader: Reader<'static>,
    origin: Arc<Origin>,
    count: u64,
}

impl Items<'_> {
    pub fn pace(self, pace: Pace) -> Self {
        Self { pace, ..self }
    }

    /// Has the one-box grids with which the first file starts answered as they are read, with their counts.
    /// Making an item of one takes longer than solving it.
    pub fn answering_grids(self, is_wanted: bool) -> Self {
        Self { answers_grids: is_wanted && self.flags.level.is_none(), ..self }
    }

    fn answer_grids(&self, reader: &mut Reader<'_>) {
        let (mut lines, mut has_more) = (Vec::new(), true);
        while has_more && !self.console.is_stopped() {
            has_more = reader.pass_grids(|rows| {
                let Ok(pushes) = minpush::min_push_box(rows) else { return false };
                lines.extend(itoa::Buffer::new().format(pushes.map_or(-1, i64::from)).bytes().chain(*b"\n"));
                true
            });
            self.console.write(|out| out.append(&mut lines));
        }
    }

    fn open(&self, path: PathBuf) -> io::Result<Reader<'static>> {
        let (console, pace) = (self.console.clone(), self.pace);
        let reader = if path == Path::new("-") {
            if io::stdin().is_terminal() {
                let keys = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
                console.message(format_args!("Reading levels from the terminal; end with {keys}."));
            }
            match is_stdin_a_file() {
                true => Reader::new(io::stdin()),
                false => Reader::new(Pipe::new(|| Ok(io::stdin()), console, pace)?),
            }
        } else {
            match path.metadata() {
                Ok(data) if data.is_dir() => return Err(io::Error::other("it is a directory")),
                Ok(data) if !data.is_file() => Reader::new(Pipe::new(|| File::open(path), console, pace)?),
                _ => Reader::new(File::open(path)?),
            }
        };
        Ok(self.flags.apply(reader))
    }
}

#[cfg(unix)]
fn is_stdin_a_file() -> bool {
    use std::os::fd::AsFd;
    let data = io::stdin().as_fd().try_clone_to_owned().and_then(|copy| File::from(copy).metadata());
    data.is_ok_and(|data| data.is_file())
}

#[cfg(not(unix))]
fn is_stdin_a_file() -> bool {
    false
}

impl Iterator for Items<'_> {
    type Item = Result<Item, Failure>;

    fn next(&mut self) -> Option<Self::Item> {
        let selection = self.flags.level.as_ref();
        loop {
            let Some(open) = &mut self.open else {
                let path = self.files.next()?;
                let name = path.to_string_lossy().into_owned();
                let answers_grids = std::mem::take(&mut self.answers_grids);
                match self.open(path) {
                    Ok(mut reader) => {
                        if answers_grids {
                            self.answer_grids(&mut reader);
                        }
                        self.open = Some(Open {
                            reader,
                            origin: Arc::new(Origin { name, notes: Vec::new() }),
                            count: 0,
                        });
                    }
                    Err(error) => {
                        return Some(Err(Failure(format!("{}: cannot read: {error}", Origin::shown(&name)))));
                    }
                }
                continue;
            };
            let done = selection.is_some_and(|selection| selection.ends_by(open.count));
            let cause = match if done { None } else { open.reader.next() } {
                Some(Ok(entry)) => {
                    if open.count == 0 {
                        open.origin = Arc::new(Origin {
                            name: open.origin.name.clone(),
                            notes: open.reader.notes().to_vec(),
                        });
                    }
                    open.count = entry.number;
                    if selection.is_none_or(|selection| selection.contains(entry.number)) {
                        return Some(Ok(Item { file: open.origin.clone(), entry }));
                    }
                    continue;
                }
                Some(Err(_))
                    if self.console.is_closed() || interrupt::is_caught() && self.pace != Pace::Whole =>
                {
                    return None;
                }
                Some(Err(error)) => Some(error.to_string()),
                None => selection.and_then(|selection| selection.missing(open.count)).map(|missing| {
                    format!("there is no level {missing}; the file has {}", counted(open.count, "level"))
                }),
            };
            let name = Origin::shown(&open.origin.name);
            self.open = None;
            if let Some(cause) = cause {
                return Some(Err(Failure(format!("{name}: {cause}"))));
            }
        }
    }
}
