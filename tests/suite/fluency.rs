//! People's lists: reading them, scoring them, and the networks behind them.

use std::collections::BTreeSet;

use nalgebra::DMatrix;
use serde_json::json;
use walklab::chain::{Chain, Names, State};
use walklab::formats::{Input, Note, Remark, Selection, read_categories, read_lists, read_spelling};
use walklab::models::memory::*;
use walklab::network::{Direction, Network};

use crate::fixtures::*;

type Edges = BTreeSet<(usize, usize)>;

fn person<S: ToString>(lists: &[Vec<S>]) -> Person {
    let response = |item: &S| Response { item: item.to_string(), time: None };
    let list =
        |items: &Vec<S>| List { label: String::new(), responses: items.iter().map(response).collect() };
    Person { lists: lists.iter().map(list).collect(), ..Person::default() }
}

fn undirected(nodes: usize, edges: &Edges) -> Network {
    let edges = edges.iter().map(|&(one, other)| (one, other, 1.0));
    Network::from_indexed_edges(Names::numbered(nodes), edges, Direction::Undirected).unwrap()
}

fn edge(one: usize, other: usize) -> (usize, usize) {
    (one.min(other), one.max(other))
}

/// A ring in which each node is joined to the next two, and some long edges.
fn ring(nodes: usize) -> Edges {
    let near = (0..nodes).flat_map(|node| [1, 2].map(|gap| edge(node, (node + gap) % nodes)));
    near.chain((0..nodes / 2).step_by(4).map(|node| edge(node, node + nodes / 2))).collect()
}

/// The first visits of a walk, until it has found `length` nodes or given up.
fn censored_walk(chain: &Chain, length: usize, seed: u64) -> Vec<State> {
    let mut stream = stream(seed);
    let mut here = State::new(stream.draw().index(chain.len()));
    let mut list = Vec::new();
    for _ in 0..10_000 {
        list.extend((list.len() < length && !list.contains(&here)).then_some(here));
        let row = chain.row(here);
        here = row[stream.draw().index(row.len())].0;
    }
    list
}

/// The definition: a step's chance is the sum over `s` of `(I - Q)⁻¹[x, s] P[s, y]`.
fn dense_after_first(chain: &Chain, list: &[State]) -> f64 {
    let step = |size: usize| {
        let within = DMatrix::from_fn(size, size, |from, to| chain.probability(list[from], list[to]));
        let Some(visits) = (DMatrix::identity(size, size) - within).try_inverse() else { return 0.0 };
        (0..size)
            .map(|last| visits[(size - 1, last)] * chain.probability(list[last], list[size]))
            .sum::<f64>()
    };
    (1..list.len()).map(|size| step(size).max(0.0).ln()).sum()
}

fn dense_likelihood(network: &Network, lists: &[Vec<State>]) -> f64 {
    let (walk, links) = (network.walk(), network.links());
    let first = |list: &[State]| links.degree(list[0]) as f64 / links.arc_count() as f64;
    lists.iter().map(|list| first(list).ln() + dense_after_first(&walk, list)).sum()
}

fn infer(person: &Person, seed: u64) -> Inferred {
    let search = Search { seed, starts: Search::USUAL_STARTS };
    search.infer(std::slice::from_ref(person), &unwatched()).unwrap().remove(0)
}

fn simulated(nodes: usize, lists: u64, length: usize, seed: u64) -> Vec<Vec<usize>> {
    let walk = undirected(nodes, &ring(nodes)).walk();
    let list =
        |index| censored_walk(&walk, length, 100 * seed + index).into_iter().map(State::index).collect();
    (0..lists).map(list).collect()
}

#[test]
fn the_likelihood_agrees_with_dense_inverses_on_weighted_directed_and_jumping_chains() {
    for seed in 0..40 {
        let plain = random_chain(14, 5, seed);
        for chain in [
            &*plain,
            &plain.with_damping(0.8, &[]).unwrap(),
            &plain.with_damping(0.6, &State::all(14).step_by(3).collect::<Vec<_>>()).unwrap(),
        ] {
            let list = censored_walk(chain, 4 + seed as usize % 11, seed);
            assert_all_near(
                &[log_likelihood_after_first(chain, &list)],
                &[dense_after_first(chain, &list)],
                1e-9,
            );
        }
    }
}

#[test]
fn a_walker_that_only_jumps_lists_a_large_network_in_any_order_alike() {
    const NODES: usize = 100_000;
    let jumper = chain(NODES, []).with_damping(0.0, &[]).unwrap();
    let list: Vec<State> = State::all(NODES).step_by(NODES / 200).collect();
    let expected = (1..list.len()).map(|listed| -((NODES - listed) as f64).ln()).sum();
    assert_close(log_likelihood_after_first(&jumper, &list), expected, 1e-12);
}

#[test]
fn an_inferred_network_has_its_stated_likelihood_and_no_single_edge_improves_it() {
    for (seed, length) in [(1, 5), (2, 8), (3, 10)] {
        let mut lists = simulated(10, 3, length, seed);
        lists.push(vec![99]);
        let person = person(&lists);
        let (inferred, (items, lists)) = (infer(&person, seed), person.numbered());
        let (network, log_likelihood) = (inferred.network().unwrap(), inferred.log_likelihood);
        assert_close(log_likelihood, dense_likelihood(network, &lists), 1e-10);
        let edges: Edges = network.edges().map(|(one, other, _)| (one.index(), other.index())).collect();
        for pair in (0..items.len()).flat_map(|node| (0..node).map(move |other| (other, node))) {
            let toggled = undirected(items.len(), &(&edges ^ &Edges::from([pair])));
            assert!(dense_likelihood(&toggled, &lists) < log_likelihood + 1e-8, "{pair:?}");
        }
    }
}

#[test]
fn inference_recovers_a_network_better_than_linking_neighbors() {
    for seed in 0..3 {
        let (truth, lists) = (ring(20), simulated(20, 15, 18, seed));
        let naive: Edges =
            lists.iter().flat_map(|list| list.windows(2)).map(|pair| edge(pair[0], pair[1])).collect();
        let network = infer(&person(&lists), seed).network().unwrap().clone();
        let number = |node| network.names().name(node).parse().unwrap();
        let inferred: Edges =
            network.edges().map(|(one, other, _)| edge(number(one), number(other))).collect();
        let [ours, theirs] = [inferred, naive].map(|edges| (&edges ^ &truth).len());
        assert!(2 * ours < theirs, "{ours} wrong pairs against {theirs}");
    }
}

#[test]
fn a_network_depends_on_neither_the_threads_nor_the_other_people() {
    let people = [1, 2].map(|seed| person(&simulated(24, 3, 18, seed)));
    let pool = rayon::ThreadPoolBuilder::new().num_threads(5).build().unwrap();
    let search = Search { seed: 4, starts: Search::USUAL_STARTS };
    let together = pool.install(|| search.infer(&people, &unwatched())).unwrap();
    assert_eq!(together[1].network().unwrap().links(), infer(&people[1], 4).network().unwrap().links());
}

#[test]
fn the_measures_of_a_triangle_with_a_tail_and_their_spread() {
    let shape =
        |edges: &[_]| Shape::of(&undirected(4, &edges.iter().copied().collect()), &unwatched()).unwrap();
    let tailed = shape(&[(0, 1), (1, 2), (0, 2), (2, 3)]);
    let expected = [2.0, 2.0 / 3.0, 7.0 / 12.0, 4.0 / 3.0, (7.0 / 8.0) / (2.0 / 3.0)];
    assert_all_near(&tailed.0.map(Option::unwrap), &expected, 1e-12);
    let both = [tailed, shape(&[(0, 1), (2, 3)])];
    assert_eq!([Shape::mean(&both).0[0], Shape::mean(&both).0[4]], [Some(1.5), tailed.0[4]]);
    assert_eq!([Shape::deviation(&both).0[0], Shape::deviation(&both).0[4]], [Some(0.5f64.sqrt()), None]);
}

fn categories() -> Categories {
    let text = "pets,dog\nPets,Cat\ncats,cat\ncats,lion\nsea,whale\nsea,sea lion\n";
    read_categories(&Input::from_text("c.csv", text), &mut Vec::new()).unwrap()
}

#[test]
fn clusters_skip_intrusions_and_keep_repeats() {
    let categories = categories();
    let list = ["dog", "table", "cat", "lion", "whale", "sealion", "dog"].map(|item| categories.of(item));
    assert_eq!(cluster_sizes(list, ClusterRule::Fluid), [3, 2, 1]);
    assert_eq!(cluster_sizes(list, ClusterRule::Static), [2, 1, 2, 1]);
}

#[test]
fn the_profile_averages_within_lists_and_then_over_them() {
    let (categories, mut profile) = (categories(), Profile::default());
    let mut add = |list: &[(&str, f64)]| {
        profile.add(list.iter().map(|&(item, time)| (categories.of(item), Some(time))), ClusterRule::Fluid)
    };
    // The means are 4 and 2. The last list is too short.
    add(&[("dog", 50.0), ("cat", 2.0), ("table", 70.0), ("whale", 8.0), ("sealion", 2.0), ("lion", 4.0)]);
    add(&[("whale", 9.0), ("dog", 4.0), ("cat", 1.0), ("lion", 1.0)]);
    add(&[("whale", 1.0), ("dog", 90.0), ("cat", 1.0)]);
    assert_eq!(profile.ratios(), [2.0, 0.5, 1.75, 0.5, 0.5].map(Some));
}

fn read(text: &str) -> (Vec<Person>, Vec<(Remark, usize)>) {
    let mut notes = Vec::new();
    let spelling = read_spelling(&Input::from_text("s.csv", "Wrong;Correct\nkat;Cat\n"), &mut notes).unwrap();
    let people = read_lists(
        &Input::from_text("l.csv", text),
        &Default::default(),
        &Selection::default(),
        &spelling,
        &mut notes,
    );
    let counted =
        |note| if let Note::Fluency { remark, count, .. } = note { Some((remark, count)) } else { None };
    (people.unwrap_or_else(|problem| panic!("{problem}")), notes.into_iter().filter_map(counted).collect())
}

#[test]
fn lists_read_the_same_however_they_are_kept() {
    let (clean, notes) = read("id,listnum,item,rt\np,1,dog,\np,1,cat,0.5\np,2,ねこ,1.25\n");
    let response = |item: &str, time| Response { item: item.to_owned(), time };
    assert_eq!(clean[0].lists[0].responses, [response("dog", None), response("cat", Some(0.5))]);
    assert_eq!(
        (&clean[0].lists[1].responses[..], &notes[..]),
        (&[response("ねこ", Some(1.25))][..], &[][..])
    );
    for (text, notes) in [
        ("id,listnum,item,rt,time\np,1,dog,,1\np,1,cat,0.5,2\np,2,ねこ,1.25,1\n", vec![]),
        ("Study 3\n\nRT;Item;ID;ListNum\r\nNA;dog;p;1\r\n\r\n0,5;cat;p;1\r\n1,25;ねこ;p;2\r\n", vec![]),
        ("id,listnum,item,rt,group,category\np,1,dog,,,\np,1,cat,\"0,5\",,\np,2,ねこ,1.25,,\n", vec![]),
        ("id,listnum,item,rt\np,1,dog,\nid,listnum,item,rt\np,1,cat,.5\np,2,ねこ,1.25\n", vec![]),
        ("id,listnum,item,rt\np,1,dog,\nＰ,1.0,cat,0.5\np,2,ねこ,1.25\n", vec![(Remark::Variant, 1)]),
        (
            "id\tlistnum\titem\trt\np\t1\tdog\t\np\t2\tねこ\t1.25\np\t1\tcat\t0.5\n",
            vec![(Remark::Scattered, 1)],
        ),
        (
            "id,listnum,item,rt\np,1,\"Dog, \",\np,1,?,3\np,1,NA,NA\np,1,KAT,0.5\np,2,ねこ,1.25\n",
            vec![(Remark::Cleaned, 2), (Remark::Corrected, 1), (Remark::NoItem, 2)],
        ),
    ] {
        assert_eq!(read(text), (clean.clone(), notes), "{text}");
    }
}

#[test]
fn an_id_in_two_groups_is_two_people_and_a_group_need_be_written_only_once() {
    let (people, notes) =
        read("id,listnum,item,group\n1,1,dog,a\n1,1,cat,\n1,1,cow,b\n1,1,hen,\n1,1,pig,b\n");
    let sizes: Vec<_> =
        people.iter().map(|each| (each.group.as_deref(), each.lists[0].responses.len())).collect();
    assert_eq!((sizes, notes), (vec![(Some("a"), 2), (Some("b"), 3)], vec![(Remark::SharedId, 1)]));
}

#[test]
fn unclear_files_are_refused_by_name() {
    let tasks = "id,listnum,item,category\np,1,dog,animals\np,1,fig,Fruits\nq,1,cat,animals\n";
    for (text, flags, message) in [
        (tasks, "", "`--task`: animals, Fruits"),
        (tasks, "--task fruit", "did you mean `Fruits`"),
        (tasks, "--id r", "no person called `r`"),
        (tasks, "--id p --id q --task fruits", "`q` has no list"),
        ("id,listnum,item\np,1,dog\n", "--task animals", "no `category` column"),
        ("id,thing\np,dog\n", "", "no column is called `item`"),
        ("id,listnum,item\np,1,dog\n,1,cat\n", "", "no `id`"),
        ("id,listnum,item\np,1,dog\np,1,hen\np,1,cat,cow\n", "", "4 cells"),
        ("id,listnum,item,rt\np,1,dog,soon\n", "", "`soon` is not a number"),
    ] {
        let error = Folder::with(&[("l.csv", text)]).error(&format!("memory score l.csv {flags}"));
        assert!(error.contains(message) && error.contains("l.csv"), "{error}");
    }
}

#[test]
fn score_honors_weights_and_directions_or_refuses_them() {
    let folder = Folder::with(&[
        ("l.csv", "id,listnum,item\np,1,a\np,1,b\np,2,a\np,2,z\n"),
        ("n.csv", "source,target,weight\nA,B,3\nA,C,1\n"),
        ("cycle.csv", "source,target,weight\nA,B,3\nA,C,1\nB,C,1\nC,A,1\n"),
        ("twins.csv", "source,target\nA,B\nB,a\n"),
    ]);
    let lists =
        |network: &str| folder.json(&format!("memory score l.csv --network {network}"))["lists"].take();
    let chance = |network| lists(network)[0]["log_likelihood"].as_f64().unwrap().exp();
    assert_close(chance("n.csv --undirected"), 4.0 / 8.0 * 0.75, 1e-12);
    assert_close(chance("cycle.csv"), 4.0 / 11.0 * 0.75, 1e-12);
    assert_eq!(lists("cycle.csv")[1]["log_likelihood"], json!(null));
    assert!(folder.error("memory score l.csv --network n.csv").contains("cannot reach"));
    assert!(
        folder.error("memory score l.csv --network twins.csv --undirected").contains("`A` or the node `a`")
    );
}

#[test]
fn every_person_gets_a_file_that_gives_back_their_likelihood() {
    let rows = "id,listnum,item\na/b,1,dog\na/b,1,cat\na/b,1,犬\na/b,2,犬\na/b,2,dog\nA_B,1,cow\nA_B,1,hen\nc,1,elk\n";
    let folder = Folder::with(&[("l.csv", rows)]);
    for extension in ["toml", "csv", "graphml", "mtx", "dot"] {
        let command = format!("memory infer l.csv -o n.{extension}");
        let networks = folder.json(&command)["networks"].take();
        for (index, (id, name)) in [("a/b", "a_b"), ("A_B", "A_B-2"), ("c", "c")].into_iter().enumerate() {
            let scored = folder.json(&format!("memory score l.csv --id {id} --network n-{name}.{extension}"));
            let each = scored["lists"]
                .as_array()
                .unwrap()
                .iter()
                .map(|list| list["log_likelihood"].as_f64().unwrap());
            assert_all_near(&[each.sum()], &[networks[index]["log_likelihood"].as_f64().unwrap()], 1e-12);
        }
        assert!(folder.error(&command).contains("--force"));
        folder.text(&format!("{command} --force"));
    }
}

#[test]
fn compare_summarizes_each_group() {
    let rows =
        "id,listnum,item,group\np,1,a,x\np,1,b,x\nq,1,a,y\nq,1,b,y\nr,1,a,x\nr,1,b,x\nr,2,c,x\nr,2,d,x\n";
    let groups = Folder::with(&[("l.csv", rows)]).json("memory compare l.csv")["groups"].take();
    // The likeliest networks are one edge, and two that are apart.
    assert_eq!([&groups[0]["people"], &groups[1]["group"]], [&json!(2), &json!("y")]);
    assert_close(groups[0]["density"].as_f64().unwrap(), 2.0 / 3.0, 1e-12);
    assert_close(groups[0]["sd"]["density"].as_f64().unwrap(), 2f64.sqrt() / 3.0, 1e-12);
}

#[test]
fn items_keep_their_digits_and_their_numbered_order_and_a_total_is_no_person() {
    let text = "who,listnum,itemnum,item\np,1,10,B6\np,1,2,B12\nTotal,,,2\n";
    let settings = walklab::formats::Settings { columns: "id=who".parse().unwrap(), ..Default::default() };
    let people = read_lists(
        &Input::from_text("l.csv", text),
        &settings,
        &Selection::default(),
        &Spelling::default(),
        &mut Vec::new(),
    );
    let [person] = &people.unwrap()[..] else { panic!("not one person") };
    assert_eq!(
        Vec::from_iter(person.lists[0].responses.iter().map(|response| &response.item)),
        ["b12", "b6"]
    );
}
