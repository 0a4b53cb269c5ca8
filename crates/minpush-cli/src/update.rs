//! `--update`: results go into their pack as they come.
//!
//! Each save reads the file again, so it keeps what others have written there since.

use std::collections::{BTreeMap, HashMap};
use std::fs::{File, TryLockError};
use std::io::{BufWriter, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use minpush::format::{Entry, Reader};
use minpush::pack::{self, Fingerprint, Gain};
use minpush::{ErrorKind, Level, Objective, Progress};
use parking_lot::Mutex;

use crate::Failure;
use crate::console::{Console, printable};
use crate::input::{InputFlags, Item};
use crate::replace::Draft;

/// After a save, this many times its duration pass before the next. A run then takes a constant share longer.
const REST: u32 = 2;
/// A search that is under way has its gains stored at most this often.
const GAIN_EVERY: Duration = Duration::from_secs(1);
/// A lock that is held this long is reported. After a signal, it is then given up.
const PATIENCE: Duration = Duration::from_secs(1);

/// By the hash of a board, as it is drawn: its level's number, and what was gained.
type Gains = HashMap<u64, Vec<(u64, Gain)>>;

pub struct Updater {
    input: InputFlags,
    console: Console,
    hasher: std::hash::RandomState,
    /// By file.
    gains: Mutex<BTreeMap<String, Gains>>,
    due: Mutex<Instant>,
}

impl Updater {
    /// Refuses, before any search, a file that could not be written back.
    pub fn new(files: &[PathBuf], input: &InputFlags, console: &Console) -> Result<Self, Failure> {
        if files.is_empty() || files.iter().any(|file| file == Path::new("-")) {
            return Err(Failure("--update needs a file, not standard input".to_owned()));
        }
        let (input, console, due) = (input.whole_files(), console.clone(), Mutex::new(Instant::now()));
        let updater = Self { input, console, hasher: Default::default(), gains: Mutex::default(), due };
        files.iter().try_for_each(|file| updater.store(file, Gains::new()))?;
        Ok(updater)
    }

    fn hash(&self, level: &Level) -> u64 {
        std::hash::BuildHasher::hash_one(&self.hasher, level)
    }

    pub fn add(&self, Item { file, entry }: &Item, gain: Gain) {
        if let Ok(level) = &entry.level {
            self.add_at(&file.name, (self.hash(level), entry.number), gain);
        }
    }

    /// Adds the gains of a search that is still under way.
    pub fn recorder(
        self: &Arc<Self>,
        Item { file, entry }: &Item,
        objective: Objective,
    ) -> impl Fn(&Progress<'_>) + use<> {
        let (updater, file, last) = (self.clone(), file.clone(), Mutex::new((Duration::ZERO, None)));
        let level = (entry.level.as_ref().map_or(0, |level| self.hash(level)), entry.number);
        move |progress| {
            let (when, last) = &mut *last.lock();
            let gain = (progress.elapsed > *when + GAIN_EVERY)
                .then(|| Gain::new(objective, progress.best, progress.lower_bound));
            if let Some(gain) = gain.filter(|gain| last.as_ref() != Some(gain)) {
                (*when, *last) = (progress.elapsed, Some(gain.clone()));
                updater.add_at(&file.name, level, gain);
            }
        }
    }

    fn add_at(&self, file: &str, (hash, number): (u64, u64), gain: Gain) {
        let mut gains = self.gains.lock();
        let known = gains.entry(file.to_owned()).or_default().entry(hash).or_default();
        if !known.iter().any(|(_, known)| *known == gain) {
            known.reserve_exact(1);
            known.push((number, gain));
        }
    }

    pub fn is_due(&self) -> bool {
        Instant::now() >= *self.due.lock()
    }

    /// Writes what has been added.
    pub fn save(&self) -> Result<(), Failure> {
        let (started, gains) = (Instant::now(), std::mem::take(&mut *self.gains.lock()));
        let saved = gains.into_iter().try_for_each(|(file, gains)| self.store(Path::new(&file), gains));
        *self.due.lock() = Instant::now() + REST * started.elapsed();
        saved
    }

    fn store(&self, file: &Path, gains: Gains) -> Result<(), Failure> {
        let failure = |cause| Failure(format!("{}: cannot update: {cause}", printable(file.display())));
        self.edit(file, gains).map_err(failure)
    }

    fn edit(&self, file: &Path, mut gains: Gains) -> Result<(), Failure> {
        if !file.metadata()?.is_file() {
            return Err(Failure("it is not a plain file".to_owned()));
        }
        let _lock = self.lock(file)?;
        let (mut draft, bytes) = (Draft::new(file)?, std::fs::read(file)?);
        // Levels may have moved since they were read, so each is known by its board.
        let mut found = Vec::new();
        let change = |entry: &mut Entry| {
            let hash = entry.level.as_ref().map(|level| self.hash(level));
            if let Some((&hash, known)) = hash.ok().and_then(|hash| gains.get_key_value(&hash)) {
                known.iter().for_each(|(_, gain)| entry.add(gain));
                found.push(hash);
            }
        };
        let mut output = BufWriter::new(&mut draft.file);
        let edited = pack::edit(&bytes, self.input.apply(Reader::new(&bytes[..])), &mut output, change);
        let meant = edited.map_err(|error| match error.kind() {
            ErrorKind::Unsupported => Failure(format!("{error}; make one with `minpush convert --to sok`")),
            _ => error.into(),
        })?;
        output.flush()?;
        drop((output, bytes));
        found.iter().for_each(|hash| _ = gains.remove(hash));
        for (number, _) in gains.values().filter_map(|known| known.last()) {
            let file = printable(file.display());
            self.console
                .warn(format_args!("{file}: level {number} has changed, so its result is not stored"));
        }
        let Some(meant) = meant else { return Ok(()) };
        draft.file.rewind()?;
        if Fingerprint::of(self.input.apply(Reader::new(draft.file.as_file())))? != meant {
            let cause = "the results would change how its text is read; make a plainer copy with `minpush convert --to sok`";
            return Err(Failure(cause.to_owned()));
        }
        Ok(draft.commit()?)
    }

    /// Runs on one pack take turns.
    fn lock(&self, file: &Path) -> Result<File, Failure> {
        let (started, mut has_told) = (Instant::now(), false);
        loop {
            match open_lock(&file.canonicalize()?)
                .map_err(TryLockError::Error)
                .and_then(|lock| lock.try_lock().map(|()| lock))
            {
                Ok(lock) => return Ok(lock),
                Err(TryLockError::Error(error)) if cfg!(unix) || started.elapsed() > PATIENCE => {
                    return Err(error.into());
                }
                _ if started.elapsed() < PATIENCE => {}
                _ if self.console.is_stopped() => {
                    return Err(Failure("another program holds its lock".to_owned()));
                }
                _ if std::mem::replace(&mut has_told, true) => {}
                _ => self
                    .console
                    .warn(format_args!("{}: waiting for another program's lock", printable(file.display()))),
            }
            std::thread::sleep(Duration::from_millis(10));
        }
    }
}

/// The pack itself is replaced, so the lock is on its folder.
#[cfg(not(windows))]
fn open_lock(file: &Path) -> std::io::Result<File> {
    File::open(file.with_file_name(""))
}

/// A folder cannot be locked here. This file goes when it is closed, even by a kill.
#[cfg(windows)]
fn open_lock(file: &Path) -> std::io::Result<File> {
    use std::os::windows::fs::OpenOptionsExt;
    const DELETE_ON_CLOSE: u32 = 0x0400_0000;
    let mut options = File::options();
    options
        .write(true)
        .create(true)
        .custom_flags(DELETE_ON_CLOSE)
        .open(crate::replace::beside(file, "minpush-lock"))
}
