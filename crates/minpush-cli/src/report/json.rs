//! A result as a line of JSON: the library's record, with where its level is and what the flags add.

use minpush::format::Actions;
use minpush::report::{Report, pair};
use minpush::{Cell, Direction, Metrics, Objective};

use super::Finding;
use crate::input::Item;

#[derive(serde::Serialize)]
pub struct Line<'a> {
    file: &'a str,
    level: u64,
    title: Option<&'a str>,
    #[serde(flatten)]
    report: Report,
    /// The solution in the spelling of `--actions`.
    #[serde(skip_serializing_if = "Option::is_none")]
    actions: Option<String>,
    /// With `--first`.
    #[serde(flatten)]
    lines: Option<Lines>,
    /// Where a shortcut leaves the given solution.
    #[serde(skip_serializing_if = "Option::is_none")]
    parting: Option<Parting>,
    /// The path of the certificate.
    #[serde(skip_serializing_if = "Option::is_none")]
    proof: Option<&'a str>,
}

#[derive(serde::Serialize)]
struct Lines {
    box_lines: u64,
    box_changes: u64,
    pushing_sessions: u64,
}

impl From<Metrics> for Lines {
    fn from(Metrics { box_lines, box_changes, pushing_sessions, .. }: Metrics) -> Self {
        Self { box_lines, box_changes, pushing_sessions }
    }
}

#[derive(serde::Serialize)]
struct Parting {
    push: u64,
    intended: Option<Push>,
    shortcut: Option<Push>,
}

#[derive(serde::Serialize)]
struct Push {
    r#box: [u32; 2],
    direction: String,
}

impl From<minpush::Parting> for Parting {
    fn from(parting: minpush::Parting) -> Self {
        let push = |(cell, way): (Cell, Direction)| Push { r#box: pair(cell), direction: way.to_string() };
        Self { push: parting.push, intended: parting.intended.map(push), shortcut: parting.other.map(push) }
    }
}

impl<'a> Line<'a> {
    pub fn new(item: &'a Item, finding: &'a Finding, objective: Objective, actions: Option<Actions>) -> Self {
        let searched = if let Finding::Outcome(searched) = finding { Some(searched) } else { None };
        Self {
            file: &item.file.name,
            level: item.entry.number,
            title: item.entry.title.as_deref(),
            report: finding.report(objective),
            actions: actions.zip(finding.solution()).map(|(actions, solution)| actions.write(solution)),
            lines: searched.and_then(|it| it.first).and(finding.solution()).map(|it| it.metrics().into()),
            parting: searched.and_then(|searched| searched.parting()).map(Parting::from),
            proof: searched.and_then(|searched| searched.proof.as_deref()),
        }
    }
}
