//! A JSON object a line.

use super::{Writer, cleaned};
use crate::Level;
use crate::format::Entry;

impl Writer {
    pub(super) fn json_entry(&mut self, entry: &Entry, level: &Level, out: &mut String) {
        out.push('{');
        for (key, text) in [("title", &entry.title), ("author", &entry.author)] {
            if let Some(text) = cleaned(text.as_ref()) {
                out.extend(["\"", key, "\":\"", &text.replace('\\', "\\\\").replace('"', "\\\""), "\","]);
            }
        }
        out.push_str("\"rows\":[");
        self.rows(level, ' ', ["\"", "", "\","], out);
        out.pop();
        out.push_str("]}\n");
    }
}
