//! The folders use only those above them, and finders have no way to what only provers may change.

use std::fs;
use std::path::{Path, PathBuf};

const LAYERS: [&str; 8] = ["tables", "knowledge", "bound", "prune", "prove", "find", "certify", "pool"];

fn sources(folder: &Path) -> Vec<(PathBuf, String)> {
    let read = |path: PathBuf| match path.is_dir() {
        true => sources(&path),
        false => vec![(path.clone(), fs::read_to_string(path).unwrap())],
    };
    fs::read_dir(folder).unwrap().flat_map(|entry| read(entry.unwrap().path())).collect()
}

#[test]
fn each_folder_uses_only_those_above_it() {
    for (index, layer) in LAYERS.into_iter().enumerate() {
        let mut barred = Vec::from_iter(LAYERS[index + 1..].iter().map(|below| format!("search::{below}")));
        barred
            .extend(["ProofContext", "Knowledge"].map(String::from).into_iter().filter(|_| layer == "find"));
        for (path, text) in sources(&Path::new("src/search").join(layer)) {
            assert_eq!(barred.iter().find(|name| text.contains(*name)), None, "{}", path.display());
        }
    }
}
