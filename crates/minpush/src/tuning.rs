//! The search's settings. They are constants, except in the build that `bench/tune.py` makes.
//!
//! That build reads `MINPUSH_SETTINGS`, as in `relay=0,patience=200`. Its clock is the counted work, so a
//! run gives the same result every time, and its threads are workers that take turns.

/// Whether this is that build.
pub(crate) const IS_TUNING: bool = cfg!(minpush_tuning);

/// A setting's value.
#[cfg(not(minpush_tuning))]
#[inline(always)]
pub(crate) fn setting(_name: &str, usual: u64) -> u64 {
    usual
}

#[cfg(minpush_tuning)]
pub(crate) fn setting(name: &str, usual: u64) -> u64 {
    static GIVEN: std::sync::LazyLock<Vec<(String, u64)>> = std::sync::LazyLock::new(|| {
        let all = std::env::var("MINPUSH_SETTINGS").unwrap_or_default();
        let pairs = all.split(',').filter_map(|pair| pair.split_once('='));
        pairs.map(|(name, value)| (name.into(), value.parse().expect("a setting is a number"))).collect()
    });
    GIVEN.iter().rfind(|given| given.0 == name).map_or(usual, |given| given.1)
}

/// Whether a search, a rule or a bound is in use.
#[inline(always)]
pub(crate) fn uses(part: &str) -> bool {
    setting(part, 1) != 0
}
