//! A result as a record: what the command prints as JSON, and what Python and the page are given.

use serde::Serialize;

use crate::pack::Stored;
use crate::{Answer, Cell, Objective, Outcome, Solution};

/// What is known about one level. The command's manual describes each field.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
#[expect(missing_docs)]
pub struct Report {
    pub objective: &'static str,
    pub status: &'static str,
    pub pushes: Option<u64>,
    pub moves: Option<u64>,
    pub solution: Option<String>,
    pub lower_bound: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub second_lower_bound: Option<u64>,
    pub nodes: Option<u64>,
    pub seconds: Option<f64>,
    pub reason: Option<String>,
    /// The row and the column, from 1, of each cell that proves the level unsolvable.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cells: Option<Vec<[u32; 2]>>,
    /// Whether the result was read from the pack.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub stored: bool,
    /// The pack's bound, where that is above the proven one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stored_bound: Option<u64>,
}

/// A cell's row and column, from 1.
pub fn pair(cell: Cell) -> [u32; 2] {
    [cell.row + 1, cell.column + 1]
}

impl Report {
    /// A solution and a bound that a search has reached, or that came from elsewhere.
    pub fn so_far(objective: Objective, solution: Option<&Solution>, lower_bound: Option<u64>) -> Self {
        Self {
            objective: objective.name(),
            status: if solution.is_some() { "solved" } else { "unknown" },
            pushes: solution.map(Solution::pushes),
            moves: solution.map(Solution::moves),
            solution: solution.map(Solution::to_string),
            lower_bound,
            ..Self::default()
        }
    }

    /// That of a finished search.
    pub fn of(outcome: &Outcome, objective: Objective) -> Self {
        let cells = match &outcome.answer {
            Answer::Unsolvable { proof } => Some(proof.cells().iter().copied().map(pair).collect()),
            _ => None,
        };
        Self {
            status: outcome.status(),
            second_lower_bound: outcome.second_lower_bound,
            nodes: Some(outcome.nodes),
            seconds: Some(outcome.elapsed.as_nanos() as f64 / 1e9),
            reason: outcome.reason(),
            cells,
            ..Self::so_far(objective, outcome.solution(), outcome.lower_bound())
        }
    }

    /// That of a level which its pack says is settled. It claims no proof.
    pub fn stored(stored: &Stored, objective: Objective) -> Self {
        let reason = match (&stored.solution, stored.is_proven) {
            (Some(_), true) => "stored as the best; that was not proven again",
            (Some(_), false) => "stored in the pack",
            (None, _) => "stored as having no solution; that was not proven again",
        };
        let report = Self::so_far(objective, stored.solution.as_ref(), None);
        Self { reason: Some(reason.to_owned()), stored: true, stored_bound: stored.lower_bound, ..report }
    }

    /// That of a board which is no level, or which the search cannot take.
    pub fn invalid(cause: String, objective: Objective) -> Self {
        Self { status: "invalid", reason: Some(cause), ..Self::so_far(objective, None, None) }
    }
}

/// A flat record as a line of CSV, under the names of its fields if `with_header`. No field can break its line,
/// or pass for a formula in a spreadsheet, even one that splits lines at semicolons.
///
/// ```
/// assert_eq!(minpush::report::csv(("=1+1", 2, "a,b\nc"), false), "'=1+1,2,\"a,b c\"\n");
/// ```
///
/// # Panics
///
/// If the record is not flat.
pub fn csv(record: impl Serialize, with_header: bool) -> String {
    const FLAT: &str = "a flat record goes to memory and back";
    let guard = |part: &str| {
        let start = part.trim_start_matches(|letter: char| letter.is_whitespace() || letter == '"');
        let mark = if start.starts_with(['=', '+', '-', '@']) { "'" } else { "" };
        format!("{mark}{}", part.replace(char::is_control, " "))
    };
    let mut plain = csv::WriterBuilder::new().has_headers(with_header).from_writer(Vec::new());
    plain.serialize(record).expect(FLAT);
    let (plain, mut guarded) = (plain.into_inner().expect(FLAT), csv::Writer::from_writer(Vec::new()));
    for line in csv::ReaderBuilder::new().has_headers(false).from_reader(&plain[..]).records() {
        let fields = line.expect(FLAT);
        guarded
            .write_record(fields.iter().map(|field| String::from_iter(field.split_inclusive(';').map(guard))))
            .expect(FLAT);
    }
    String::from_utf8(guarded.into_inner().expect(FLAT)).expect(FLAT)
}
