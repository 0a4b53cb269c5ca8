//! Ctrl-C.

use std::sync::Once;
use std::time::Duration;

use parking_lot::Mutex;

use crate::Exit;
use crate::console::Console;

/// How long a run has to print what it found, before the process is ended for it.
const GRACE: Duration = Duration::from_millis(450);

/// A process has one handler, and may run the command many times.
static RUNNING: Mutex<Option<Console>> = Mutex::new(None);

pub struct Watch;

/// Makes Ctrl-C stop this console's run, until the result is dropped.
pub fn watch(console: &Console) -> Watch {
    static INSTALL: Once = Once::new();
    *RUNNING.lock() = Some(console.clone());
    // Without a handler Ctrl-C still ends the process, so a failure here is no reason to stop.
    INSTALL.call_once(|| drop(ctrlc::set_handler(stop)));
    Watch
}

fn stop() {
    let Some(console) = RUNNING.lock().clone() else { return };
    console.interrupt();
    std::thread::sleep(GRACE);
    if RUNNING.lock().as_ref().is_some_and(Console::is_stopped) {
        std::process::exit(Exit::Interrupted as i32);
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        *RUNNING.lock() = None;
    }
}
