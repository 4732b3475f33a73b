//! The rules about dependencies that neither Cargo nor the release would enforce.
//!
//! Cargo refuses a cycle, so the model cannot know the other crates. The submission does not
//! compile if one of its crates uses anything from outside.

use anyhow::{Context, Result, ensure};
use cargo_metadata::{DependencyKind, Metadata, Package};

/// The first crate of each pair must not depend on the second, except in its tests.
const KEPT_APART: [(&str, &str); 3] = [
    // The judge treats every player alike.
    ("dungeon-judge", "dungeon-solver"),
    // Strategy and text know nothing of each other.
    ("dungeon-protocol", "dungeon-solver"),
    ("dungeon-solver", "dungeon-protocol"),
];

pub(crate) fn check(workspace: &Metadata) -> Result<()> {
    // A rule about a crate that has been renamed would hold whatever that crate did.
    let package = |name: &str| {
        let found = workspace.packages.iter().find(|package| package.name == name);
        found.with_context(|| format!("{} names {name}, which is no crate", file!()))
    };
    for (user, used) in KEPT_APART {
        ensure!(!depends_on(package(user)?, package(used)?), "{user} must not depend on {used}");
    }
    Ok(())
}

fn depends_on(package: &Package, used: &Package) -> bool {
    package.dependencies.iter().any(|dependency| {
        dependency.name == used.name && dependency.kind != DependencyKind::Development
    })
}

#[cfg(test)]
mod tests {
    use cargo_metadata::MetadataCommand;

    use super::*;

    /// Checks this workspace, with the solver as the judge's first dependency.
    fn check_with_solver_in_judge(kind: DependencyKind) -> Result<()> {
        let mut workspace = MetadataCommand::new().no_deps().exec()?;
        let judge = workspace.packages.iter_mut().find(|package| package.name == "dungeon-judge");
        let dependency = &mut judge.unwrap().dependencies[0];
        dependency.name = "dungeon-solver".into();
        dependency.kind = kind;
        check(&workspace)
    }

    #[test]
    fn only_the_judges_tests_may_use_the_solver() {
        check_with_solver_in_judge(DependencyKind::Development).unwrap();
        let error = check_with_solver_in_judge(DependencyKind::Normal).unwrap_err();
        assert_eq!(error.to_string(), "dungeon-judge must not depend on dungeon-solver");
    }

    #[test]
    fn a_rule_about_a_crate_that_is_gone_fails() {
        let mut workspace = MetadataCommand::new().no_deps().exec().unwrap();
        workspace.packages.retain(|package| package.name != "dungeon-judge");
        let error = check(&workspace).unwrap_err().to_string();
        assert!(error.ends_with("names dungeon-judge, which is no crate"), "{error}");
    }
}
