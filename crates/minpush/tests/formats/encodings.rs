use std::io::{self, Read};

use minpush::format::{Collection, Format, Reader};

use crate::{CORRIDOR, ROOM, assert_reads, gzip, written};

/// Gives a byte at a time, with a pause before each if `pauses`.
struct Trickle<'a> {
    bytes: &'a [u8],
    pauses: bool,
    paused: bool,
}

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.paused = self.pauses && !self.paused;
        if self.paused { Err(io::ErrorKind::WouldBlock.into()) } else { self.bytes.read(&mut buffer[..1]) }
    }
}

fn saved_in_every_way(text: &str) -> Vec<Vec<u8>> {
    let utf16 = |text: &str, order: fn(u16) -> [u8; 2]| Vec::from_iter(text.encode_utf16().flat_map(order));
    let (marked, (first, second)) = (format!("\u{feff}{text}"), text.as_bytes().split_at(text.len() / 2));
    let mut files = Vec::from(["\n", "\r\n", "\r", "\r\r\n"].map(|end| text.replace('\n', end).into_bytes()));
    files.extend([
        text.trim_end().into(),
        format!("{text}\x1a").into(),
        text.chars().map(|letter| letter as u8).collect(),
        utf16(&marked.replace('\n', "\r\n"), u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        utf16(text, u16::to_le_bytes),
        gzip(&utf16(&marked, u16::to_le_bytes)),
        [gzip(first), gzip(second)].concat(),
        marked.into(),
    ]);
    files
}

#[test]
fn utf16_without_a_mark_keeps_every_letter() {
    // As bytes, `У` holds a `#`, and `上` a line feed.
    let text = format!("; Уровень 上\n{CORRIDOR}\n");
    let clean = Collection::read(text.as_bytes()).unwrap();
    assert_eq!(clean.entries[0].title.as_deref(), Some("Уровень 上"));
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        let bytes = Vec::from_iter(text.encode_utf16().flat_map(order));
        assert_eq!(Collection::read(&bytes).unwrap(), clean);
        assert_eq!(Collection::read(&gzip(&bytes)).unwrap(), clean);
    }
}

#[test]
fn line_ends_encodings_and_gzip_change_nothing() {
    let pack =
        Collection::read(format!("Café\n\n{ROOM}\nAuthor: Zoë\n\nÜber\n\n{CORRIDOR}\n").as_bytes()).unwrap();
    for format in [Format::Sok, Format::Slc, Format::Json] {
        let text = written(&pack, format);
        let clean = Collection::read(text.as_bytes()).unwrap();
        assert_eq!(clean.entries[0].title.as_deref(), Some("Café"));
        for (index, bytes) in saved_in_every_way(&text).iter().enumerate() {
            assert_eq!(Collection::read(bytes).unwrap(), clean, "{format} {index}");
            for pauses in [false, true] {
                let slow = Reader::new(Trickle { bytes, pauses, paused: false }).into_collection().unwrap();
                let levels =
                    |pack: &Collection| Vec::from_iter(pack.entries.iter().map(|entry| entry.level.clone()));
                assert!(
                    if pauses { levels(&slow) == levels(&clean) } else { slow == clean },
                    "{format} {index}"
                );
            }
        }
    }
}

#[test]
fn xml_may_declare_another_encoding() {
    let bytes = b"<?xml version='1.0' encoding='windows-1251'?>\n<Level Id='\xc4\xee\xec'><L>@$.</L></Level>";
    assert_eq!(crate::titles(bytes), ["Дом"]);
}

#[test]
fn a_cut_off_gzip_file_gives_no_half_board() {
    let packed = gzip(format!("{CORRIDOR}\n\n#####\n#@$.#\n").as_bytes());
    assert_reads(&packed[..packed.len() - 4], &[CORRIDOR, "the gzip data is damaged or cut off"]);
}

#[test]
fn a_pause_releases_a_finished_board() {
    struct Stalled(bool);
    impl Read for Stalled {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            assert!(!std::mem::replace(&mut self.0, true), "the reader waited for more");
            Err(io::ErrorKind::WouldBlock.into())
        }
    }
    for text in [&format!("; One\n{CORRIDOR}\n\n")[..], r#"{"title":"One","rows":["SBT"]}"#] {
        let entry = Reader::new(text.as_bytes().chain(Stalled(false))).next().unwrap().unwrap();
        assert_eq!(entry.title.as_deref(), Some("One"));
    }
}

#[test]
fn a_legacy_encoding_is_detected_or_named() {
    for (label, title) in
        [("gbk", "小房间，试验集"), ("shift_jis", "倉庫、その一。"), ("windows-1251", "Маленькая комната")]
    {
        let encoding = minpush::format::Encoding::for_label(label.as_bytes()).unwrap();
        assert_eq!(crate::titles(encoding.encode(&format!("{title}\n\n{CORRIDOR}")).0), [title]);
    }
    let latin2 = minpush::format::Encoding::for_label(b"latin2").unwrap();
    let entry = Reader::new(&b"\xb3\n#####\n#@$.#\n#####"[..]).encoding(latin2).next().unwrap().unwrap();
    assert_eq!(entry.title.as_deref(), Some("ł"));
}
