//! Files are replaced whole or not at all, and keep their owner, group and links.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

/// Gives the file these contents. If that fails, or the process is killed, it keeps its old ones.
pub fn replace(path: &Path, contents: &[u8]) -> io::Result<()> {
    // A device or a pipe has nothing to keep.
    if path.metadata().is_ok_and(|old| !old.is_file()) {
        return fs::write(path, contents);
    }
    let mut draft = Draft::new(path)?;
    draft.file.write_all(contents)?;
    draft.commit()
}

/// A file's next contents. On Linux they have no name until they are whole, so a kill leaves nothing behind.
pub struct Draft {
    pub file: AtomicWriteFile,
    path: PathBuf,
    /// Where the contents wait while they are copied into a file that another cannot stand in for.
    spare: Option<PathBuf>,
}

impl Draft {
    /// It fails at once if the file or its folder cannot be written.
    pub fn new(path: &Path) -> io::Result<Self> {
        // Renaming would get round a file's own protection, and cut a symbolic link.
        let path = match File::options().append(true).open(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => path.to_owned(),
            opened => opened.and_then(|_| path.canonicalize())?,
        };
        let spare = beside(&path, "minpush-new");
        if spare.exists() && fs::read(&spare)? != fs::read(&path)? {
            let spare = spare.display();
            return Err(io::Error::other(format!(
                "a write was cut short; {spare} is whole, so move it over the file"
            )));
        }
        _ = fs::remove_file(&spare);
        let open = |path: &Path| AtomicWriteFile::options().read(true).open(path);
        let file = open(&path)?;
        if is_twin(&file, &path) {
            return Ok(Self { file, path, spare: None });
        }
        let file = open(&spare)?;
        file.set_permissions(path.metadata()?.permissions())?;
        Ok(Self { file, path, spare: Some(spare) })
    }

    pub fn commit(self) -> io::Result<()> {
        self.file.commit()?;
        let Some(spare) = self.spare else { return Ok(()) };
        let mut file = File::options().write(true).open(self.path)?;
        let length = io::copy(&mut File::open(&spare)?, &mut file)?;
        file.set_len(length).and_then(|()| file.sync_all()).and_then(|()| fs::remove_file(spare))
    }
}

pub fn beside(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(format!(".{suffix}"));
    name.into()
}

/// Whether a new file can take the place of any old one, with the same owner and group, and cut no hard link.
#[cfg(unix)]
fn is_twin(new: &File, old: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;
    let Ok(old) = old.metadata() else { return true };
    new.metadata().is_ok_and(|new| (new.uid(), new.gid(), 1) == (old.uid(), old.gid(), old.nlink()))
}

#[cfg(not(unix))]
fn is_twin(_: &File, _: &Path) -> bool {
    true
}
