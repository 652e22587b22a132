//! Hidden models: the algorithms against sums over every path, and the commands.

use proptest::prelude::*;
use walklab::chain::State;
use walklab::models::hidden::{Impossible, Learner, Parameters, Symbol};
use walklab::scenario::Scenario;

use crate::fixtures::*;

/// The rolls in figure 3.5 of Durbin, Eddy, Krogh and Mitchison (1998).
const ROLLS: &str = "\
    3151162464466442453113216311641521336251445436316566265666666511664531326512456366646316366631623264\
    5523626666662515163122255544166656656356432436413151346514635341112641462625335636616366646623253441\
    3661661163252562462255265252266435353336233121625364414432335163243633665562466662632666612355245242";

fn source(transitions: &[Vec<f64>], emissions: &[Vec<f64>], initial: &[f64]) -> String {
    let symbols = &["a", "b", "c"][..emissions[0].len()];
    format!(
        "[chain]\nmatrix = {transitions:?}\n[hidden]\nsymbols = {symbols:?}\nemissions = {emissions:?}\ninitial = {initial:?}\n"
    )
}

fn parameters(text: &str) -> Parameters {
    let scenario: Scenario = scenario("model.toml", text);
    Parameters::of(&scenario.finite().unwrap().chain, scenario.finite().unwrap().hidden.as_ref().unwrap())
        .unwrap()
}

/// A model of three symbols, in which about a quarter of the entries are zero.
fn sparse_model(states: usize, seed: u64) -> Parameters {
    let mut stream = stream(seed);
    let mut row = |length: usize| -> Vec<f64> {
        let mut weights: Vec<f64> = (0..length).map(|_| stream.draw().index(4) as f64).collect();
        weights[stream.draw().index(length)] += 1.0;
        weights.iter().map(|weight| weight / weights.iter().sum::<f64>()).collect()
    };
    let [transitions, emissions] =
        [states, 3].map(|length| (0..states).map(|_| row(length)).collect::<Vec<_>>());
    parameters(&source(&transitions, &emissions, &row(states)))
}

/// Two states that are never left, each of which prefers its own symbol.
fn islands() -> String {
    source(&[vec![1.0, 0.0], vec![0.0, 1.0]], &[vec![0.9, 0.1], vec![0.1, 0.9]], &[0.5, 0.5])
}

fn random_symbols(length: usize, seed: u64) -> Vec<Symbol> {
    let mut stream = stream(seed + 1_000);
    (0..length).map(|_| Symbol::new(stream.draw().index(3))).collect()
}

fn runs(lengths: [usize; 2]) -> Vec<Symbol> {
    Symbol::all(2).flat_map(|symbol| vec![symbol; lengths[symbol.index()]]).collect()
}

fn log_joint(model: &Parameters, path: &[State], symbols: &[Symbol]) -> f64 {
    let moves = path.windows(2).map(|pair| model.transition(pair[0], pair[1]));
    let emitted = path.iter().zip(symbols).map(|(&state, &symbol)| model.emission(state, symbol));
    moves.chain(emitted).chain([model.initial(path[0])]).map(f64::ln).sum()
}

/// Every path, with the probability of it and the symbols together.
fn every_path(model: &Parameters, symbols: &[Symbol]) -> Vec<(Vec<State>, f64)> {
    let (states, length) = (model.states(), symbols.len() as u32);
    let digits = |code: usize| {
        (0..length).map(|place| State::new(code / states.pow(place) % states)).collect::<Vec<_>>()
    };
    (0..states.pow(length))
        .map(digits)
        .map(|path| {
            let chance = log_joint(model, &path, symbols).exp();
            (path, chance)
        })
        .collect()
}

fn total(paths: &[(Vec<State>, f64)]) -> f64 {
    paths.iter().map(|(_, chance)| chance).sum()
}

/// Checks a row of an update against its expected counts.
#[track_caller]
fn assert_row(length: usize, counts: &[f64], before: impl Fn(State) -> f64, after: impl Fn(State) -> f64) {
    let sum: f64 = counts.iter().sum();
    let expected = |entry: State| if sum > 0.0 { counts[entry.index()] / sum } else { before(entry) };
    let [actual, expected] = [&after as &dyn Fn(State) -> f64, &expected]
        .map(|row| State::all(length).map(row).collect::<Vec<_>>());
    assert_all_near(&actual, &expected, 1e-10);
}

/// Expected counts, gathered by a method other than the product's.
struct Counts {
    initial: Vec<f64>,
    moves: Vec<Vec<f64>>,
    emitted: Vec<Vec<f64>>,
}

impl Counts {
    fn new(states: usize) -> Self {
        Self {
            initial: vec![0.0; states],
            moves: vec![vec![0.0; states]; states],
            emitted: vec![vec![0.0; 3]; states],
        }
    }

    #[track_caller]
    fn assert_update(&self, model: &Parameters, next: &Parameters) {
        let states = model.states();
        assert_row(states, &self.initial, |state| model.initial(state), |state| next.initial(state));
        for from in State::all(states) {
            assert_row(
                states,
                &self.moves[from.index()],
                |to| model.transition(from, to),
                |to| next.transition(from, to),
            );
            assert_row(
                3,
                &self.emitted[from.index()],
                |entry| model.emission(from, Symbol::from_entry(entry)),
                |entry| next.emission(from, Symbol::from_entry(entry)),
            );
        }
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn short_sequences_agree_with_every_path(states in 1..6usize, length in 1..6usize, seed in 0..1_000u64) {
        let (model, symbols) = (sparse_model(states, seed), random_symbols(length, seed));
        if let Some(position) = (1..=length).find(|&end| total(&every_path(&model, &symbols[..end])) == 0.0) {
            let place = Impossible { sequence: 1, position };
            prop_assert_eq!(model.viterbi(&symbols), Err(place));
            prop_assert_eq!(model.posterior(&symbols), Err(place));
            prop_assert_eq!(model.improved(&[&[], &symbols]), Err(Impossible { sequence: 2, position }));
            return Ok(());
        }
        let paths = every_path(&model, &symbols);
        let (sum, most) = (total(&paths), paths.iter().map(|path| path.1).fold(0.0, f64::max));
        assert_close(model.log_likelihood(&[&symbols]).unwrap().exp(), sum, 1e-12);
        let (best, log_probability) = model.viterbi(&symbols).unwrap();
        assert_close(log_probability.exp(), most, 1e-12);
        assert_close(log_joint(&model, &best, &symbols).exp(), most, 1e-12);

        let (mut posterior, mut counts) = (vec![0.0; length * states], Counts::new(states));
        for (path, chance) in &paths {
            counts.initial[path[0].index()] += chance;
            path.windows(2).for_each(|pair| counts.moves[pair[0].index()][pair[1].index()] += chance);
            for (step, state) in path.iter().enumerate() {
                posterior[step * states + state.index()] += chance / sum;
                counts.emitted[state.index()][symbols[step].index()] += chance;
            }
        }
        assert_all_near(&model.posterior(&symbols).unwrap(), &posterior, 1e-12);
        counts.assert_update(&model, &model.improved(&[&symbols]).unwrap().0);
    }
}

/// The textbook recursions, which keep every row and scale at every step. Adds to `counts`, and gives
/// the log likelihood and the best path's log probability.
fn textbook(model: &Parameters, symbols: &[Symbol], counts: &mut Counts) -> (f64, f64) {
    let all = || State::all(model.states());
    let (mut forward, mut scales, mut best) = (Vec::<Vec<f64>>::new(), Vec::new(), Vec::<f64>::new());
    for &symbol in symbols {
        let reach = |to| match forward.last() {
            None => model.initial(to),
            Some(row) => all().map(|from| row[from.index()] * model.transition(from, to)).sum(),
        };
        let row: Vec<f64> = all().map(|to| reach(to) * model.emission(to, symbol)).collect();
        let scale: f64 = row.iter().sum();
        let routes = |to| {
            best.iter()
                .zip(all())
                .map(|(score, from)| score + model.transition(from, to).ln())
                .reduce(f64::max)
        };
        best = all()
            .map(|to| routes(to).unwrap_or(model.initial(to).ln()) + model.emission(to, symbol).ln())
            .collect();
        forward.push(row.iter().map(|value| value / scale).collect());
        scales.push(scale);
    }
    let mut backward = vec![1.0; model.states()];
    for (step, &symbol) in symbols.iter().enumerate().rev() {
        let mut earlier = vec![0.0; model.states()];
        for to in all() {
            let share = forward[step][to.index()] * backward[to.index()];
            counts.emitted[to.index()][symbol.index()] += share;
            counts.initial[to.index()] += if step == 0 { share } else { 0.0 };
            for from in all().filter(|_| step > 0) {
                let onward = model.transition(from, to) * model.emission(to, symbol) * backward[to.index()]
                    / scales[step];
                earlier[from.index()] += onward;
                counts.moves[from.index()][to.index()] += forward[step - 1][from.index()] * onward;
            }
        }
        backward = earlier;
    }
    (scales.into_iter().map(f64::ln).sum(), best.into_iter().fold(f64::NEG_INFINITY, f64::max))
}

#[test]
fn long_sequences_of_any_width_agree_with_the_textbook() {
    for (states, lengths) in [
        (2, [140_000, 2_048, 1_025]),
        (3, [1_500, 512, 1]),
        (7, [600, 257, 2]),
        (16, [300, 128, 1]),
        (35, [200, 64, 65]),
    ] {
        let model =
            if states < 16 { Parameters::random(states, 3, &mut stream(1)) } else { sparse_model(states, 1) };
        let sequences = lengths.map(|length| random_symbols(length, length as u64));
        let (sequences, mut counts, mut sum) =
            (sequences.each_ref().map(Vec::as_slice), Counts::new(states), 0.0);
        for (symbols, (path, log_probability)) in sequences.iter().zip(model.best_paths(&sequences).unwrap())
        {
            let (log_likelihood, best) = textbook(&model, symbols, &mut counts);
            assert_close(log_probability, best, 1e-11);
            assert_close(log_joint(&model, &path, symbols), best, 1e-11);
            sum += log_likelihood;
        }
        let (next, log_likelihood) = model.improved(&sequences).unwrap();
        assert_close(log_likelihood, sum, 1e-12);
        counts.assert_update(&model, &next);
    }
}

#[test]
fn a_share_that_underflows_matters_again() {
    let (model, symbols) = (parameters(&islands()), runs([3_000, 3_001]));
    // The two paths differ by one factor: 0.1 against 0.9.
    let expected = 0.5f64.ln() + 3_000.0 * 0.09f64.ln();
    assert_close(model.log_likelihood(&[&symbols]).unwrap(), expected, 1e-12);
    assert_all_near(&model.posterior(&symbols).unwrap(), &[0.1, 0.9].repeat(6_001), 1e-5);
    assert_eq!(model.viterbi(&symbols).unwrap().0, vec![State::new(1); 6_001]);
    let (next, first) = (model.improved(&[&symbols]).unwrap().0, State::new(0));
    assert_close(next.initial(first), 0.1, 1e-8);
    assert_close(next.emission(first, Symbol::new(0)), 3_000.0 / 6_001.0, 1e-8);
    assert_eq!(next.transition(first, first), 1.0);
}

#[test]
fn a_faint_state_can_be_the_only_way_on() {
    let model = parameters(&source(
        &[vec![1.0, 0.0], vec![0.0, 1.0]],
        &[vec![1.0, 0.0], vec![1e-250, 1.0]],
        &[1.0, 1e-250],
    ));
    assert_close(model.log_likelihood(&[&runs([2, 1])]).unwrap(), 3.0 * 1e-250f64.ln(), 1e-14);
}

#[test]
fn a_state_that_is_never_reached_makes_no_nan() {
    let model = parameters(&islands().replace("[0.5, 0.5]", "[0, 1]"));
    assert_eq!(model.posterior(&runs([2_000, 0])).unwrap(), [0.0, 1.0].repeat(2_000));
}

#[test]
fn the_likelihood_rises_until_the_gain_is_small() {
    let (symbols, progress) = (random_symbols(60, 1), unwatched());
    let learner = Learner { sequences: &[&symbols[..40], &symbols[40..]], updates: None };
    let first = Parameters::random(3, 3, &mut stream(2));
    let learned = learner.climb(first.clone(), &progress).unwrap();
    assert_eq!(learned.model.log_likelihood(learner.sequences), Ok(learned.log_likelihood));
    assert_close(progress.log_likelihood().unwrap(), learned.log_likelihood, 1e-12);
    let models =
        std::iter::successors(Some(first), |model| Some(model.improved(learner.sequences).unwrap().0));
    let levels = models.map(|model| model.log_likelihood(learner.sequences).unwrap());
    let levels: Vec<f64> = levels.take(learned.updates as usize + 1).collect();
    let mut gains: Vec<f64> = levels.windows(2).map(|pair| pair[1] - pair[0]).collect();
    assert!(gains.pop().is_some_and(|last| (-1e-12..1e-6).contains(&last)));
    assert!(gains.len() > 5 && gains.iter().all(|&gain| gain >= 1e-6));
}

/// The likelihoods are hmmlearn's, and the path is the book's.
#[test]
fn the_casino_gives_the_published_figures() {
    let folder = Folder::with(&[("rolls.txt", ROLLS)]);
    let decoded = folder.json("decode casino rolls.txt --posterior");
    let sequence = &decoded["sequences"][0];
    let loaded: Vec<usize> = (0..300).filter(|&step| sequence["path"][step] == "Loaded").collect();
    assert_eq!(loaded, [48..66, 78..112, 179..192, 270..289].into_iter().flatten().collect::<Vec<_>>());
    let learned = folder.json("learn rolls.txt --from casino --iterations 5");
    for (actual, expected) in [
        (&decoded["log_likelihood"], -516.927_712_279),
        (&sequence["path_log_probability"], -539.494_002_646),
        (&sequence["posterior"][100]["Loaded"], 0.306_438_473_830),
        (&learned["log_likelihood"], -514.294_525_980),
        (&learned["emissions"]["Loaded"]["6"], 0.573_326_428_795),
    ] {
        assert_close(actual.as_f64().unwrap(), expected, 1e-9);
    }
}

#[test]
fn a_learned_model_is_a_scenario() {
    let folder = Folder::with(&[("rolls.txt", ROLLS)]);
    let command = "learn rolls.txt --states 3 --seed 1 --iterations 60 -o model.toml";
    let learned = folder.json(command);
    assert_eq!(learned["emissions"]["1"].as_object().unwrap().len(), 6);
    let again = folder.json("decode model.toml rolls.txt")["log_likelihood"].as_f64().unwrap();
    assert_close(again, learned["log_likelihood"].as_f64().unwrap(), 1e-12);
    assert!(folder.error("learn absent.txt --states 2 -o model.toml").contains("--force"));
    assert!(folder.error("learn absent.txt --states 2 -o no/model.toml").contains("folder does not exist"));
    let one_thread = folder
        .command(&format!("{command} --force --format json"))
        .env("RAYON_NUM_THREADS", "1")
        .output()
        .unwrap();
    assert_eq!(serde_json::from_slice::<serde_json::Value>(&one_thread.stdout).unwrap(), learned);
}

#[test]
fn new_symbols_are_names_unless_the_lines_are_unseparated() {
    for (text, expected) in [
        ("sun\nrain\nsun\n", &["rain", "sun"][..]),
        ("10 11 12\n", &["10", "11", "12"]),
        ("ACCA\nGA\n", &["A", "C", "G"]),
    ] {
        let learned = Folder::with(&[("seen.txt", text)]).json("learn seen.txt --states 1");
        let mut symbols: Vec<_> = learned["emissions"]["1"].as_object().unwrap().keys().collect();
        symbols.sort();
        assert_eq!(symbols, expected);
    }
}

#[test]
fn a_walk_is_read_back_by_decode_and_fit() {
    let (folder, walk) = (Folder::with(&[]), "walk casino --steps 200 --seed 3");
    let seen = folder.json(walk)["observations"]
        .as_array()
        .unwrap()
        .iter()
        .map(|symbol| symbol.as_str().unwrap())
        .collect::<String>();
    let folder =
        Folder::with(&[("walk.csv", &folder.text(&format!("{walk} --format csv"))), ("seen.txt", &seen)]);
    assert_eq!(seen.len(), 201);
    assert_eq!(folder.json("decode casino walk.csv"), folder.json("decode casino seen.txt"));
    assert!(folder.json("fit walk.csv")["counts"]["Fair"]["Fair"].as_u64().unwrap() > 50);
}

#[test]
fn a_rebuilt_scenario_keeps_its_emissions() {
    let folder = Folder::with(&[("rolls.txt", ROLLS)]);
    folder.text("export casino --damping 0.5 -o damped.toml");
    let [before, after] = ["casino --damping 0.5", "damped.toml"]
        .map(|source| folder.json(&format!("decode {source} rolls.txt"))["log_likelihood"].as_f64().unwrap());
    assert_close(after, before, 1e-12);
}

#[test]
fn bad_input_is_named_with_its_place() {
    let one_way = source(&[vec![0.5, 0.5], vec![0.0, 1.0]], &[vec![1.0, 0.0], vec![0.0, 1.0]], &[1.0, 0.0]);
    for (command, text, expected) in [
        ("decode casino seen.txt", "1 2\n3 4 7\n", "sequence 2, position 3: there is no symbol called `7`"),
        ("decode casino seen.txt", "1\n2\n3\n0\n", "sequence 1, position 4"),
        ("decode casino seen.txt", "12\n66x6\n", "sequence 2, position 3"),
        ("decode model.toml seen.txt", "ab\naba\n", "sequence 2 is impossible at position 3"),
        ("learn seen.txt --from model.toml", "ba\n", "sequence 1 is impossible at position 1"),
        ("decode chibany seen.txt", "1 2\n", "[hidden]"),
        ("learn seen.txt --states 5000", "1 2\n", "limit of 2000"),
    ] {
        let error = Folder::with(&[("model.toml", &one_way), ("seen.txt", text)]).error(command);
        assert!(error.contains(expected), "{error}");
    }
}
