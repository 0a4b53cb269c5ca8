//! SLC, the XML format.

use std::fmt::Write;

use super::{Writer, cleaned};
use crate::Level;
use crate::format::{Entry, text, value_of};

impl Writer {
    pub(super) fn end_slc(&mut self, out: &mut String) {
        let (notes, levels, [width, height]) = &self.slc;
        let mut rest: Vec<_> = notes.iter().map(|note| text::visible(note.into())).collect();
        let mut take = |keys: &[&str]| {
            let value = |note: &str| keys.iter().find_map(|key| value_of(note, key)).and_then(text::one_line);
            let index = rest.iter().position(|note| value(note).is_some())?;
            value(&rest.remove(index))
        };
        let (title, author) = (take(&["title", "collection", "set"]), take(&["author", "copyright"]));
        let (email, url) = (take(&["email", "e-mail"]), take(&["url", "homepage", "website", "web site"]));
        // The format's schema requires these three, even if they are empty.
        let [title, description, author] =
            [title, Some(rest.join("\n")), author].map(|text| text.or(Some(String::new())));

        out.push_str("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<SokobanLevels>\n");
        for (name, text) in [("Title", title), ("Description", description), ("Email", email), ("Url", url)] {
            if let Some(text) = text {
                let _ = writeln!(out, "  <{name}>{}</{name}>", escaped(text.trim_matches('\n')));
            }
        }
        out.push_str("  <LevelCollection");
        attribute("Copyright", author, out);
        let _ = writeln!(out, " MaxWidth=\"{width}\" MaxHeight=\"{height}\">");
        out.extend([levels, "  </LevelCollection>\n</SokobanLevels>\n"]);
    }

    pub(super) fn slc_entry(&mut self, entry: &Entry, level: &Level) {
        let (mut out, [width, height]) = (std::mem::take(&mut self.slc.1) + "    <Level", self.slc.2);
        // Other programs need an Id.
        attribute("Id", cleaned(entry.title.as_ref()).or(Some((self.count + 1).to_string())), &mut out);
        let _ = write!(out, " Width=\"{}\" Height=\"{}\"", level.width(), level.height());
        attribute("Copyright", cleaned(entry.author.as_ref()), &mut out);
        out.push_str(">\n");
        self.rows(level, ' ', ["      <L>", "", "</L>\n"], &mut out);
        (self.slc.1, self.slc.2) =
            (out + "    </Level>\n", [width.max(level.width()), height.max(level.height())]);
    }
}

fn attribute(name: &str, value: Option<String>, out: &mut String) {
    if let Some(value) = value {
        out.extend([" ", name, "=\"", &escaped(&value), "\""]);
    }
}

fn escaped(text: &str) -> String {
    let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;");
    text.replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}
