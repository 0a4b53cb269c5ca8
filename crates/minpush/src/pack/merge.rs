//! Joins packs. Each distinct level comes once, with all that its copies hold.

use super::Duplicates;
use super::audit::{correct_title, optimality};
use crate::format::{Collection, Entry, Moves, Rules, SavedGame, value_of};
use crate::{Direction, Level, Objective};

/// A pack that is being joined from others.
#[derive(Debug, Default)]
pub struct Merger {
    /// Each file's name and notes, and each level with the index of its file.
    files: Vec<(String, Vec<String>)>,
    entries: Vec<(Entry, usize)>,
    duplicates: Duplicates<usize>,
}

fn author_in(notes: &[String]) -> Option<&str> {
    notes.iter().find_map(|note| value_of(note, "author")).filter(|author| !author.is_empty())
}

impl Merger {
    /// Starts on another file.
    pub fn open(&mut self, name: &str, notes: &[String]) {
        self.files.push((name.to_owned(), notes.to_vec()));
    }

    /// Adds a level of the file that was last opened. If it is a copy, it gives the file and the number of the first.
    pub fn add(&mut self, mut entry: Entry) -> Option<(&str, u64)> {
        let key = entry.level.as_ref().map(|level| level.key(Objective::Pushes));
        let Some(first) = key.ok().and_then(|key| self.duplicates.first(&key, self.entries.len())) else {
            self.entries.push((entry, self.files.len().saturating_sub(1)));
            return None;
        };
        let (kept, file) = &mut self.entries[first];
        let author = |file: Option<&(_, Vec<_>)>| author_in(&file?.1).map(str::to_owned);
        let own = kept.author.clone().or(author(self.files.get(*file)));
        entry.author = entry.author.or(author(self.files.last())).filter(|it| Some(it) != own.as_ref());
        kept.absorb(&entry);
        Some((self.files.get(*file).map_or("", |file| &file.0), kept.number))
    }

    /// The joined pack. Where the files' authors differ, each level names its own.
    pub fn finish(self) -> Collection {
        let (files, mut pack) = (&self.files, Collection::default());
        let is_mixed = files.iter().any(|file| author_in(&file.1) != author_in(&files[0].1));
        let credit = |notes| author_in(notes).filter(|_| is_mixed);
        for (index, (name, notes)) in files.iter().enumerate() {
            for note in notes.chunks(1).filter(|_| files[..index].iter().all(|earlier| earlier.1 != *notes)) {
                pack.notes.push(credit(note).map_or(note[0].clone(), |it| format!("Author of {name}: {it}")));
            }
        }
        for (mut entry, file) in self.entries {
            entry.author = entry.author.or_else(|| Some(credit(&files.get(file)?.1)?.to_owned()));
            pack.entries.push(entry);
        }
        pack
    }
}

impl Entry {
    /// Takes in the title, author, notes and games of a copy of this level, which are turned to fit.
    pub fn absorb(&mut self, copy: &Self) {
        let (Ok(level), Ok(theirs)) = (self.level.clone(), &copy.level) else { return };
        let mut claims = [self.claims(), copy.claims()].concat();
        claims.retain(|claim| !claim.is_stale(&level));
        self.title = self.title.take().or(copy.title.clone());
        let names = [("titled", &copy.title), ("titled", &copy.heading), ("credited to", &copy.author)];
        let is_new = |name| ![&self.title, &self.heading, &self.author].contains(&name);
        let credit = |(how, name): (_, &Option<_>)| Some(format!("Note: also {how} {}", name.as_ref()?));
        let credits = Vec::from_iter(names.into_iter().filter(|it| is_new(it.1)).filter_map(credit));
        add_new(&mut self.notes, credits.iter().chain(&copy.notes));
        for game in copy.games.iter().filter_map(|game| turned(game, theirs, &level)) {
            match self.games.iter_mut().find(|own| own.lurd == game.lurd && own.title == game.title) {
                Some(own) => add_new(&mut own.notes, game.notes.iter()),
                None => self.games.push(game),
            }
        }
        self.set_claims(claims);
    }
}

fn add_new<'a>(notes: &mut Vec<String>, more: impl Iterator<Item = &'a String>) {
    let more = Vec::from_iter(more.filter(|note| !notes.contains(note)).cloned());
    notes.extend(more);
}

/// A game of one level, for a copy of it. It may be unfinished, illegal, or played in reverse.
fn turned(game: &SavedGame, from: &Level, to: &Level) -> Option<SavedGame> {
    let (walk, ways) = from.fit(to)?;
    let turn = |letter: char| {
        let way = u8::try_from(letter).ok().filter(u8::is_ascii_alphabetic).and_then(Direction::from_letter);
        way.map_or(letter, |way| ways[way as usize].letter(letter.is_uppercase()).into())
    };
    let mut turned = SavedGame { lurd: game.lurd.chars().map(turn).collect(), ..game.clone() };
    if walk.moves() == 0 {
        return Some(turned);
    }
    // With the player elsewhere the first walk changes, and what was said of the moves no longer holds.
    let replay = game.moves().and_then(|moves| moves.verify(from, Rules::Strict).legal());
    let replay = replay.ok().filter(|_| !game.lurd.contains('*'));
    let moves = replay.and_then(|it| from.moves_for(to, &Vec::from_iter(it.played.directions())));
    match moves.map(|moves| Moves::from_iter(moves).verify(to, Rules::Strict)) {
        Some(replay) => {
            turned.lurd = replay.played.to_string();
            correct_title(&mut turned, &replay);
        }
        None => turned.lurd.insert_str(usize::from(game.lurd.starts_with('[')), walk.lurd()),
    }
    let is_void = |note: &str| optimality(note).is_some_and(Objective::counts_moves);
    turned.notes.retain(|note| !(is_void(note) && game.is_by_minpush()));
    for note in turned.notes.iter_mut().filter(|note| is_void(note)) {
        note.insert_str(0, "Note: from another start, ");
    }
    Some(turned)
}
