//! Dependencies point down only. A crate's folder says which layer it is in.

use std::path::Path;
use std::process::Command;

use serde_json::Value;

/// From the bottom up. The folders of one layer know nothing of each other.
const LAYERS: [&[&str]; 8] = [
    &["base"],
    &["logic"],
    &["program"],
    &["evidence"],
    &["service", "syntax"],
    &["engines", "lang"],
    &["workbench"],
    &["cli"],
];

/// The engines on formulas, which other engines may use.
const LOWER_ENGINES: [&str; 3] = ["simplify", "smt", "z3"];

fn may_use(user: &Path, used: &Path) -> bool {
    let layer = |path: &Path| LAYERS.iter().position(|folders| folders.iter().any(|folder| path.starts_with(folder)));
    let (Some(above), Some(below)) = (layer(user), layer(used)) else { return false };
    if user.starts_with("cli") {
        return used.starts_with("workbench");
    }
    if user.starts_with("engines") && !used.starts_with("engines") {
        return below < above && !used.starts_with("syntax");
    }
    let is_lower = !used.starts_with("engines") || LOWER_ENGINES.iter().any(|engine| used.ends_with(engine));
    below < above || (user.iter().next() == used.iter().next() && is_lower)
}

#[test]
fn dependencies_point_down() {
    let output = Command::new(env!("CARGO")).args(["metadata", "--format-version", "1", "--no-deps"]).output().unwrap();
    let metadata: Value = serde_json::from_slice(&output.stdout).unwrap();
    let crates = Path::new(metadata["workspace_root"].as_str().unwrap()).join("crates");
    let inside = |path: &Value| Some(Path::new(path.as_str()?).strip_prefix(&crates).ok()?.to_owned());
    let mut edges = 0;
    for package in metadata["packages"].as_array().unwrap() {
        // Development tools live outside `crates`, and may use anything.
        let Some(manifest) = inside(&package["manifest_path"]) else { continue };
        let user = manifest.parent().unwrap();
        for dependency in package["dependencies"].as_array().unwrap().iter().filter(|each| each["kind"] != "dev") {
            if let Some(used) = inside(&dependency["path"]) {
                assert!(may_use(user, &used), "{} may not use {}", user.display(), used.display());
                edges += 1;
            }
        }
    }
    assert!(edges > 20, "{edges}");
}

#[test]
fn the_rule_refuses_what_points_up_or_across() {
    for (user, used) in [
        ("logic", "program"),
        ("lang/ada", "engines/smt"),
        ("engines/flow", "syntax/ada"),
        ("engines/flow", "engines/vcgen"),
        ("cli", "logic"),
        ("new", "base"),
    ] {
        assert!(!may_use(Path::new(user), Path::new(used)), "{user} {used}");
    }
}
