//! The traps of bundling, each on a small fixture whose bundle is compiled and run.

use std::fs;

use anyhow::Result;
use tempfile::TempDir;
use xshell::{Shell, cmd};

use super::{Bundle, Crate, bundle};

/// Bundles the program `main.rs` with the libraries `one/` and `two/`, which may be left empty.
fn bundle_files(files: &[(&str, &str)], max_bytes: usize) -> Result<Bundle> {
    let directory = TempDir::new()?;
    let defaults = [("main.rs", "fn main() {}"), ("one/lib.rs", ""), ("two/lib.rs", "")];
    for (name, text) in defaults.iter().chain(files) {
        let path = directory.path().join(name);
        fs::create_dir_all(path.with_file_name(""))?;
        fs::write(path, text)?;
    }
    let krate = |name: &str, root| Crate { name: name.into(), root: directory.path().join(root) };
    let libraries = [krate("one", "one/lib.rs"), krate("two", "two/lib.rs")];
    bundle(&krate("main", "main.rs"), &libraries, max_bytes)
}

fn text_of(files: &[(&str, &str)]) -> String {
    bundle_files(files, usize::MAX).unwrap().text
}

/// What the bundle prints.
fn output_of(text: &str) -> String {
    let sh = Shell::new().unwrap();
    let directory = sh.create_temp_dir().unwrap();
    sh.change_dir(directory.path());
    cmd!(sh, "rustc --edition 2024 -D warnings -o bundle -").stdin(text).run().expect(text);
    String::from_utf8(sh.cmd(directory.path().join("bundle")).output().unwrap().stdout).unwrap()
}

#[test]
fn modules_are_found_where_the_compiler_looks() {
    let text = text_of(&[
        ("main.rs", r#"mod own; fn main() { print!("{:?}", (own::N, one::all())); }"#),
        ("own.rs", "pub const N: u8 = 0;"),
        (
            "one/lib.rs",
            "mod a; mod c; mod inline { pub mod r#type; }
             pub fn all() -> [u8; 3] { [a::b::N, c::d::N, inline::r#type::N] }",
        ),
        ("one/a.rs", "//! Inner docs.\n#![allow(unused)]\npub mod b; // a last comment"),
        ("one/a/b.rs", "pub const N: u8 = 1;"),
        ("one/b.rs", "compile_error!(\"a.rs means a/b.rs\");"),
        ("one/c/mod.rs", "pub mod d;"),
        ("one/c/d.rs", "pub const N: u8 = 2;"),
        ("one/inline/type.rs", "pub const N: u8 = 3;"),
    ]);
    assert_eq!(output_of(&text), "(0, [1, 2, 3])");
}

#[test]
fn paths_are_mended_in_imports_and_macros_but_not_in_strings() {
    let two = r#"
        use {crate::inner::A, one::B};
        use one as first;
        use crate as here;
        macro_rules! own { () => { $crate::inner::A } }
        pub(crate) mod inner {
            pub(in crate::inner) fn hidden() {}
            pub const A: u8 = 1;
            pub mod one { pub const B: u8 = 7; }
        }
        pub fn line() -> String {
            let one: u8 = ::one::B;
            let values = vec![A, B, crate::inner::A, one::B, first::B, here::inner::A, own!()];
            format!("crate::A one::B {values:?} {one} {}", inner::one::B)
        }"#;
    let text = text_of(&[
        ("main.rs", r#"use two::line; fn main() { print!("{}", crate::line()); }"#),
        ("one/lib.rs", "pub const B: u8 = 2;"),
        ("two/lib.rs", two),
    ]);
    assert_eq!(output_of(&text), "crate::A one::B [1, 2, 1, 2, 2, 1, 1] 2 7");
}

#[test]
fn test_code_goes_and_its_negation_stays() {
    let one = r#"
        // About the GONE tests.
        #[cfg(test)]
        mod has_no_file;
        /// GONE docs.
        #[doc(hidden)] pub mod probe { pub const FOR_TESTS: &str = "GONE"; }
        #[cfg(all(unix, test))]
        fn gone() { crate::x(include_str!("GONE")); }
        #[test] fn also() { "GONE"; }
        pub struct S;
        impl S {
            #[cfg(test)] pub fn name() -> &'static str { "GONE" }
            #[cfg(not(test))] pub fn name() -> &'static str {
                #[cfg(test)] println!("GONE");
                EITHER
            }
        }
        #[cfg(any(test, unix, not(unix)))] const EITHER: &str = "kept";
        #[cfg(target_arch = "avr")] mod other;"#;
    let text = text_of(&[
        ("main.rs", r#"fn main() { print!("{}", one::S::name()); }"#),
        ("one/lib.rs", one),
        ("one/other.rs", "compile_error!(\"for another processor\");"),
    ]);
    assert!(!text.contains("GONE") && text.contains("for another processor"), "{text}");
    assert_eq!(output_of(&text), "kept");
}

#[test]
fn tokens_and_strings_survive_the_tightest_layout() {
    let one = "
/// Docs with é, which is two bytes.
pub fn line() -> String {
    let (a, b) = (6, &3);
    /* A block
    // that ends here. */
    let text = \"x
    // not a comment


    /// ```
\";
    // A comment.
    format!(\"{} {} {:?} {text}\", a / *b, a & &3, (a,))
}";
    let files = [("main.rs", r#"fn main() { print!("{}", one::line()); }"#), ("one/lib.rs", one)];
    let mut text = text_of(&files);
    assert!(text.contains("\n\t// A comment.\n\tformat!"), "{text}");
    while let Ok(tighter) = bundle_files(&files, text.len() - 1) {
        text = tighter.text;
    }
    assert!(text.contains("\n\";\nformat!"), "{text}");
    assert_eq!(output_of(&text), "2 2 (6,) x\n    // not a comment\n\n\n    /// ```\n");
}

#[test]
fn examples_go_and_diagrams_stay() {
    let one = "/// Adds.\n///\n/// # Examples\n/// ```\n/// one::add();\n/// ```\n///\n\
               /// ```text\n/// a + b\n/// ```\npub fn add() {}";
    let text = text_of(&[("one/lib.rs", one)]);
    assert!(text.contains("/// Adds.\n///\n/// ```text\n/// a + b\n/// ```\npub fn"), "{text}");
}

#[test]
fn cuts_go_only_as_far_as_the_limit_demands() {
    let library =
        "//! X-summary\n//!\n//! X-details\n\n/// X-item\npub fn f() {\n    // X-why\n    X();\n}";
    let [one, two] = ["a", "b"].map(|name| library.replace('X', name));
    let files = [("one/lib.rs", one.as_str()), ("two/lib.rs", two.as_str())];
    let mut bundle = bundle_files(&files, text_of(&files).len()).unwrap();
    assert!(bundle.omissions.is_empty());

    let order = ["X-item", "X-details", "X-summary", "X-why", "\tX("]
        .map(|text| ["a", "b"].map(|name| text.replace('X', name)))
        .concat();
    for (step, leaving) in order.iter().enumerate() {
        assert!(order[step..].iter().all(|staying| bundle.text.contains(staying)));
        bundle = bundle_files(&files, bundle.text.len() - 1).unwrap();
        assert!(!bundle.text.contains(leaving));
    }
    assert_eq!(bundle.omissions[1], "all comments and indentation of two");
    let error = bundle_files(&files, bundle.text.len() - 1).unwrap_err().to_string();
    assert!(error.starts_with("the bare code takes"), "{error}");
}

#[test]
fn restricted_visibility_becomes_plain_pub() {
    let one = "struct Own;
        mod a { pub(super) use super::Own as Alias; impl super::S { pub(super) fn f(_: Alias) {} } }
        pub(crate) struct S(pub(crate)u8);
        pub fn run() { S::f(a::Alias) }";
    let text = text_of(&[("main.rs", "fn main() { one::run(); }"), ("one/lib.rs", one)]);
    assert!(text.contains("pub fn f") && text.contains("pub struct S(pub u8)"), "{text}");
    assert_eq!(output_of(&text), "");
}

#[test]
fn a_checkout_with_crlf_gives_the_same_bundle() {
    let one = "/// Docs.\npub fn f() {\n    crate::f();\n}\n";
    let windows = format!("\u{feff}{}", one.replace('\n', "\r\n"));
    assert_eq!(text_of(&[("one/lib.rs", &windows)]), text_of(&[("one/lib.rs", one)]));
}

#[test]
fn what_cannot_be_bundled_is_refused_with_its_place() {
    for (text, message) in [
        ("\nmod missing;", "lib.rs:2: neither "),
        ("\n#[path = \"x.rs\"] mod m;", "lib.rs:2: `#[path]` cannot be bundled"),
        ("#[macro_export] macro_rules! m { () => {} }", "lib.rs:1: `#[macro_export]` cannot"),
        ("include!(\"x.rs\");", "lib.rs:1: `include!` cannot be bundled"),
        ("fn f() { print!(\"{}\", env!(\"HOME\")); }", "lib.rs:1: `env!` cannot be bundled"),
        ("\n\nfn 1() {}", "lib.rs:3: expected identifier"),
        ("\nfn f() { \"", "lib.rs: line 2: "),
    ] {
        let error = format!("{:#}", bundle_files(&[("one/lib.rs", text)], usize::MAX).unwrap_err());
        assert!(error.contains(message), "{error:?} should contain {message:?}");
    }
}
