//! Gzip, with a limit on how far it may unpack.

use std::io::{self, BufReader, ErrorKind, Read};

use super::source::{Input, Patient};
use crate::Error;

/// A file may unpack to this many times its size, plus [`ALLOWANCE`]. Level packs reach about 10.
const RATIO: u64 = 100;
const ALLOWANCE: u64 = 64 << 20;

pub(super) struct Gunzip<'a> {
    /// `Take` counts the packed bytes.
    decoder: flate2::bufread::MultiGzDecoder<io::Take<BufReader<Patient<Input<'a>>>>>,
    unpacked: u64,
}

impl<'a> Gunzip<'a> {
    pub fn new(input: Input<'a>) -> Self {
        let packed = BufReader::new(Patient(input)).take(u64::MAX);
        Self { decoder: flate2::bufread::MultiGzDecoder::new(packed), unpacked: 0 }
    }
}

impl Read for Gunzip<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.decoder.read(buffer).map_err(|error| match error.kind() {
            ErrorKind::InvalidInput | ErrorKind::InvalidData | ErrorKind::UnexpectedEof => {
                io::Error::other(Error::invalid(format!("the gzip data is damaged or cut off ({error})")))
            }
            _ => error,
        })?;
        self.unpacked += count as u64;
        if self.unpacked > ALLOWANCE + RATIO * (u64::MAX - self.decoder.get_ref().limit()) {
            let cause = format!("the gzip data unpacks past the limit of 64 MiB plus {RATIO} times its size");
            return Err(io::Error::other(Error::too_large(cause + "; if it is sound, unpack it first")));
        }
        Ok(count)
    }
}
