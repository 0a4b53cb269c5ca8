//! Every reader: nothing panics, text is safe to print, and what was read survives each writer.
#![no_main]

use minpush::format::{Collection, Entry, Format, Reader, Writer};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    // The last byte picks the options, so that any level file is a seed.
    let Some((&choice, bytes)) = data.split_last() else { return };
    let reader = match Format::ALL.get(usize::from(choice.wrapping_sub(128))) {
        Some(&format) => Reader::new(bytes).format(format),
        None if choice == 255 => Reader::new(bytes).letters("█ 0$|√>".parse().unwrap()),
        None => Reader::new(bytes),
    };
    let Ok(mut pack) = reader.into_collection() else { return };
    for entry in &pack.entries {
        let error = entry.level.as_ref().err().map(ToString::to_string);
        assert!(
            entry
                .title
                .iter()
                .chain(&entry.author)
                .chain(&error)
                .all(|text| !text.contains(char::is_control))
        );
        assert!(entry.level.as_ref().err().is_none_or(|error| error.place().is_some()));
    }
    pack.entries
        .retain(|entry| entry.level.as_ref().is_ok_and(|level| level.width() * level.height() < 1 << 12));
    for format in [Format::Sok, Format::Rle, Format::Xsb, Format::Slc, Format::Json] {
        write_and_read(&pack, format);
    }
});

fn write_and_read(pack: &Collection, format: Format) {
    let (mut writer, mut text) = (Writer::new(format), String::new());
    writer.notes(&pack.notes, &mut text);
    pack.entries.iter().for_each(|entry| writer.entry(entry, &mut text).unwrap());
    writer.finish(&mut text);
    let reader = Reader::new(text.as_bytes()).letters("#-.$*@+".parse().unwrap());
    let again = reader.into_collection().unwrap_or_default();
    let levels = |entries: &[Entry]| Vec::from_iter(entries.iter().map(|entry| entry.level.clone()));
    assert_eq!(levels(&again.entries), levels(&pack.entries), "{text}");
    for (found, entry) in again.entries.iter().zip(&pack.entries) {
        let is_xml_safe = !entry.title.iter().any(|title| title.contains(['\u{fffe}', '\u{ffff}']));
        assert!(
            entry.title.is_none() || !is_xml_safe || found.title == entry.title,
            "{found:?} {entry:?}\n{text}"
        );
    }
}
