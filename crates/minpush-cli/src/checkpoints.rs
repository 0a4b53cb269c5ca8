//! Checkpoints on disk: a folder for each level and objective, in which a file's name is a hash of its bytes.
//!
//! So no file ever changes, runs can share a folder, and copying folders together joins them.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::io;
use std::path::{Path, PathBuf};

use minpush::{Checkpoint, Level, Objective, Solver};
use parking_lot::Mutex;

use crate::replace::replace;

/// What to tell the user of [`minpush::Outcome::has_refused_checkpoint`].
pub const FALSE_CHECKPOINT: &str = "a part of its checkpoint is false, and was left out";

/// Has a solver start from all the level's checkpoints in a folder, and put its own in their place. A file that
/// cannot be read is left as it is, with a warning.
pub fn with_checkpoints(
    solver: Solver,
    folder: &Path,
    (level, objective): (&Level, Objective),
    warn: impl Fn(String) + Send + Sync + 'static,
) -> Solver {
    let name = Checkpoint::name_for(level, objective);
    let folder = folder.join(&name);
    let mut files =
        Vec::from_iter(folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path()));
    files.retain(|file| file.extension().is_some_and(|extension| extension == "checkpoint"));
    files.sort();
    let read = |file: PathBuf| {
        let checkpoint = std::fs::read(&file).map_err(|error| error.to_string());
        let checkpoint =
            checkpoint.and_then(|bytes| Checkpoint::from_bytes(&bytes).map_err(|it| it.to_string()));
        match checkpoint {
            Ok(checkpoint) if checkpoint.name() == name => return Some((file, checkpoint)),
            Ok(_) => warn(format!("{} is ignored: it is of another level or objective", file.display())),
            Err(cause) => warn(format!("{} is ignored: {cause}", file.display())),
        }
        None
    };
    let (files, earlier): (Vec<_>, Vec<_>) = files.into_iter().filter_map(read).unzip();
    let files = Mutex::new(files);
    solver.checkpoints(earlier, move |checkpoint| {
        if let Err(error) = save(&folder, checkpoint, &mut files.lock()) {
            warn(format!("cannot write a checkpoint in {}: {error}", folder.display()));
        }
    })
}

fn save(folder: &Path, checkpoint: &Checkpoint, replaced: &mut Vec<PathBuf>) -> io::Result<()> {
    let (bytes, mut hasher) = (checkpoint.to_bytes(), DefaultHasher::new());
    bytes.hash(&mut hasher);
    let file = folder.join(format!("{:016x}.checkpoint", hasher.finish()));
    std::fs::create_dir_all(folder)?;
    replace(&file, &bytes)?;
    // Another run may have replaced them first.
    replaced.drain(..).filter(|old| *old != file).for_each(|old| _ = std::fs::remove_file(old));
    replaced.push(file);
    Ok(())
}
