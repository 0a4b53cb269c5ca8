//! A JSON object a line.

use super::{Loss, Writer, cleaned};
use crate::format::{Entry, Rules};
use crate::{Level, Objective};

impl Writer {
    /// It has the solution with the fewest pushes, and if there are more, all of them.
    pub(super) fn json_entry(&mut self, entry: &Entry, level: &Level, out: &mut String) {
        let solutions =
            Vec::from_iter(entry.solutions(Rules::Strict).into_iter().flatten().filter(|it| it.moves() > 0));
        self.lose(Loss::Games, solutions.len() < entry.games.len());
        self.lose(Loss::Notes, entry.games.iter().any(|game| !game.notes.is_empty()));
        let (mut rows, all) = (String::new(), || Vec::from_iter(solutions.iter().map(|it| it.lurd())));
        self.rows(level, ' ', ["", "", "|"], &mut rows);
        let fields = [
            ("title", cleaned(entry.title.as_ref()).into()),
            ("author", cleaned(entry.author.as_ref()).into()),
            ("rows", serde_json::Value::from_iter(rows.split_terminator('|'))),
            ("solution", Objective::Pushes.best(&solutions).map(|best| best.lurd()).into()),
            ("solutions", (solutions.len() > 1).then(all).into()),
        ];
        let fields = fields.iter().filter(|it| !it.1.is_null()).map(|(key, it)| format!("\"{key}\":{it}"));
        out.extend(["{", &Vec::from_iter(fields).join(","), "}\n"]);
    }
}
