//! A window on the input, in which ASCII is itself and every line ends in `\n`.

use std::borrow::Cow;
use std::io::{self, Cursor, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;
use memchr::{memchr, memchr2};

use crate::{Error, ErrorKind, MAX_CELLS, Place};

/// The most bytes that are held at once: one line, one JSON value or one XML document.
const MAX_WINDOW: usize = 4 * MAX_CELLS + (1 << 20);
/// A legacy encoding is told from this much text, starting at the first line that is not UTF-8.
const SAMPLE: usize = 1 << 20;

pub(super) type Input<'a> = Box<dyn Read + Send + 'a>;

/// Why no more bytes came.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Dry {
    /// The input has nothing for now.
    Pause,
    End,
}

/// A failure of the input looks like its end, and is kept in `failure`.
pub(super) struct Source<'a> {
    input: Option<Input<'a>>,
    buffer: Vec<u8>,
    start: usize,
    /// Carriage returns that a line feed may yet follow.
    returns: usize,
    pub failure: Option<Error>,
    /// That of the window's first byte.
    pub place: Place,
    pub bytes_read: u64,
    /// The encoding of text that is not UTF-8.
    pub legacy: Option<&'static Encoding>,
}

/// The UTF-16 that a file starts in, with a byte order mark or without.
pub(crate) fn utf16(start: &[u8]) -> Option<&'static Encoding> {
    match start {
        [0xff, 0xfe, ..] | [1..=255, 0, ..] => Some(UTF_16LE),
        [0xfe, 0xff, ..] | [0, 1..=255, ..] => Some(UTF_16BE),
        _ => None,
    }
}

fn decode<'a>(input: Input<'a>, named: Option<&'static Encoding>) -> io::Result<Input<'a>> {
    // Three bytes, because the decoder cannot pause within a byte order mark.
    let peek = |mut input: Input<'a>| -> io::Result<(Vec<u8>, Input<'a>)> {
        let mut start = Vec::new();
        Patient(&mut input).take(3).read_to_end(&mut start)?;
        Ok((start.clone(), Box::new(Cursor::new(start).chain(input))))
    };
    #[cfg_attr(not(feature = "gzip"), expect(unused_mut))]
    let (mut start, mut input) = peek(input)?;
    #[cfg(feature = "gzip")]
    if start.starts_with(&[0x1f, 0x8b]) {
        (start, input) = peek(Box::new(super::gzip::Gunzip::new(input)))?;
    }
    let mut decoder = DecodeReaderBytesBuilder::new();
    decoder.encoding(utf16(&start).or(named)).bom_override(true).utf8_passthru(true).strip_bom(true);
    Ok(Box::new(decoder.build(input)))
}

/// Reads on through the pauses that the input reports.
pub(super) struct Patient<R>(pub R);

impl<R: Read> Read for Patient<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            match self.0.read(buffer) {
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => {}
                result => return result,
            }
        }
    }
}

impl<'a> Source<'a> {
    pub fn new(input: Input<'a>, encoding: Option<&'static Encoding>) -> Self {
        let (opened, place) = (decode(input, encoding).map_err(unreadable), Place { line: 1, column: 1 });
        let (failure, input) = (opened.as_ref().err().cloned(), opened.ok());
        Self { input, buffer: Vec::new(), start: 0, returns: 0, failure, place, bytes_read: 0, legacy: None }
    }

    /// The bytes that are read and not yet passed.
    #[inline]
    pub fn window(&self) -> &[u8] {
        &self.buffer[self.start..]
    }

    /// Where the line that starts at this offset ends. A line that has begun is waited for.
    #[inline]
    pub fn line_end(&mut self, offset: usize) -> Result<usize, Dry> {
        let mut from = offset;
        loop {
            if let Some(found) = self.window().get(from..).and_then(|rest| memchr(b'\n', rest)) {
                return Ok(from + found);
            }
            from = from.max(self.window().len());
            match self.fill() {
                Err(dry) if from == offset => return Err(dry),
                // A line that a failure has cut short could pass for a shorter one.
                Err(Dry::End) => return Some(from).filter(|_| self.failure.is_none()).ok_or(Dry::End),
                _ => {}
            }
        }
    }

    /// The line that starts at this offset, which then moves to the next.
    pub fn look_ahead(&mut self, offset: &mut usize) -> Result<String, Dry> {
        let end = self.line_end(*offset)?;
        Ok(self.text(std::mem::replace(offset, end + 1)..end).into_owned())
    }

    pub fn text(&mut self, range: std::ops::Range<usize>) -> Cow<'_, str> {
        if self.legacy.is_none() && str::from_utf8(&self.window()[range.clone()]).is_err() {
            while self.window().len() < range.start + SAMPLE && self.fill().is_ok() {}
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            detector.feed(&self.window()[range.start..], false);
            self.legacy = Some(detector.guess(None, Utf8Detection::Deny));
        }
        let (bytes, legacy) = (&self.window()[range], self.legacy.unwrap_or(encoding_rs::UTF_8));
        str::from_utf8(bytes).map_or_else(|_| legacy.decode_without_bom_handling(bytes).0, Cow::Borrowed)
    }

    #[inline]
    pub fn pass(&mut self, count: usize) {
        let bytes = &self.window()[..count.min(self.window().len())];
        (self.place, self.start) = (self.place.after(bytes), self.start + bytes.len());
    }

    /// Ends the input here.
    pub fn fail(&mut self, error: Error) {
        self.failure.get_or_insert(error.or_at(self.place));
        (self.start, self.input) = (self.buffer.len(), None);
    }

    /// Reads once. A line ends in a line feed after up to two carriage returns, or in a lone return.
    #[inline(never)]
    pub fn fill(&mut self) -> Result<(), Dry> {
        if self.window().len() > MAX_WINDOW {
            let cause = format!("this line, value or document is past the limit of {} MiB", MAX_WINDOW >> 20);
            self.fail(Error::too_large(cause));
        }
        let input = self.input.as_mut().ok_or(Dry::End)?;
        self.buffer.drain(..std::mem::take(&mut self.start));
        // Short texts are common, so the buffer grows with what has been read.
        let from = self.buffer.len();
        self.buffer.resize(from + (self.bytes_read as usize).clamp(1 << 10, 1 << 16), 0);
        let read = input.read(&mut self.buffer[from..]);
        self.buffer.truncate(from + read.as_ref().unwrap_or(&0));
        match read {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => return Ok(()),
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => return Err(Dry::Pause),
            Ok(0) | Err(_) => {
                (self.input, self.failure) = (None, read.err().map(unreadable));
                return Err(Dry::End);
            }
            // Archives and pictures have two zero bytes in a row near their start.
            Ok(_) if self.bytes_read < 12 && self.buffer.windows(2).take(11).any(|pair| pair == [0, 0]) => {
                self.fail(Error::invalid("this is not a text file; if it is an archive, unpack it first"));
                return Err(Dry::End);
            }
            Ok(count) => self.bytes_read += count as u64,
        }
        if self.returns > 0 || memchr2(b'\r', 0, &self.buffer[from..]).is_some() {
            for byte in self.buffer.split_off(from) {
                match byte {
                    0 => {}
                    b'\r' if self.returns < 2 => self.returns += 1,
                    b'\r' => self.buffer.push(b'\n'),
                    _ => {
                        let lone = std::mem::take(&mut self.returns) * usize::from(byte != b'\n');
                        self.buffer.extend(std::iter::repeat_n(b'\n', lone).chain([byte]));
                    }
                }
            }
        }
        Ok(())
    }
}

fn unreadable(error: io::Error) -> Error {
    error.downcast().unwrap_or_else(|error| Error::new(ErrorKind::Io, format!("cannot read: {error}")))
}
