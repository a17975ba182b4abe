//! The intervals, against SciPy and against the truth.

use maltius_generator::{Family, Generator, Options, Random, Target};
use maltius_solver::Solver;
use maltius_stats::{Rate, Tally};

/// From `binomtest(hits, trials).proportion_ci(method="wilson")` in SciPy 1.17.1.
const SCIPY: [(u64, u64, f64, f64); 10] = [
    (0, 1, 0.0, 0.7934506856227626),
    (1, 1, 0.20654931437723745, 1.0),
    (0, 10, 0.0, 0.27753279986288926),
    (1, 10, 0.017876213095072896, 0.4041500267952385),
    (5, 10, 0.236593090512564, 0.7634069094874361),
    (10, 10, 0.7224672001371109, 1.0),
    (81, 263, 0.2552885198782742, 0.36620957698280004),
    (3, 10000, 0.00010203219941781012, 0.0008817357722363797),
    (7321, 10000, 0.7233320845205725, 0.7406896634357595),
    (123456789, 1000000000, 0.1234364016192789, 0.12347717927367159),
];

#[test]
fn wilson_matches_scipy() {
    for (hits, trials, low, high) in SCIPY {
        let rate = Rate::wilson(hits, trials).unwrap();
        assert!((rate.low - low).abs() < 1e-14 && (rate.high - high).abs() < 1e-14, "{rate:?}");
    }
    assert_eq!(Rate::wilson(0, 0), None);
}

/// Takes many layouts for the whole population, so that the true rates are known, and studies
/// samples of it. With `--nocapture` it prints the coverage that `docs/analysts.md` reports.
#[test]
fn intervals_over_layouts_cover_95_percent() {
    const STUDIES: usize = 2000;
    let mut rubble = Options::default();
    (rubble.family, rubble.size) = (Family::Rubble, "12".parse().unwrap());
    (rubble.walls, rubble.exits) = (Some("0.3".parse().unwrap()), Some(2));
    let mixed = Options { size: "10".parse().unwrap(), ..Options::default() };

    for options in [rubble, mixed] {
        let (generator, mut solver) = (Generator::new(&options).unwrap(), Solver::default());
        let tally = |index| {
            let mut tally = Tally::default();
            tally.add_pairs(
                solver.all_starts(generator.generate(index).unwrap().map.layout()).counts(),
            );
            tally
        };
        let population: Vec<Tally> = (0..20_000).map(tally).collect();
        let truth = sum(population.iter());
        let mut random = Random::new(1, 0);

        for layouts in [30, 100, 1000] {
            let mut study = || sum((0..layouts).map(|_| random.pick(&population)));
            let studies: Vec<Tally> = (0..STUDIES).map(|_| study()).collect();
            for &target in Target::ALL {
                let truth = truth.rate(target).unwrap().value;
                let coverage = |rate: &dyn Fn(&Tally) -> Option<Rate>| {
                    let covers = |rate: &Rate| (rate.low..=rate.high).contains(&truth);
                    studies.iter().filter_map(rate).filter(covers).count() as f64 / STUDIES as f64
                };
                let ours = coverage(&|study| study.rate(target));
                let naive = coverage(&|study| Rate::wilson(study.count(target), study.maps()));
                println!("{} {layouts} {target}: {ours:.3}, over pairs {naive:.3}", options.family);
                // The simulation's own standard error is 0.005.
                assert!(ours > 0.93, "{options:?}, {layouts} layouts, {target}: {ours}");
                assert!(layouts < 1000 || ours < 0.975, "needlessly wide: {target}: {ours}");
                assert!(naive < 0.6, "the pairs seem independent: {target}: {naive}");
            }
        }
    }
}

fn sum<'a>(tallies: impl Iterator<Item = &'a Tally>) -> Tally {
    let mut sum = Tally::default();
    tallies.for_each(|tally| sum.merge(tally));
    sum
}
