//! Certificates on disk.

use std::io;
use std::path::{Path, PathBuf};

use minpush::{Certificate, Level};

use crate::replace::replace;

/// Up to so many cells and boxes, no certificate comes near a limit of the checker's.
const SAFE_CELLS: usize = 4096;
const SAFE_BOXES: usize = 24;

/// Writes a level's certificate into a folder, under a name that tells its file and number. It gives the
/// path, and a warning if `minpush-check` would refuse the file.
///
/// # Errors
///
/// If the file cannot be written. It then does not appear at all.
pub fn store_certificate(
    certificate: &Certificate,
    level: &Level,
    folder: &Path,
    (file, number): (&str, u64),
) -> io::Result<(PathBuf, Option<String>)> {
    let stem = Path::new(file).file_stem().filter(|&stem| stem != "-").unwrap_or("level".as_ref());
    let stem = String::from_iter(stem.to_string_lossy().chars().take(40));
    let (path, text) =
        (folder.join(format!("{stem}-{number}-{}", certificate.file_name())), certificate.as_str());
    replace(&path, text.as_bytes())
        .map_err(|error| io::Error::new(error.kind(), format!("cannot write {}: {error}", path.display())))?;
    let is_safe = level.width() * level.height() <= SAFE_CELLS
        && level.goals().len() <= SAFE_BOXES
        && text.len() as u64 <= minpush_check::MAX_BYTES;
    let refusal = if is_safe { None } else { minpush_check::check(text).reason };
    let warning = refusal.map(|reason| format!("minpush-check will refuse {}: {reason}", path.display()));
    Ok((path, warning))
}
