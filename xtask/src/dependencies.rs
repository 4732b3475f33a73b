//! Which crate may know which.

use anyhow::{Result, ensure};
use cargo_metadata::{DependencyKind, Metadata, Package, Target};

const MODEL: &str = "dungeon-model";
const SOLVER: &str = "dungeon-solver";
const PROTOCOL: &str = "dungeon-protocol";
const JUDGE: &str = "dungeon-judge";

/// The binary of the submission.
pub(crate) const CONTEST: &str = "dungeon-contest";

/// The libraries of the submission.
pub(crate) const CONTEST_LIBRARIES: [&str; 3] = [PROTOCOL, MODEL, SOLVER];

/// Each crate, and the workspace's crates that it may depend on. Tests may use any.
const MAY_KNOW: [(&str, &[&str]); 8] = [
    (MODEL, &[]),
    (SOLVER, &[MODEL]),
    (PROTOCOL, &[MODEL]),
    (CONTEST, &CONTEST_LIBRARIES),
    (JUDGE, &[MODEL, PROTOCOL]),
    ("dungeon-cli", &[MODEL, SOLVER, PROTOCOL, JUDGE]),
    ("dungeon-testkit", &[MODEL, SOLVER, PROTOCOL, JUDGE]),
    ("xtask", &[MODEL, SOLVER, PROTOCOL, JUDGE]),
];

/// Fails with every breach of the table, and of the submission's need to be plain std.
pub(crate) fn check(workspace: &Metadata) -> Result<()> {
    let breaches: Vec<String> = workspace.packages.iter().flat_map(breaches).collect();
    ensure!(breaches.is_empty(), "the rules in {} are broken:\n{}", file!(), breaches.join("\n"));
    Ok(())
}

fn breaches(package: &Package) -> Vec<String> {
    let row = |name: &str| MAY_KNOW.iter().find(|(owner, _)| *owner == name);
    let name = package.name.as_str();
    let Some((_, allowed)) = row(name) else {
        return vec![format!("{name} has no row in the table")];
    };
    let is_submitted = name == CONTEST || CONTEST_LIBRARIES.contains(&name);

    let mut breaches = Vec::new();
    for dependency in &package.dependencies {
        let other = dependency.name.as_str();
        let is_free =
            dependency.kind == DependencyKind::Development || row(other).is_none() && !is_submitted;
        if !is_free && !allowed.contains(&other) {
            breaches.push(format!("{name} must not depend on {other}"));
        }
    }
    if is_submitted && !package.features.is_empty() {
        breaches.push(format!("{name} must not have features"));
    }
    if is_submitted && package.targets.iter().any(Target::is_custom_build) {
        breaches.push(format!("{name} must not have a build script"));
    }
    breaches
}

#[cfg(test)]
mod tests {
    use cargo_metadata::DependencyKind::{Build, Development, Normal};
    use cargo_metadata::{MetadataCommand, TargetKind};

    use super::*;

    fn workspace() -> Metadata {
        MetadataCommand::new().no_deps().exec().unwrap()
    }

    /// One of our packages, changed to have this name and only this dependency.
    fn depending(name: &str, other: &str, kind: DependencyKind) -> Package {
        let mut package = workspace().packages.into_iter().find(|it| it.name == SOLVER).unwrap();
        package.name = name.into();
        package.dependencies.truncate(1);
        (package.dependencies[0].name, package.dependencies[0].kind) = (other.into(), kind);
        package
    }

    #[test]
    fn this_workspace_keeps_the_rules() {
        check(&workspace()).unwrap();
    }

    #[test]
    fn forbidden_dependencies_are_named() {
        for (name, other, kind) in [
            (JUDGE, SOLVER, Normal),
            (PROTOCOL, SOLVER, Build),
            (SOLVER, "rand", Normal),
            ("dungeon-cli", "dungeon-testkit", Normal),
        ] {
            let breaches = breaches(&depending(name, other, kind));
            assert_eq!(breaches, [format!("{name} must not depend on {other}")]);
        }
    }

    #[test]
    fn tests_and_tools_may_use_outside_crates() {
        assert!(breaches(&depending(SOLVER, "proptest", Development)).is_empty());
        assert!(breaches(&depending(JUDGE, "serde", Normal)).is_empty());
    }

    #[test]
    fn a_new_crate_needs_a_row() {
        assert_eq!(breaches(&depending("extra", MODEL, Normal)), ["extra has no row in the table"]);
    }

    #[test]
    fn a_submitted_crate_has_no_features_and_no_build_script() {
        let mut package = depending(SOLVER, MODEL, Normal);
        package.features.insert("simd".into(), Vec::new());
        package.targets[0].kind = vec![TargetKind::CustomBuild];
        assert_eq!(
            breaches(&package),
            [
                "dungeon-solver must not have features",
                "dungeon-solver must not have a build script"
            ]
        );
    }
}
