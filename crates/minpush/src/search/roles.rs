//! Which engines run for an objective, and their shares of the time.

use super::detours::Detours;
use super::features::{self, Restarts, Style};
use super::improve::Improver;
use super::moves::FewestMoves;
use super::pushes::FewestPushes;
use super::{Engine, Run};
use crate::ablation::uses;
use crate::{Limit, Objective};

/// An engine and its setup. Numbers are seeds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Pushes,
    Pulls,
    Moves,
    PullMoves,
    Detours,
    PullDetours,
    Features(Style),
    Restarts(u64),
    Improve(u64),
}

impl Role {
    /// Whether it ends with a proof, given time and memory.
    pub fn proves(self, objective: Objective) -> bool {
        match objective {
            Objective::Pushes | Objective::Any => matches!(self, Self::Pushes | Self::Pulls),
            _ => matches!(self, Self::Moves | Self::PullMoves),
        }
    }

    /// Whether each of its steps follows every box to every cell.
    pub fn hauls(self) -> bool {
        matches!(self, Self::Detours | Self::PullDetours | Self::Features(_) | Self::Restarts(_))
    }

    pub fn start<'a, const N: usize>(self, run: Run<'a, N>) -> Result<Box<dyn Engine + 'a>, Limit> {
        Ok(match self {
            Self::Pushes => Box::new(FewestPushes::new(run, run.forward)?),
            Self::Pulls => Box::new(FewestPushes::new(run, run.backward()?)?),
            Self::Moves => Box::new(FewestMoves::new(run, run.forward)?),
            Self::PullMoves => Box::new(FewestMoves::new(run, run.backward()?)?),
            Self::Detours => Box::new(Detours::new(run, run.forward)?),
            Self::PullDetours => Box::new(Detours::new(run, run.backward()?)?),
            Self::Features(style) => features::start(run, style)?,
            Self::Restarts(seed) => Box::new(Restarts::new(run, seed)),
            Self::Improve(seed) => Box::new(Improver::new(run, seed)?),
        })
    }

    fn is_used(self) -> bool {
        match self {
            Self::Pushes | Self::Moves => true,
            Self::Pulls | Self::PullMoves => uses("backward"),
            Self::Detours | Self::PullDetours => uses("detours"),
            Self::Features(style) => !style.thrifty || uses("thrift"),
            Self::Restarts(_) => uses("restarts"),
            Self::Improve(_) => uses("improver"),
        }
    }
}

/// A role, and its shares of a thread before and after the first solution.
pub(super) type Duty = (Role, [u32; 2]);

/// The duties of each thread. The very first is a proof, which easy levels finish before any other
/// engine starts.
pub(super) fn hands(objective: Objective, threads: usize) -> Vec<Vec<Duty>> {
    use Role::*;
    let [packer, pincer, thrifty] = [Style::PACKER, Style::PINCER, Style::THRIFTY].map(Features);
    let (mut first, mut second) = match objective {
        Objective::Any => (
            vec![(Pushes, [1, 0]), (packer, [6, 0]), (pincer, [3, 0])],
            vec![(Pulls, [1, 0]), (Restarts(0), [9, 0])],
        ),
        Objective::Pushes => (
            vec![
                (Pushes, [1, 3]),
                (packer, [6, 0]),
                (pincer, [3, 0]),
                (thrifty, [0, 4]),
                (Improve(0), [0, 6]),
            ],
            vec![
                (Pulls, [1, 2]),
                (Restarts(0), [8, 0]),
                (Detours, [1, 3]),
                (PullDetours, [0, 2]),
                (Improve(1), [0, 6]),
            ],
        ),
        _ => (
            vec![(Moves, [3, 6]), (packer, [4, 0]), (pincer, [2, 0]), (Improve(0), [0, 6])],
            vec![
                (PullMoves, [2, 5]),
                (Pushes, [2, 0]),
                (Restarts(0), [4, 0]),
                (Detours, [1, 1]),
                (Improve(1), [0, 2]),
            ],
        ),
    };
    second.retain(|duty| duty.0.is_used());
    first.retain(|duty| duty.0.is_used());
    if threads <= 1 {
        first.append(&mut second);
        return vec![first];
    }
    let more = (2..threads as u64).map(|seed| vec![(Restarts(seed), [1, 0]), (Improve(seed), [0, 1])]);
    [first, second].into_iter().chain(more).collect()
}
