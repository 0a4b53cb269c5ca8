//! One time limit, shared out among several searches.

use web_time::Instant;

use crate::Solver;

pub(super) struct Session<'a> {
    solver: &'a Solver,
    started: Instant,
}

impl<'a> Session<'a> {
    pub fn new(solver: &'a Solver) -> Self {
        Self { solver, started: Instant::now() }
    }

    /// The solver, limited to this share of the time that is left. The share is at most 1.
    pub fn with_share(&self, share: f64) -> Solver {
        let mut solver = self.solver.clone();
        if let Some(time) = &mut solver.limits.time {
            let left = time.saturating_sub(self.started.elapsed());
            *time = std::time::Duration::try_from_secs_f64(left.as_secs_f64() * share).unwrap_or(left);
        }
        solver
    }
}
