//! Where a run's work went.

use std::fmt;
use std::time::Duration;

/// Each search's nodes, time and memory, what each pruning rule cut, and which search found the
/// solution and the bound. It displays as a table for people; the layout may change.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Stats {
    pub(crate) searches: Vec<SearchStats>,
    pub(crate) cuts: Vec<(&'static str, u64)>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct SearchStats {
    pub name: String,
    pub nodes: u64,
    /// In the steps by which searches take turns.
    pub work: u64,
    pub time: Duration,
    pub peak_bytes: u64,
    /// The times that it started over for want of memory.
    pub restarts: u32,
    pub found_solution: bool,
    pub proved_bound: bool,
}

impl fmt::Display for Stats {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(
            f,
            "{:<18}{:>12}{:>14}{:>10}{:>10}{:>10}",
            "search", "nodes", "work", "seconds", "MiB", "restarts"
        )?;
        for SearchStats { name, nodes, work, time, peak_bytes, restarts, .. } in &self.searches {
            let (seconds, memory) = (time.as_secs_f64(), *peak_bytes as f64 / f64::from(1 << 20));
            writeln!(f, "{name:<18}{nodes:>12}{work:>14}{seconds:>10.3}{memory:>10.1}{restarts:>10}")?;
        }
        let cuts = Vec::from_iter(self.cuts.iter().map(|(rule, count)| format!("{rule} {count}")));
        if !cuts.is_empty() {
            writeln!(f, "cut by: {}", cuts.join(", "))?;
        }
        let who = |did: fn(&&SearchStats) -> bool, otherwise| {
            self.searches.iter().find(did).map_or(otherwise, |search| search.name.as_str())
        };
        writeln!(f, "solution from: {}", who(|search| search.found_solution, "no search"))?;
        write!(f, "bound from: {}", who(|search| search.proved_bound, "the start's matching"))
    }
}
