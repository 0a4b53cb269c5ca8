//! Input that may keep us waiting: a pipe or a terminal.

use std::io::{self, Cursor, ErrorKind, Read};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use crate::console::Console;

const POLL: Duration = Duration::from_millis(20);
/// After this much silence, a board is taken to have no more notes coming.
const PAUSE: Duration = Duration::from_millis(250);

/// Reads on a thread of its own, so that results are sent before each wait and Ctrl-C ends it.
pub struct Pipe {
    chunks: Receiver<io::Result<Vec<u8>>>,
    chunk: Cursor<Vec<u8>>,
    console: Console,
    reports_pauses: bool,
}

impl Pipe {
    pub fn new(mut input: impl Read + Send + 'static, console: Console, reports_pauses: bool) -> Self {
        let (sender, chunks) = mpsc::sync_channel(4);
        std::thread::spawn(move || {
            let mut buffer = vec![0; 1 << 16];
            loop {
                let chunk = match input.read(&mut buffer) {
                    Ok(0) => return,
                    Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                    Err(error) if error.kind() == ErrorKind::WouldBlock => {
                        std::thread::sleep(POLL);
                        continue;
                    }
                    result => result.map(|count| buffer[..count].to_vec()),
                };
                let failed = chunk.is_err();
                if sender.send(chunk).is_err() || failed {
                    return;
                }
            }
        });
        Self { chunks, chunk: Cursor::default(), console, reports_pauses }
    }

    fn wait(&self) -> io::Result<Vec<u8>> {
        self.console.flush();
        let started = Instant::now();
        loop {
            match self.chunks.recv_timeout(POLL) {
                Ok(chunk) => return chunk,
                _ if self.console.is_stopped() => return Err(io::Error::other("the run was stopped")),
                Err(RecvTimeoutError::Disconnected) => return Ok(Vec::new()),
                Err(_) if self.reports_pauses && started.elapsed() >= PAUSE => {
                    return Err(ErrorKind::WouldBlock.into());
                }
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
    }
}

impl Read for Pipe {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.chunk.position() == self.chunk.get_ref().len() as u64 {
            self.chunk = Cursor::new(self.chunks.try_recv().unwrap_or_else(|_| self.wait())?);
        }
        self.chunk.read(buffer)
    }
}
