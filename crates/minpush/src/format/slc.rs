//! SLC, and SokoSolve's XML. No DTD is loaded, and no entity is expanded but XML's own five.

use encoding_rs::{Encoding, UTF_8};
use quick_xml::events::{BytesStart, Event};

use super::alphabet::Script;
use super::board::{self, Margin};
use super::rows::Rows;
use super::sok::{self, Shelf};
use super::source::{Dry, Source};
use super::{MAX_DEPTH, text, text::visible};
use crate::{Error, Place};

/// Reads the rest of the source. The levels before any fault are kept.
pub(super) fn read(source: &mut Source<'_>, script: &Script, shelf: &mut Shelf) -> Result<(), Error> {
    while source.fill() != Err(Dry::End) {}
    if let Ok(Event::Decl(declaration)) = quick_xml::Reader::from_reader(source.window()).read_event() {
        let label = declaration.encoding().and_then(Result::ok);
        let named = label.and_then(|label| Encoding::for_label(label.as_bytes()));
        source.legacy = named.filter(|&named| named.is_ascii_compatible() && named != UTF_8);
    }
    let (start, length) = (source.place, source.window().len());
    let mut document = source.text(0..length).into_owned();
    source.pass(length);
    if document.trim_start().starts_with('>') {
        document = document.lines().flat_map(|line| [sok::unquoted(line), "\n"]).collect();
    }
    let mut parser = Parser { script, shelf, place: start, level: None, rows: Rows::default() };
    parser.read(&document).map_err(|error| error.or_at(parser.place))
}

struct Parser<'a> {
    script: &'a Script,
    shelf: &'a mut Shelf,
    place: Place,
    /// Where the open level starts, its title and its author.
    level: Option<(Place, Option<String>, Option<String>)>,
    rows: Rows,
}

impl Parser<'_> {
    fn read(&mut self, document: &str) -> Result<(), Error> {
        let mut xml = quick_xml::Reader::from_str(document);
        (xml.config_mut().expand_empty_elements, xml.config_mut().allow_dangling_amp) = (true, true);
        // The text since the last tag, and where it starts.
        let (mut depth, mut text, mut text_start) = (0, String::new(), self.place);
        loop {
            let (from, start) = (xml.buffer_position() as usize, self.place);
            let event = xml.read_event();
            self.place = start.after(&document.as_bytes()[from..xml.buffer_position() as usize]);
            match event.map_err(malformed)? {
                Event::Start(_) if depth == MAX_DEPTH => return Err(Error::too_deep("elements")),
                Event::Start(tag) => {
                    (depth, text, text_start) = (depth + 1, String::new(), self.place);
                    self.open(&tag, start)?;
                }
                Event::End(tag) => {
                    depth -= 1;
                    self.close(tag.local_name().as_ref(), &std::mem::take(&mut text), text_start);
                }
                Event::Text(more) => text.push_str(&more),
                Event::CData(more) => text.push_str(&more),
                Event::GeneralRef(name) => {
                    text.push_str(&text::unescape(&format!("&{};", &*name)).map_err(malformed)?)
                }
                Event::DocType(text) if text.contains("<!ENTITY") => {
                    return Err(Error::too_large("the XML declares entities; the limit is none").or_at(start));
                }
                Event::Eof if depth > 0 => return Err(Error::invalid("the XML is cut off")),
                Event::Eof => return Ok(()),
                _ => {}
            }
        }
    }

    fn open(&mut self, tag: &BytesStart<'_>, place: Place) -> Result<(), Error> {
        let attributes: Vec<_> =
            tag.attributes().with_checks(false).collect::<Result<_, _>>().map_err(malformed)?;
        let attribute = |name: &str| {
            let value = &attributes.iter().find(|it| it.key.as_ref().eq_ignore_ascii_case(name))?.value;
            // A bare `&` in a title is common, and harmless.
            text::one_line(text::unescape(value).as_deref().unwrap_or(value))
        };
        match tag.local_name().as_ref() {
            "Level" | "Map" => self.level = Some((place, attribute("Id"), attribute("Copyright"))),
            "LevelCollection" => self.note(attribute("Copyright").map(|author| format!("Author: {author}"))),
            _ => {}
        }
        Ok(())
    }

    fn note(&mut self, notes: impl IntoIterator<Item = String>) {
        self.shelf.notes.extend(notes.into_iter().filter(|_| self.shelf.boards == 0));
    }

    fn close(&mut self, name: &str, text: &str, start: Place) {
        match (name, &mut self.level) {
            ("L" | "Row", Some(_)) => self.rows.push(&visible(text.trim_matches('\n').into()), start, 1),
            ("Title" | "Name", Some((_, title, _))) => *title = text::one_line(text).or(title.take()),
            ("Level" | "Map", Some((place, title, author))) => {
                let rows = std::mem::take(&mut self.rows);
                let mut entry = board::entry(*place, board::read(&rows, self.script, Margin::Kept));
                (entry.title, entry.author, self.level) = (title.take(), author.take(), None);
                self.shelf.boards += 1;
                self.shelf.ready.push_back(entry);
            }
            ("Title" | "Email" | "Url", None) => {
                self.note(text::one_line(text).map(|value| format!("{name}: {value}")))
            }
            ("Description", None) => {
                self.note(text.trim().lines().map(|line| visible(line.trim().into()).into()))
            }
            _ => {}
        }
    }
}

fn malformed(error: impl ToString) -> Error {
    let cause: String = text::one_line(&error.to_string()).unwrap_or_default().chars().take(200).collect();
    Error::invalid(format!("the XML is malformed: {cause}"))
}
