//! `minpush hint`

use std::fmt::Write;
use std::path::PathBuf;

use minpush::{Direction, Hint, Loss, Objective, Rating};

use crate::console::{BAD, Console, GOOD, PARTIAL, counted};
use crate::flags::{LimitFlags, MoveFlags, TextOrJson, named};
use crate::input::{InputFlags, Item};
use crate::request::Request;
use crate::{Exit, Failure};

/// A larger board does not fit a terminal.
const MAX_SHOWN_SIDE: usize = 200;

/// Rate the next steps of a game, or name the step that lost it
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  minpush hint pack.sok --level 3
  minpush hint pack.sok --level 3 --after ullDD --objective moves --format json

The time limit is for the whole hint.")]
pub struct Args {
    /// A file of levels in any format; none, or -, is standard input
    #[arg(value_parser = crate::files::one())]
    file: Option<PathBuf>,

    /// The moves played so far
    #[arg(long, value_name = "MOVES")]
    after: Option<String>,

    /// What to count
    #[arg(long, default_value = "pushes", value_parser = named(&[Objective::Pushes, Objective::Moves], Objective::name))]
    objective: Objective,

    /// How to print the hint
    #[arg(long, value_enum, default_value_t)]
    format: TextOrJson,

    #[command(flatten)]
    moves: MoveFlags,

    #[command(flatten)]
    input: InputFlags,

    #[command(flatten)]
    limits: LimitFlags,
}

#[derive(serde::Serialize)]
struct Line<'a> {
    file: &'a str,
    level: u64,
    title: Option<&'a str>,
    objective: &'static str,
    status: &'static str,
    cost: Option<u64>,
    lower_bound: Option<u64>,
    next_step: Option<String>,
    steps: Steps,
    lost_at: Option<u64>,
    solution: Option<&'a str>,
    reason: Option<String>,
    complete: bool,
}

#[derive(serde::Serialize)]
struct Steps {
    up: Step,
    right: Step,
    down: Step,
    left: Step,
}

#[derive(serde::Serialize)]
struct Step {
    rating: &'static str,
    loses: Option<u64>,
}

impl Args {
    pub fn run(mut self, console: &Console) -> Result<Exit, Failure> {
        let after = self.moves.read("--after", self.after.as_deref())?.unwrap_or_default();
        let item = self.input.one(self.file.as_ref(), console)?;
        let level = item.entry.level.as_ref().map_err(|error| item.failure(error))?;
        let request = Request::of(&item.entry, &self.moves).map_err(|cause| item.failure(cause))?;
        let replay =
            request.play(Some(&after), level, self.moves.rules()).map_err(|cause| item.failure(cause))?;
        let replay = replay.expect("there are moves to play");
        self.objective = request.objective.unwrap_or(self.objective);

        let watcher = console.clone();
        let solver = request.apply(self.limits.solver(console).objective(self.objective));
        let solver = solver.on_progress(move |_| watcher.show_progress(None, "searching".to_owned()));
        let played = Vec::from_iter(replay.played.directions());
        let stored = Vec::from_iter(item.entry.solutions(self.moves.rules()).into_iter().flatten());
        let hint = solver.hint(level, &played).and_then(|hint| match hint.outcome.limit() {
            Some(_) if !stored.is_empty() => {
                solver.hint_along(level, &played, &[&stored, hint.whole_solution.as_slice()].concat())
            }
            _ => Ok(hint),
        });
        console.hide_progress();
        let mut hint = hint.map_err(|error| item.failure(error))?;
        hint.loss = hint.loss.map(|loss| loss.counting_idle_steps(&replay));

        match self.format {
            TextOrJson::Json => console.print_json(&self.line(&item, &hint)),
            TextOrJson::Text => console.print(self.text(&item, &hint, console)?),
        }
        Ok(if hint.is_complete() { Exit::Answered } else { Exit::Short })
    }

    fn line<'a>(&self, item: &'a Item, hint: &'a Hint) -> Line<'a> {
        let [up, right, down, left] =
            hint.steps.map(|step| Step { rating: step.name(), loses: step.loses() });
        Line {
            file: &item.file.name,
            level: item.entry.number,
            title: item.entry.title.as_deref(),
            objective: self.objective.name(),
            status: hint.outcome.status(),
            cost: hint.cost(),
            lower_bound: hint.outcome.lower_bound(),
            next_step: hint.next_step().map(|step| step.to_string()),
            steps: Steps { up, right, down, left },
            lost_at: hint.loss.map(|loss| loss.step),
            solution: hint.outcome.solution().map(|solution| solution.lurd()),
            reason: hint.outcome.reason(),
            complete: hint.is_complete(),
        }
    }

    fn amount(&self, count: u64) -> String {
        counted(count, if self.objective.counts_moves_first() { "move" } else { "push" })
    }

    fn text(&self, item: &Item, hint: &Hint, console: &Console) -> Result<String, std::fmt::Error> {
        let mut text = format!("{}: {}\n", item.heading(), self.standing(hint));
        if hint.position.width().max(hint.position.height()) <= MAX_SHOWN_SIDE {
            hint.position.to_string().lines().try_for_each(|row| writeln!(text, "  {}", row.trim_end()))?;
        }
        if hint.position.is_solved() {
            return Ok(text);
        }
        for (direction, rating) in Direction::ALL.into_iter().zip(hint.steps) {
            let (style, words) = match rating {
                Rating::Best => (GOOD, rating.name().to_owned()),
                Rating::Loses(count) => (PARTIAL, format!("loses {}", self.amount(count))),
                Rating::Fatal => (BAD, rating.name().to_owned()),
                Rating::Illegal(obstacle) => (anstyle::Style::new(), format!("illegal: {obstacle}")),
                _ => (PARTIAL, rating.name().to_owned()),
            };
            let style = console.style(style);
            writeln!(text, "{direction:<6} {style}{words}{style:#}")?;
        }
        // Only the way to the next push is shown, so that the hint does not spoil the level.
        let lurd = hint.outcome.solution().map_or("", |solution| solution.lurd());
        if let Some(push) = lurd.find(char::is_uppercase) {
            writeln!(text, "Next push: {}", &lurd[..=push])?;
        }
        Ok(text)
    }

    fn standing(&self, hint: &Hint) -> String {
        let reason = hint.outcome.reason().unwrap_or_default();
        let least = hint.outcome.lower_bound().unwrap_or(0);
        match (hint.loss, hint.cost(), hint.outcome.solution()) {
            (Some(Loss { step: 0, .. }), ..) => format!("unsolvable from the start: {reason}"),
            (Some(Loss { step, is_first: true, .. }), ..) => format!("step {step} lost the game: {reason}"),
            (Some(Loss { step, .. }), ..) => format!("step {step} or an earlier one lost the game: {reason}"),
            (_, Some(0), _) => "solved".to_owned(),
            (_, Some(cost), _) => format!("{} to go", self.amount(cost)),
            (.., Some(best)) => {
                format!("{least} to {} to go; {reason}", self.amount(self.objective.first_count(best)))
            }
            _ => format!("at least {} to go, if it can be solved; {reason}", self.amount(least)),
        }
    }
}
