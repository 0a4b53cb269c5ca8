//! The separate checker accepts every certificate, and no change makes it accept a false claim.

use std::collections::BTreeMap;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::levels::{
    joined, random_levels, symmetric_levels, trials, turned, warehouses, with_boxes, with_tail,
};
use super::plain::least_cost;
use super::searches::tangled;
use super::{EXACT, hurried, run};
use crate::board::{Board, Layout};
use crate::budget::{Budget, Limits};
use crate::search::context::{Local, ProofContext};
use crate::search::{self, Cost, Knowledge, Problems, Request, certify};
use crate::{Game, Level, Objective, Solver};

/// Where `MINPUSH_CERTIFICATES` names a folder, each text goes there too, for the proven checker.
fn check(text: &str) -> minpush_check::Report {
    if let Some(folder) = std::env::var_os("MINPUSH_CERTIFICATES") {
        let name = crate::level::digest(text.as_bytes()).to_string();
        std::fs::write(std::path::Path::new(&folder).join(name), text).unwrap();
    }
    minpush_check::check(text)
}

fn certified(level: &Level, solver: Solver) -> String {
    let outcome = solver.with_certificate().solve(level).unwrap();
    let text = outcome.certificate.as_ref().unwrap().to_string();
    let report = check(&text);
    assert_eq!(report.reason, None, "{level:?}");
    assert_eq!(
        (report.status.as_deref(), report.lower_bound),
        (Some(outcome.status()), outcome.lower_bound().map(|bound| bound as i64))
    );
    text
}

/// A certificate of the bound alone, from a run in which every prover takes part.
fn hurried_bound(level: &Level, objective: Objective, threads: usize) -> String {
    let crew = crate::crew::Crew::new(threads);
    let request = Request { certifies: true, crew: Some(&crew), ..hurried(objective) };
    let finding = search::solve(level, &request, &Budget::new(&Limits::default())).unwrap();
    bound_alone(level, finding.lower, &finding.evidence).replace("pushes", objective.name())
}

fn bound_alone(level: &Level, bound: Cost, evidence: &str) -> String {
    let rows =
        String::from_iter(level.to_string().lines().map(|row| format!("row {}\n", row.replace(' ', "-"))));
    let claim = match bound {
        Cost::INFINITE => "unsolvable".to_owned(),
        bound => format!("unknown\nlower-bound {}", bound.first),
    };
    format!("minpush-proof 2\n{rows}objective pushes\nstatus {claim}\n{evidence}end\n")
}

/// Calls `check` with a run that must certify, and a way to take the evidence for its bound.
fn with_certifying_run<const N: usize>(
    level: &Level,
    objective: Objective,
    check: impl FnOnce(ProofContext<'_, N>, &dyn Fn() -> Option<String>),
) {
    let (layout, limits) = (Layout::new(level).unwrap(), Limits::default());
    let (budget, local) = (Budget::new(&limits), Local::default());
    let problems = Problems::<N>::new(Board::new(&layout, &budget).unwrap());
    let mut knowledge = Knowledge::new(objective, 1);
    knowledge.certify();
    let context = ProofContext::new(&problems, &knowledge, &local, &budget);
    let write = |evidence| certify::write(*context, &layout, &evidence, knowledge.lower()).ok().unwrap();
    check(context, &|| knowledge.take_evidence().map(write));
}

#[test]
fn every_objective_is_certified_in_any_orientation() {
    let mut seen = [0; 2];
    for (index, level) in random_levels(31, 1500).enumerate() {
        let level = turned(&level, index as u8);
        // With a long tail, the floor is too large for the checker to search.
        let level = if index % 3 > 0 { level } else { with_tail(&level, 32) };
        let level = with_boxes(&level, |cell| index % 7 > 0 || cell != level.boxes()[0]).unwrap_or(level);
        let text = certified(&level, Solver::new().objective(Objective::ALL[index % 5]));
        ["\nsearch\n", "\nposition "]
            .iter()
            .zip(&mut seen)
            .for_each(|(kind, seen)| *seen += usize::from(text.contains(kind)));
        assert!(
            index % 5 == 4 || !text.contains("status solved") && !text.contains("status unknown"),
            "{level:?}"
        );
    }
    assert!(seen.iter().all(|&count| count > 100), "{seen:?}");
}

#[test]
fn a_star_from_both_ends_is_certified_and_no_damage_makes_it_show_more() {
    let (mut random, mut two_ended) = (ChaCha8Rng::seed_from_u64(38), 0);
    for (index, level) in
        random_levels(38, 200).chain(warehouses(38, 60)).chain(symmetric_levels()).enumerate()
    {
        let (objective, level) = (EXACT[index % 4], turned(&level, (index / 4) as u8));
        let (layout, truth) = (Layout::new(&level).unwrap(), least_cost(&level, objective));
        if level.is_solved() || layout.walled_off.is_some() {
            continue;
        }
        with_certifying_run::<2>(&level, objective, |context, evidence| {
            // Some are cut short, and so leave positions waiting at both ends.
            run(context, &["a-star"], 0, if index % 3 == 0 { 20_000 } else { u64::MAX });
            let (bound, Some(evidence)) = (context.lower(), evidence()) else { return };
            let claim =
                |bound, rest: &str| bound_alone(&level, bound, rest).replace("pushes", objective.name());
            let text = match context.incumbent().filter(|best| best.cost == bound) {
                Some(best) => {
                    let mut game = Game::new(&level);
                    best.moves.iter().for_each(|&way| _ = game.step(layout.turn(way)).unwrap());
                    claim(bound, &format!("solution {}\n{evidence}", game.played().lurd()))
                        .replace("unknown", "optimal")
                }
                None => claim(bound, &evidence),
            };
            assert_eq!(check(&text).reason, None, "{text}");
            two_ended += usize::from(text.contains("\nforward\nposition "));
            if truth != Cost::INFINITE {
                refuses_any_damage(
                    claim(Cost { first: truth.first + 1, second: 0 }, &evidence),
                    truth,
                    &mut random,
                );
            }
        });
    }
    assert!(two_ended > 100, "{two_ended}");
}

#[test]
fn lemmas_of_every_kind_are_certified() {
    let rooms = Vec::from_iter(warehouses(32, 200));
    let pairs = rooms.chunks(2).take(40).map(|pair| joined(&pair[0], &pair[1]));
    let mut seen = BTreeMap::new();
    let mut count = |text: &str| {
        for kind in ["part push", "part pull", "| corral", "| matching", "lemma dead", "position"] {
            *seen.entry(kind).or_insert(0) += usize::from(text.contains(kind));
        }
    };
    for (index, level) in random_levels(32, 300).chain(rooms.clone()).chain(pairs).enumerate() {
        let level = if index % 20 == 0 { with_tail(&level, [15, 22, 40, 60][index / 20 % 4]) } else { level };
        let text = hurried_bound(&turned(&level, index as u8), Objective::Pushes, 1 + index % 2);
        assert_eq!(check(&text).reason, None, "{text}");
        count(&text);
    }
    for entry in trials() {
        for nodes in [3000, 30_000] {
            count(&certified(entry.level.as_ref().unwrap(), Solver::new().node_limit(nodes)));
        }
    }
    assert!(seen.values().all(|&count| count > 0), "{seen:?}");
}

#[test]
fn two_parts_that_add_up_are_certified() {
    let mut split = 0;
    let small = tangled(35, 40).map(|level| (least_cost(&level, Objective::Pushes), level));
    // These are too large for the plain search, and tangled at both ends.
    let large = trials().into_iter().map(|entry| (Cost::INFINITE, entry.level.unwrap()));
    for (least, level) in small.chain(large).filter(|(_, level)| Layout::new(level).unwrap().cells <= 128) {
        with_certifying_run::<2>(&level, Objective::Pushes, |context, evidence| {
            run(context, &["partitioning"], 0, 1 << 19);
            let Some(evidence) = evidence() else { return };
            let text = bound_alone(&level, context.lower(), &evidence);
            assert_eq!(check(&text).reason, None, "{text}");
            split += usize::from(text.contains("discounted\nlemma"));
            let raised = Cost { first: least.first.saturating_add(1), second: 0 };
            assert!(least == Cost::INFINITE || !check(&bound_alone(&level, raised, &evidence)).valid);
        });
    }
    assert!(split >= 2, "{split}");
}

#[test]
fn a_bound_at_a_limit_is_certified() {
    let level = trials().swap_remove(0).level.unwrap();
    for objective in EXACT {
        for nodes in [0, 50, 5000] {
            certified(&level, Solver::new().objective(objective).node_limit(nodes));
        }
        certified(&level, Solver::new().objective(objective).node_limit(30_000).memory_limit(1 << 20));
    }
}

/// One line dropped, or one word changed, dropped or taken from elsewhere.
fn damage(text: &str, random: &mut ChaCha8Rng) -> String {
    let mut lines =
        Vec::from_iter(text.lines().map(|line| Vec::from_iter(line.split(' ').map(String::from))));
    let first = lines.iter().position(|line| line[0] == "status").unwrap() + 1;
    let line = random.random_range(first.min(lines.len() - 1)..lines.len());
    let (word, other) = (
        random.random_range(0..lines[line].len()),
        lines[random.random_range(0..lines.len())].last().cloned(),
    );
    match (random.random_range(0..6), lines[line][word].parse::<i64>()) {
        (0, _) => drop(lines.remove(line)),
        (1, _) if lines[line].len() > 1 => drop(lines[line].remove(word)),
        (2, _) => lines[line][word] = other.unwrap(),
        (_, Ok(number)) => {
            lines[line][word] = (number + [-2, -1, 1, 2, 2, 4][random.random_range(0..6)]).to_string()
        }
        _ => {}
    }
    String::from_iter(lines.iter().map(|line| line.join(" ") + "\n"))
}

/// Damages a false certificate ever more. Whatever then passes must be true.
fn refuses_any_damage(mut text: String, truth: Cost, random: &mut ChaCha8Rng) {
    for _ in 0..12 {
        let report = check(&text);
        assert!(!report.valid || report.lower_bound.is_some_and(|it| it <= truth.first.into()), "{text}");
        text = Some(damage(&text, random)).filter(|text| text.contains("\nstatus ")).unwrap_or(text);
    }
}

#[test]
fn no_damage_makes_a_false_bound_pass() {
    let mut random = ChaCha8Rng::seed_from_u64(33);
    for (index, level) in warehouses(33, 90).enumerate() {
        let objective = [Objective::Pushes, Objective::Moves][index % 2];
        let least @ Cost { first: truth, .. } = least_cost(&level, objective);
        let text = if index % 5 > 0 {
            hurried_bound(&level, objective, 1)
        } else {
            certified(&level, Solver::new().objective(objective))
        };
        let kept = text.lines().filter(|line| !line.starts_with("solution"));
        let forged = String::from_iter(kept.map(|line| format!("{line}\n")))
            .replace("status optimal", "status unknown");
        assert!(check(&forged).valid);
        let forged =
            forged.replace(&format!("lower-bound {truth}\n"), &format!("lower-bound {}\n", truth + 1));
        assert!(!check(&forged).valid, "{forged}");
        // A forger would also raise what the false bound rests on.
        let raise = |line: &str| match line.strip_prefix("lemma ").and_then(|rest| rest.split_once(' ')) {
            Some((_, rest)) => format!("lemma dead {rest}\n"),
            None => format!("{line}\n"),
        };
        for text in [String::from_iter(forged.lines().map(raise)), forged] {
            refuses_any_damage(text, least, &mut random);
        }
    }
}

#[test]
fn potentials_are_certified_and_no_damage_makes_one_show_more() {
    let (mut random, mut with_potential) = (ChaCha8Rng::seed_from_u64(36), 0);
    for (index, level) in random_levels(36, 100).chain(warehouses(36, 60)).enumerate() {
        let (level, truth) = (turned(&level, index as u8), least_cost(&level, Objective::Moves));
        if truth == Cost::INFINITE || truth.first == 0 {
            continue;
        }
        with_certifying_run::<2>(&level, Objective::Moves, |context, evidence| {
            for name in ["potentials", "a-star"] {
                run(context, &[name], 0, u64::MAX);
                let Some(evidence) = evidence() else { continue };
                let claim = |first| {
                    bound_alone(&level, Cost { first, second: 0 }, &evidence).replace("pushes", "moves")
                };
                let [text, forged] = [context.lower().first, truth.first + 1].map(claim);
                assert_eq!(check(&text).reason, None, "{text}");
                with_potential += usize::from(
                    text.contains("\nscale ") && !check(&text.replace("proof 2", "proof 1")).valid,
                );
                // With half the scale, a potential would show twice as much.
                let scale = context.knowledge().potential().map_or(0, |it| it.1.scale);
                assert!(
                    !check(&forged.replace(&format!("scale {scale}"), &format!("scale {}", scale / 2))).valid
                );
                refuses_any_damage(forged, truth, &mut random);
            }
        });
    }
    assert!(with_potential > 100, "{with_potential}");
}

#[test]
fn the_evidence_for_one_board_proves_nothing_false_of_another() {
    let mut refused = 0;
    for level in warehouses(34, 40) {
        let text = hurried_bound(&level, Objective::Pushes, 1);
        let board = text.find("objective").unwrap();
        for (place, _) in text[..board].match_indices(['#', '$', '.']).step_by(2) {
            // A wall goes, or a box or a goal changes places with the floor before it.
            let mut changed = text.clone().into_bytes();
            match (changed[place], changed[place - 1]) {
                (b'#', _) => changed[place] = b'-',
                (_, b'-') => changed.swap(place - 1, place),
                _ => continue,
            }
            let report = check(&String::from_utf8(changed).unwrap());
            let other = super::levels::level(&report.board.unwrap().join("\n").replace(' ', "-"));
            refused += usize::from(!report.valid);
            assert!(
                !report.valid
                    || report.lower_bound.unwrap() <= least_cost(&other, Objective::Pushes).first.into()
            );
        }
    }
    assert!(refused > 30, "{refused}");
}

#[test]
fn the_images_of_lemmas_are_certified() {
    let mut with_lemmas = 0;
    for (index, room) in warehouses(37, 40).enumerate() {
        let half = Vec::from_iter(room.to_string().lines().map(|row| row[..row.len() - 1].replace(' ', "-")));
        // Half a room, an aisle with the player in it, and the half's mirror image.
        let row = |(number, row): (usize, &String)| {
            let side = row.replace('@', "-").replace('+', ".");
            let aisle = if number == 1 {
                '@'
            } else if number == 0 || number == half.len() - 1 {
                '#'
            } else {
                '-'
            };
            format!("{side}{aisle}{}\n", String::from_iter(side.chars().rev()))
        };
        let level =
            turned(&super::levels::level(&String::from_iter(half.iter().enumerate().map(row))), index as u8);
        with_certifying_run::<5>(&level, Objective::Pushes, |context, evidence| {
            run(context, &[["lemmas-forward", "lemmas-backward"][index % 2]], 0, 1 << 18);
            let (bound, Some(evidence)) = (context.lower(), evidence()) else { return };
            let text = bound_alone(&level, bound, &evidence);
            assert_eq!(check(&text).reason, None, "{text}");
            let outcome = Solver::new().node_limit(3000).solve(&level).unwrap();
            assert!(outcome.solution().is_none_or(|it| it.pushes() as u32 >= bound.first));
            with_lemmas += usize::from(text.contains("\nlemma "));
        });
    }
    assert!(with_lemmas > 10, "{with_lemmas}");
}

#[test]
fn the_checker_keeps_to_the_letter_of_the_format() {
    let text =
        |row: &str, rest: &str| format!("minpush-proof 2\nrow {row}\nobjective pushes\nstatus {rest}\nend\n");
    let blocked = |lemma: &str| text("@$$-..", &format!("unsolvable\npart push\n{lemma}\nstart 0 0"));
    for (text, reason) in [
        (text("@$$.", "unsolvable"), None),
        (text("@-", "optimal\nlower-bound 0\nsolution"), None),
        (text("@$-.", "unknown\nlower-bound 2\nsearch"), None),
        (text("@$-.", "unknown\nlower-bound 3\nsearch"), Some("beats the claim")),
        (text("@$-.", "unknown\nlower-bound 2\nsearch").replace("proof 2", "proof 1"), Some("version 2")),
        (text("@$-.", "unknown\nlower-bound 2\nbackward 2 0\nforward"), None),
        (text("@$-.", "unknown\nlower-bound 2\nbackward 2\nforward"), Some("a cost is missing")),
        (text("@$-.", "unknown\nlower-bound 3\nbackward 9 0\nforward"), Some("the start is not listed")),
        (text("@$-..", "unknown\nlower-bound 2\nbackward\nforward"), Some("as many boxes as goals")),
        (
            text("@$-.", "unknown\nlower-bound 2\nbackward\nforward").replace("proof 2", "proof 1"),
            Some("version 2"),
        ),
        (text("@*****-", "unknown\nlower-bound 0\nsearch"), Some("at most 4 boxes")),
        (blocked("lemma dead 0 1 2"), None),
        (blocked("lemma\tdead  0 +1 02|corral\t1 2"), None),
        (blocked("lemma dead 0 1 2 |"), Some("a cell is missing")),
        (blocked("lemma dead 0 1 2\nstart 0 0\nlemma 0 0 4"), Some("`discounted` must follow")),
        (blocked("lemma dead 0 1 2 | 1 r junk"), Some("not one of its first")),
        (blocked("lemma dead 0 1 2 | 1 r 0"), Some("not one of its first")),
        (blocked("price 0 1\nlemma dead 0 1 2"), Some("no goal")),
        (text("@$-.", "unknown\nlower-bound 2\npart push\nlemma 0 0 1 | 1 r | 1 r"), Some("twice")),
    ] {
        let report = check(&text);
        assert_eq!(report.valid, reason.is_none(), "{text}{report:?}");
        assert!(report.reason.unwrap_or_default().contains(reason.unwrap_or_default()), "{text}");
    }
}
