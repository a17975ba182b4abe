//! The seed, the tests and the solutions stay secret.

use super::{quick, resaved, snapshot};
use crate::support::{Folder, column};

const SEEDLESS: &str = "suite --tests 6";

fn seed(folder: &Folder, manifest: &str) -> String {
    column(&folder.read(manifest), "seed").remove(0)
}

#[test]
fn a_seed_is_drawn_for_each_new_place_and_then_kept() {
    let (folder, mut seeds) = (Folder::new(), std::collections::BTreeSet::new());
    for (out, manifest) in [
        ("a", "a/about/manifest.csv"),
        ("b.zip --format luogu", "b.manifest.csv"),
        ("c.xml --format fps", "c.xml.manifest.csv"),
    ] {
        let run = folder.run(&format!("{SEEDLESS} --out {out}"));
        let (drawn, first) = (seed(&folder, manifest), snapshot(&folder));
        assert!(drawn.len() == 15 && !run.err.contains(&drawn), "{drawn} {run:?}");
        assert!(seeds.insert(drawn));
        folder.run(&format!("{SEEDLESS} --out {out}")).ok();
        assert!(snapshot(&folder) == first, "{out}");
    }
    // The seed also survives a change of format, which moves the manifest into the archive and out.
    let drawn = seed(&folder, "b.manifest.csv");
    folder.run(&format!("{SEEDLESS} --out b.zip --format kattis")).ok();
    assert!(!folder.path("b.manifest.csv").exists());
    folder.run(&format!("{SEEDLESS} --out b.zip --format hydro")).ok();
    assert_eq!(seed(&folder, "b.manifest.csv"), drawn);

    folder
        .run(&format!("{SEEDLESS} --out - --format fps"))
        .fails(0, "no manifest records the seed");
}

#[test]
fn the_seed_0_is_used_only_when_it_is_given() {
    let folder = Folder::new();
    folder.run(&format!("{SEEDLESS} --seed 0 --out q")).ok();
    assert_eq!(seed(&folder, "q/about/manifest.csv"), "0");
    folder.run(&format!("{SEEDLESS} --out q")).fails(0, "the earlier suite had the seed 0");
    assert_eq!(seed(&folder, "q/about/manifest.csv").len(), 15);
}

#[test]
fn a_rounded_seed_is_never_taken_for_the_original() {
    let (folder, path, long) = (Folder::new(), "q/about/manifest.csv", "1234567890123456789");
    folder.run(&format!("{SEEDLESS} --seed {long} --out q")).ok();
    let manifest = resaved(&folder.read(path), b';');
    for rounded in ["1,23457E+18", "1234567890123450000", ""] {
        folder.write(path, manifest.replace(long, rounded));
        let before = snapshot(&folder);
        let run = folder.run(&format!("{SEEDLESS} --out q"));
        run.fails(2, &format!("the seed in {path} reads {rounded:?}"));
        assert!(snapshot(&folder) == before);
        quick(&folder, "--out q").ok();
    }
    for (cell, value) in [(long, long), ("481.516.234,00", "481516234"), ("40000.0", "40000")] {
        folder.write(path, manifest.replace(long, cell));
        folder.run(&format!("{SEEDLESS} --out q")).ok();
        assert_eq!(seed(&folder, path), value);
    }
}

#[test]
fn only_the_manifest_depends_on_the_seed_if_the_tests_do_not() {
    for format in maltius_package::Format::ALL {
        let [first, second] = [40917, 52816].map(|seed| {
            let folder = Folder::new();
            folder.run(&format!("{SEEDLESS} --seed {seed} --format {format} --out q")).ok();
            let mut files = snapshot(&folder);
            files.retain(|(name, _)| !name.ends_with("manifest.csv"));
            files
        });
        assert!(first == second, "{format}");
    }
}

#[test]
fn an_fps_file_has_no_solution() {
    let folder = Folder::new();
    quick(&folder, "--format fps --out q.xml").ok();
    let xml = folder.read("q.xml");
    assert!(xml.contains("<test_input") && !xml.contains("<solution"));
}

#[cfg(unix)]
#[test]
fn what_was_private_stays_private() {
    use std::os::unix::fs::PermissionsExt;

    let folder = Folder::new();
    let mode = |path: &str| folder.path(path).metadata().unwrap().permissions().mode() & 0o777;
    let restrict = |path: &str| {
        let private = PermissionsExt::from_mode(mode(path) & 0o700);
        std::fs::set_permissions(folder.path(path), private).unwrap();
    };
    let assert_private = |paths: &[&str]| {
        paths.iter().for_each(|path| assert_eq!(mode(path) & 0o077, 0, "{path}"));
    };
    let write = || {
        quick(&folder, "--format kattis --out q").ok();
        quick(&folder, "--format luogu --out r.zip").ok();
    };
    write();
    let usual = mode("q/problem.yaml");
    let secrets = ["q/data", "q/data/sample/01.in", "q/manifest.csv", "r.zip", "r.manifest.csv"];
    secrets.into_iter().for_each(restrict);
    folder.write("q/data/sample/02.in", "mine");
    write();
    assert_private(&secrets);
    assert_private(&["q.kept"]);
    assert_eq!([mode("q/problem.yaml"), mode("q/data/sample/03.in")], [usual; 2]);

    // In another format, the tests and the manifest have new names outside the private folder.
    quick(&folder, "--out q").ok();
    assert_private(&["q/01.in", "q/06.out", "q/about/manifest.csv"]);

    let format = "plain".parse().unwrap();
    let drafts = maltius_package::Destination::open(folder.path("s"), format).unwrap();
    assert_private(&[drafts.scratch().to_str().unwrap()]);
}
