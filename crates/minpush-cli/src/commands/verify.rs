//! `minpush verify`

use std::path::PathBuf;

use minpush::format::{Moves, SavedGame, Verdict, Verification};
use minpush::pack::Falsehood;
use minpush::{Error, ErrorKind, Metrics};

use crate::console::{BAD, Console, GOOD, PARTIAL, counted};
use crate::flags::{MoveFlags, TextOrJson};
use crate::input::{InputFlags, Item};
use crate::{Exit, Failure};

/// A board with more cells is of no help in a message.
const MAX_SHOWN_CELLS: usize = 1 << 16;

/// Check a solution, or all those stored in a file
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  minpush verify solved.sok
  minpush verify pack.sok --level 1 --solution drruL
  minpush verify level.txt --solution 0112 --actions jumanji --lenient --format json")]
pub struct Args {
    /// A file of levels in any format; none, or -, is standard input
    #[arg(value_parser = crate::files::one())]
    file: Option<PathBuf>,

    /// The moves to check [default: those stored in the file]
    #[arg(long, value_name = "MOVES")]
    solution: Option<String>,

    /// How to print the results
    #[arg(long, value_enum, default_value_t)]
    format: TextOrJson,

    #[command(flatten)]
    moves: MoveFlags,

    #[command(flatten)]
    input: InputFlags,
}

#[derive(serde::Serialize)]
struct Line<'a> {
    file: &'a str,
    level: u64,
    title: Option<&'a str>,
    /// The title of a stored game.
    game: Option<&'a str>,
    verdict: Option<String>,
    pushes: Option<u64>,
    moves: Option<u64>,
    step: Option<u64>,
    /// The moves that took effect.
    solution: Option<&'a str>,
    box_lines: Option<u64>,
    box_changes: Option<u64>,
    pushing_sessions: Option<u64>,
    reason: Option<String>,
    /// What the stored game's title and notes say, and is false.
    false_claims: Vec<&'a str>,
    board: Option<Vec<String>>,
}

impl Args {
    pub fn run(self, console: &Console) -> Result<Exit, Failure> {
        let given = self.moves.read("--solution", self.solution.as_deref())?;
        if given.is_some() && !self.input.selects_levels() {
            let item = self.input.one(self.file.as_ref(), console)?;
            return Ok(self.check(&item, given.as_ref(), console)?.0);
        }
        let (mut exit, mut games) = (Exit::Answered, 0);
        for item in self.input.items(self.file.as_slice(), console).take_while(|_| !console.is_stopped()) {
            let checked = item.and_then(|item| {
                item.warn(console);
                self.check(&item, given.as_ref(), console)
            });
            let (status, count) = checked.unwrap_or_else(|Failure(cause)| {
                console.error(cause);
                (Exit::BadInput, 0)
            });
            (exit, games) = (exit.max(status), games + count);
        }
        if games == 0 && exit == Exit::Answered {
            return Err(Failure("no solution in LURD is stored there; give one with --solution".to_owned()));
        }
        Ok(exit)
    }

    /// Gives the status and the number of games.
    fn check(&self, item: &Item, given: Option<&Moves>, console: &Console) -> Result<(Exit, usize), Failure> {
        let level = item.entry.level.as_ref().map_err(|error| item.failure(error))?;
        let verify = |moves: &Moves| moves.verify(level, self.moves.rules());
        if let Some(moves) = given {
            return Ok((self.print(item, None, Ok(verify(moves)), &[], console), 1));
        }
        let mut falsehoods = item.entry.clone().correct(self.moves.rules());
        falsehoods.sort_by_key(|claim| claim.game);
        let of_level = falsehoods.partition_point(|claim| claim.game.is_none());
        falsehoods[..of_level].iter().for_each(|claim| console.error(item.failure(&claim.cause)));
        let games = item.entry.games.iter().enumerate().take_while(|_| !console.is_stopped());
        let exits = games.map(|(index, game)| {
            let own = falsehoods.partition_point(|claim| claim.game < Some(index))
                ..falsehoods.partition_point(|claim| claim.game <= Some(index));
            self.print(item, Some(game), game.moves().map(|moves| verify(&moves)), &falsehoods[own], console)
        });
        Ok((
            exits.chain((of_level > 0).then_some(Exit::Short)).max().unwrap_or_default(),
            item.entry.games.len(),
        ))
    }

    fn print(
        &self,
        item: &Item,
        stored: Option<&SavedGame>,
        check: Result<Verification, Error>,
        falsehoods: &[Falsehood],
        console: &Console,
    ) -> Exit {
        let (found, game) = (check.as_ref().ok(), stored.and_then(|game| game.title.as_deref()));
        let board = found.filter(|found| found.verdict != Verdict::Solved).map(|found| &found.position);
        let board = board.filter(|board| board.width() * board.height() <= MAX_SHOWN_CELLS);
        let metrics = found.map(|found| found.played.metrics());
        let line = Line {
            file: &item.file.name,
            level: item.entry.number,
            title: item.entry.title.as_deref(),
            game,
            verdict: found.map(|found| found.verdict.to_string()),
            pushes: found.map(|found| found.pushes),
            moves: found.map(|found| found.moves),
            step: found.and_then(|found| found.step),
            solution: found.map(|found| found.played.lurd()),
            box_lines: metrics.map(|metrics| metrics.box_lines),
            box_changes: metrics.map(|metrics| metrics.box_changes),
            pushing_sessions: metrics.map(|metrics| metrics.pushing_sessions),
            reason: check.as_ref().map_or_else(|error| Some(format!("not checked: {error}")), reason),
            false_claims: falsehoods.iter().map(|claim| claim.cause.as_str()).collect(),
            board: board
                .map(|board| board.to_string().lines().map(|row| row.trim_end().to_owned()).collect()),
        };
        match self.format {
            TextOrJson::Json => console.print_json(&line),
            TextOrJson::Text => {
                let game = game.map(|game| format!(", {game}")).unwrap_or_default();
                console.print(format!("{}{game}: {}\n", item.heading(), describe(&line, found, console)));
            }
        }
        match check {
            Ok(_) if !falsehoods.is_empty() => Exit::Short,
            Ok(found) if found.verdict == Verdict::Solved => Exit::Answered,
            Ok(found)
                if found.verdict == Verdict::Unfinished && stored.is_some_and(SavedGame::is_snapshot) =>
            {
                Exit::Answered
            }
            Ok(_) => Exit::Short,
            Err(error) if error.kind() == ErrorKind::Unsupported => Exit::Answered,
            Err(error) => {
                console.error(format_args!("{item}: {error}"));
                Exit::BadInput
            }
        }
    }
}

fn reason(found: &Verification) -> Option<String> {
    if let Some(fault) = found.fault {
        return Some(fault.to_string());
    }
    let is_astray = |cell: &&_| found.position.goals().binary_search(cell).is_err();
    match found.position.boxes().iter().filter(is_astray).count() {
        0 => None,
        1 => Some("1 box is off the goals".to_owned()),
        count => Some(format!("{count} boxes are off the goals")),
    }
}

fn describe(line: &Line<'_>, found: Option<&Verification>, console: &Console) -> String {
    let reason = line.reason.as_deref().unwrap_or_default();
    let Some(found) = found else { return reason.to_owned() };
    let [good, partial, bad] = [GOOD, PARTIAL, BAD].map(|style| console.style(style));
    let mut counts = format!("{} and {}", counted(found.pushes, "push"), counted(found.moves, "move"));
    if !found.idle_steps.is_empty() {
        counts += &format!(", of which {} did nothing", found.idle_steps.len());
    }
    let mut text = match (found.verdict, found.step) {
        (Verdict::Solved, _) => {
            let Metrics { box_lines, box_changes, pushing_sessions, .. } = found.played.metrics();
            let others = [
                counted(box_lines, "box line"),
                counted(box_changes, "box change"),
                counted(pushing_sessions, "pushing session"),
            ];
            format!("{good}solved{good:#} in {counts} ({})", others.join(", "))
        }
        (_, Some(step)) => format!("{bad}illegal{bad:#} at step {step}, after {counts}: {reason}"),
        (_, None) => format!("{partial}unfinished{partial:#} after {counts}: {reason}"),
    };
    text.extend(line.false_claims.iter().map(|cause| format!("; {bad}but{bad:#} {cause}")));
    text.extend(line.board.iter().flatten().flat_map(|row| ["\n  ", row]));
    text
}
