//! Standard output, messages, colour and the progress bar, shared by all threads.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use minpush::Cancel;
use parking_lot::Mutex;

use crate::Exit;

pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const PARTIAL: Style = AnsiColor::Yellow.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();

const BUFFER: usize = 1 << 16;

/// Clones share one console. Printing cannot fail: a broken output stops the run instead.
#[derive(Clone)]
pub struct Console(Arc<Shared>);

struct Shared {
    /// The results that are not yet sent, and whether they are held back.
    buffer: Mutex<(Vec<u8>, bool)>,
    failure: Mutex<Option<io::Error>>,
    closed: AtomicBool,
    cancel: Cancel,
    bar: ProgressBar,
    on_terminal: bool,
    watched: bool,
    takes_escapes: bool,
    colour: bool,
}

impl Console {
    pub fn new() -> Self {
        // On Windows this switches the console's escape codes on. An old console has none.
        let takes_escapes = AutoStream::always(io::stdout()).current_choice() == ColorChoice::AlwaysAnsi;
        Self(Arc::new(Shared {
            buffer: Mutex::default(),
            failure: Mutex::default(),
            closed: AtomicBool::new(false),
            cancel: Cancel::new(),
            bar: ProgressBar::hidden(),
            on_terminal: io::stdout().is_terminal(),
            watched: io::stderr().is_terminal(),
            takes_escapes,
            colour: takes_escapes && AutoStream::choice(&io::stdout()) != ColorChoice::Never,
        }))
    }

    /// The flag that a signal and a closed output set.
    pub fn cancel(&self) -> &Cancel {
        &self.0.cancel
    }

    pub fn is_stopped(&self) -> bool {
        self.0.cancel.is_cancelled()
    }

    /// Whether nobody reads the results any more.
    pub fn is_closed(&self) -> bool {
        self.0.closed.load(Relaxed)
    }

    /// Whether the results go to a terminal.
    pub fn is_terminal(&self) -> bool {
        self.0.on_terminal
    }

    /// Whether the results go to a terminal whose cursor can be moved.
    pub fn is_screen(&self) -> bool {
        self.is_terminal()
            && self.0.takes_escapes
            && std::env::var_os("TERM").is_none_or(|name| name != "dumb")
    }

    /// Whether the messages go to a terminal.
    pub fn is_watched(&self) -> bool {
        self.0.watched
    }

    /// The style, or none where results are not coloured. Write it as `{style}text{style:#}`.
    pub fn style(&self, style: Style) -> Style {
        if self.0.colour { style } else { Style::new() }
    }

    /// Buffers results.
    pub fn print(&self, bytes: impl AsRef<[u8]>) {
        self.write(|buffer| buffer.extend_from_slice(bytes.as_ref()));
    }

    /// Buffers one line of JSON.
    pub fn print_json(&self, value: &impl serde::Serialize) {
        self.write(|buffer| {
            serde_json::to_writer(&mut *buffer, value).expect("results have only string keys");
            buffer.push(b'\n');
        });
    }

    #[inline]
    pub fn write(&self, fill: impl FnOnce(&mut Vec<u8>)) {
        let (buffer, is_held) = &mut *self.0.buffer.lock();
        fill(buffer);
        if buffer.len() >= BUFFER && !*is_held {
            self.send(buffer);
        }
    }

    pub fn flush(&self) {
        if let (buffer, false) = &mut *self.0.buffer.lock() {
            self.send(buffer);
        }
    }

    /// Says whether further results are held back, and takes those so far, to [release](Self::release) them later.
    pub fn hold(&self, holds: bool) -> Vec<u8> {
        std::mem::replace(&mut *self.0.buffer.lock(), (Vec::new(), holds)).0
    }

    pub fn release(&self, mut results: Vec<u8>) {
        self.send(&mut results);
    }

    fn send(&self, buffer: &mut Vec<u8>) {
        if buffer.is_empty() || self.is_closed() {
            return buffer.clear();
        }
        let send = || io::stdout().write_all(buffer).and_then(|()| io::stdout().flush());
        if let Err(error) = if self.is_terminal() { self.0.bar.suspend(send) } else { send() } {
            *self.0.failure.lock() = Some(error).filter(|error| error.kind() != io::ErrorKind::BrokenPipe);
            self.0.closed.store(true, Relaxed);
            self.0.cancel.cancel();
        }
        buffer.clear();
    }

    pub fn error(&self, cause: impl Display) {
        self.message(format_args!("{BAD}error:{BAD:#} {}", printable(cause)));
    }

    pub fn warn(&self, cause: impl Display) {
        self.message(format_args!("{PARTIAL}warning:{PARTIAL:#} {}", printable(cause)));
    }

    /// Writes a line to standard error, after the results so far.
    pub fn message(&self, line: impl Display) {
        self.flush();
        self.aside(line);
    }

    /// Writes a line to standard error, without waiting for the results.
    pub fn aside(&self, line: impl Display) {
        if !self.is_closed() {
            let line = format!("{line}\n");
            let _ = self.0.bar.suspend(|| anstream::stderr().write_all(line.as_bytes()));
        }
    }

    /// Shows a line of progress on a terminal, as a bar if the share that is done is known.
    pub fn show_progress(&self, share: Option<f64>, text: String) {
        let bar = &self.0.bar;
        if !self.is_watched() {
            return;
        }
        if bar.is_hidden() {
            bar.set_draw_target(ProgressDrawTarget::stderr());
        }
        let template = if share.is_some() { "[{bar:20}] {wide_msg}" } else { "{spinner} {wide_msg}" };
        let style = ProgressStyle::with_template(template).expect("the template is valid");
        bar.set_style(style.progress_chars("=> "));
        bar.update(|state| {
            state.set_len(1000);
            state.set_pos((share.unwrap_or(0.0) * 1000.0) as u64);
        });
        bar.set_message(text);
    }

    pub fn hide_progress(&self) {
        self.0.bar.finish_and_clear();
    }

    /// Sends what is left, and gives the final status.
    pub fn finish(&self, exit: Exit) -> Exit {
        self.hide_progress();
        self.release(self.hold(false));
        if let Some(error) = self.0.failure.lock().take() {
            let _ = writeln!(anstream::stderr(), "{BAD}error:{BAD:#} cannot write the results: {error}");
            return Exit::BadInput;
        }
        exit
    }
}

/// Text with no character that a terminal would obey.
pub fn printable(text: impl Display) -> String {
    text.to_string().replace(|letter: char| letter.is_control() && letter != '\n', "\u{fffd}")
}

/// `1 push`, `2 pushes`.
pub fn counted(count: u64, noun: &str) -> String {
    let ending = match count {
        1 => "",
        _ if noun.ends_with(['h', 'x']) => "es",
        _ => "s",
    };
    format!("{count} {noun}{ending}")
}
