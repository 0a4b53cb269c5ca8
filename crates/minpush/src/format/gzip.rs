//! Gzip, with a limit on how far it may unpack.

use std::collections::VecDeque;
use std::io::{self, BufReader, Read};

use flate2::bufread::MultiGzDecoder;

use super::decode::{Input, Patient};
use crate::Error;

/// A file may unpack to this many times its size, plus [`ALLOWANCE`]. Level packs reach about 10.
const RATIO: u64 = 100;
const ALLOWANCE: u64 = 64 << 20;

pub(super) fn gunzip(input: Input<'_>) -> io::Result<Input<'_>> {
    let decoder = MultiGzDecoder::new(BufReader::new(Patient(input).take(u64::MAX)));
    Ok(Box::new(Gunzip { decoder, ready: VecDeque::new(), unpacked: 0, damage: None }))
}

struct Gunzip<'a> {
    /// `Take` counts the packed bytes.
    decoder: MultiGzDecoder<BufReader<io::Take<Patient<Input<'a>>>>>,
    ready: VecDeque<u8>,
    unpacked: u64,
    /// Reported after the text that came before it.
    damage: Option<io::Error>,
}

impl Gunzip<'_> {
    fn packed(&self) -> u64 {
        let input = self.decoder.get_ref();
        u64::MAX - input.get_ref().limit() - input.buffer().len() as u64
    }

    /// Unpacks a piece of text. While the ratio is suspect it goes on, so that a bomb is refused
    /// before any of it is parsed.
    fn unpack(&mut self) -> io::Result<()> {
        let mut piece = [0; 1 << 16];
        loop {
            let count = self.decoder.read(&mut piece).unwrap_or_else(|error| {
                self.damage = Some(damaged(error));
                0
            });
            self.ready.extend(&piece[..count]);
            self.unpacked += count as u64;
            let excess = self.unpacked.saturating_sub(self.packed() * RATIO);
            if excess > ALLOWANCE {
                return Err(io::Error::other(Error::too_large(format!(
                    "the gzip data unpacks past the limit of {} MiB plus {RATIO} times its size; \
                     if it is sound, unpack it first",
                    ALLOWANCE >> 20
                ))));
            }
            let trusted = excess == 0 && self.unpacked > piece.len() as u64;
            if count == 0 || trusted || self.ready.len() as u64 > 2 * ALLOWANCE {
                return Ok(());
            }
        }
    }
}

impl Read for Gunzip<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.ready.is_empty() && self.damage.is_none() {
            self.unpack()?;
        }
        if let Some(error) = self.damage.take_if(|_| self.ready.is_empty()) {
            return Err(error);
        }
        self.ready.read(buffer)
    }
}

fn damaged(error: io::Error) -> io::Error {
    match error.kind() {
        io::ErrorKind::InvalidInput | io::ErrorKind::InvalidData | io::ErrorKind::UnexpectedEof => {
            io::Error::other(Error::invalid(format!("the gzip data is damaged or cut off ({error})")))
        }
        _ => error,
    }
}
