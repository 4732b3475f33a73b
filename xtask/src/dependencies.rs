//! Which crate may know which.

use anyhow::{Result, ensure};

use crate::workspace::{Package, Workspace};

const MODEL: &str = "dungeon-model";
const SOLVER: &str = "dungeon-solver";
const PROTOCOL: &str = "dungeon-protocol";
const JUDGE: &str = "dungeon-judge";

/// The binary of the submission.
pub(crate) const CONTEST: &str = "dungeon-contest";

/// The libraries of the submission, in the order in which they give up comments to fit.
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
    ("xtask", &[MODEL, PROTOCOL, JUDGE]),
];

/// Fails with every breach of the table, and of the submission's need to be plain std.
pub(crate) fn check(workspace: &Workspace) -> Result<()> {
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
            dependency.kind.as_deref() == Some("dev") || row(other).is_none() && !is_submitted;
        if !is_free && !allowed.contains(&other) {
            breaches.push(format!("{name} must not depend on {other}"));
        }
    }
    if is_submitted && !package.features.is_empty() {
        breaches.push(format!("{name} must not have features"));
    }
    if is_submitted && package.targets("custom-build").next().is_some() {
        breaches.push(format!("{name} must not have a build script"));
    }
    breaches
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::workspace::{Dependency, Target};

    fn depending(name: &str, other: &str, kind: Option<&str>) -> Package {
        let dependency = Dependency { name: other.into(), kind: kind.map(String::from) };
        Package { name: name.into(), dependencies: vec![dependency], ..Package::default() }
    }

    #[test]
    fn this_workspace_keeps_the_rules() {
        check(&Workspace::at(".".as_ref()).unwrap()).unwrap();
    }

    #[test]
    fn forbidden_dependencies_are_named() {
        for (name, other, kind) in [
            (JUDGE, SOLVER, None),
            (PROTOCOL, SOLVER, Some("build")),
            (SOLVER, "rand", None),
            ("dungeon-cli", "dungeon-testkit", None),
        ] {
            let breaches = breaches(&depending(name, other, kind));
            assert_eq!(breaches, [format!("{name} must not depend on {other}")]);
        }
    }

    #[test]
    fn tests_and_tools_may_use_outside_crates() {
        assert!(breaches(&depending(SOLVER, "proptest", Some("dev"))).is_empty());
        assert!(breaches(&depending(JUDGE, "serde", None)).is_empty());
    }

    #[test]
    fn a_new_crate_needs_a_row() {
        assert_eq!(breaches(&depending("extra", MODEL, None)), ["extra has no row in the table"]);
    }

    #[test]
    fn a_submitted_crate_has_no_features_and_no_build_script() {
        let mut package = depending(SOLVER, MODEL, None);
        package.features.insert("simd".into(), Vec::new());
        package.targets.push(Target { kind: vec!["custom-build".into()], ..Target::default() });
        assert_eq!(
            breaches(&package),
            [
                "dungeon-solver must not have features",
                "dungeon-solver must not have a build script"
            ]
        );
    }
}
