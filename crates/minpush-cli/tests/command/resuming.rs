//! `--seed` and `--checkpoint`.

use std::fs;
use std::path::{Path, PathBuf};

use crate::{hard, run};

fn checkpoints(folder: &Path) -> Vec<PathBuf> {
    glob::glob(&format!("{}/*/*.checkpoint", folder.display())).unwrap().map(Result::unwrap).collect()
}

#[test]
fn a_seed_repeats_a_run_and_another_changes_it() {
    let solution = |seed| {
        let flags = format!("solve --objective moves --node-limit 30000 --format json --seed {seed}");
        run(&flags, hard()).column("solution")
    };
    let [first, again, others @ ..] = [1, 1, 2, 3].map(solution);
    assert!(first == again && others.iter().any(|other| *other != first));
}

#[test]
fn checkpoints_join_and_a_bad_one_is_left_with_a_message() {
    let [here, there] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let solve = |folder: &Path, flags: &str| {
        run(
            &format!("solve --objective moves --format json {flags} --checkpoint {}", folder.display()),
            hard(),
        )
    };
    let moves = [(&here, 1), (&there, 2)].map(|(folder, seed)| {
        solve(folder.path(), &format!("--node-limit 30000 --seed {seed}")).json()[0]["moves"]
            .as_u64()
            .unwrap()
    });
    let (own, other) = (checkpoints(here.path()).remove(0), checkpoints(there.path()).remove(0));
    fs::copy(&other, own.with_file_name(other.file_name().unwrap())).unwrap();
    let (damaged, bytes) = (own.with_file_name("cut.checkpoint"), fs::read(&own).unwrap());
    fs::write(&damaged, &bytes[..bytes.len() - 1]).unwrap();

    let joined = solve(here.path(), "--node-limit 0");
    assert!(joined.json()[0]["moves"].as_u64().unwrap() <= moves[0].min(moves[1]), "{moves:?}");
    assert!(joined.err.contains("cut.checkpoint is ignored: the checkpoint is damaged"), "{}", joined.err);
    solve(here.path(), "--node-limit 5000");
    assert!(checkpoints(here.path()).len() == 2 && damaged.exists());
}

#[test]
fn a_killed_run_has_stored_its_gains() {
    let folder = tempfile::tempdir().unwrap();
    let pack = folder.path().join("pack.sok");
    fs::write(&pack, hard()).unwrap();
    let mut child =
        crate::command(&format!("solve --objective moves --update {}", pack.display())).spawn().unwrap();
    while !fs::read_to_string(&pack).unwrap().contains("Solver: minpush") {
        std::thread::sleep(std::time::Duration::from_millis(50));
        assert!(child.try_wait().unwrap().is_none(), "the run ended before it stored a gain");
    }
    child.kill().and_then(|()| child.wait()).unwrap();
    assert_eq!(run(&format!("verify {}", pack.display()), "").status, 0);
}
