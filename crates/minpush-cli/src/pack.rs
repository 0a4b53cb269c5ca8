//! A pack on standard output, from the levels of any number of files.

use std::sync::Arc;

use minpush::Error;
use minpush::format::{Format, Rules, Writer};

use crate::console::Console;
use crate::input::{Item, Origin};

pub struct Pack {
    format: Format,
    writer: Writer,
    file: Option<Arc<Origin>>,
    text: String,
}

impl Pack {
    pub fn new(format: Format) -> Self {
        Self { format, writer: Writer::new(format), file: None, text: String::new() }
    }

    /// Writes a level, without any claim that its own games show to be false.
    pub fn add(&mut self, item: &mut Item, console: &Console) -> Result<(), Error> {
        if matches!(self.format, Format::Sok | Format::Rle) {
            for falsehood in item.entry.correct(Rules::Strict) {
                console.warn(format_args!("{item}: {}; this is corrected", falsehood.cause));
            }
        }
        self.copy(item, console)
    }

    /// Writes a level as it is.
    pub fn copy(&mut self, item: &Item, console: &Console) -> Result<(), Error> {
        if self.file.as_ref().is_none_or(|file| !Arc::ptr_eq(file, &item.file)) {
            self.writer.notes(&self.file.insert(item.file.clone()).notes, &mut self.text);
        }
        let written = self.writer.entry(&item.entry, &mut self.text);
        console.print(&self.text);
        self.text.clear();
        written
    }

    /// Ends the pack, and says what it could not keep.
    pub fn finish(mut self, console: &Console) {
        let losses = Vec::from_iter(self.writer.finish(&mut self.text).iter().map(ToString::to_string));
        console.print(self.text);
        if !losses.is_empty() {
            console.warn(format_args!("the format {} cannot keep these: {}", self.format, losses.join(", ")));
        }
    }
}
