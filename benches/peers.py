#!/usr/bin/env python3
"""Times walklab beside another tool on the same files, checks that they agree, and prints a Markdown table.

walklab's time is that of its whole process. A peer's runs from its files to its answer, and leaves out starting
Python, importing and compiling. The exit status is 1 if an answer differs or a target is missed.
"""

import contextlib
import json
import math
import os
import sys
import time
import tomllib
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple
from unittest import mock

# With this set, OpenBLAS would not choose the best code for the processor.
os.environ.pop("OPENBLAS_CORETYPE", None)

import igraph
import markovify
import networkit
import numpy as np
import quantecon
import snafu
from hmmlearn.hmm import CategoricalHMM
from scipy import io, linalg, sparse
from scipy.sparse.linalg import bicgstab

from harness import Bench, print_header, print_row

Printed = dict[str, Any]  # walklab's JSON.
# A peer that has used this many seconds is not run again.
PATIENCE = 10


def simulate(file: str, steps: int) -> np.ndarray:
    """In pieces that stay in the cache, which is faster than one long path."""
    chain = quantecon.MarkovChain(np.loadtxt(file, delimiter=","))
    rng, visits, state = np.random.default_rng(0), np.zeros(chain.n, int), 0
    for done in range(0, steps, 1 << 17):
        states = chain.simulate_indices(1 + min(1 << 17, steps - done), init=state, random_state=rng)
        visits += np.bincount(states[1:], minlength=chain.n)
        state = states[-1]
    return visits


def same_visits(printed: Printed, visits: np.ndarray) -> bool:
    """Two walks differ by chance, so each count may be off by many standard deviations of a Poisson count."""
    return bool(np.all(abs(visits - list(printed["counts"].values())) < 15 * np.sqrt(visits + 1)))


def solve_dense(_: int) -> np.ndarray:
    """The long run solves `x (I - P + 1) = 1`, where 1 is all ones."""
    matrix = 1 - np.loadtxt("dense.csv", delimiter=",")
    matrix[np.diag_indices_from(matrix)] += 1
    return linalg.lu_solve(linalg.lu_factor(matrix.T, overwrite_a=True), np.ones(len(matrix)))


def solve_sparse(_: int) -> np.ndarray:
    """Fixes the last state's share. A symmetric ordering without pivoting is SuperLU's fastest here."""
    chain = sparse.csr_array(io.mmread("torus.mtx"))
    balance = sparse.eye_array(chain.shape[0] - 1, format="csc") - chain[:-1, :-1].T
    factors = sparse.linalg.splu(
        balance, permc_spec="MMD_AT_PLUS_A", diag_pivot_thresh=0, options={"SymmetricMode": True}
    )
    shares = np.append(factors.solve(chain[-1:, :-1].toarray()[0]), 1)
    return shares / shares.sum()


def same_shares(printed: Printed, shares: np.ndarray) -> bool:
    [found] = printed["stationary"]
    return linalg.norm(shares - list(found.values()), 1) < 1e-8


def page_rank(_: int) -> np.ndarray:
    """Power iteration, to the error that walklab promises. Every node of this file has a link."""
    sources, targets = np.loadtxt("web.txt", np.int32, unpack=True)
    degrees, damping = np.bincount(sources), 0.85
    incoming = sparse.csr_array((damping / degrees[sources], (sources, targets)), (len(degrees),) * 2).T
    scores = np.full(len(degrees), 1 / len(degrees))
    while True:
        before, scores = scores, incoming @ scores + (1 - damping) / len(degrees)
        if linalg.norm(scores - before, 1) * damping / (1 - damping) < 1e-10:
            return scores


def same_ranks(printed: Printed, scores: np.ndarray) -> bool:
    best = zip(printed["ranks"], np.argsort(-scores)[:10], strict=True)
    return all(rank["node"] == str(node) and abs(rank["score"] - scores[node]) < 2e-10 for rank, node in best)


def mean_steps(_: int) -> np.ndarray:
    """To node 0, by BiCGSTAB, which is far faster here than SuperLU."""
    ends = np.loadtxt("hubs.txt", np.int32, unpack=True)
    links = sparse.csr_array((np.ones(2 * ends.shape[1]), np.c_[ends, ends[::-1]]))
    system = sparse.eye_array(links.shape[0]) - sparse.diags_array(1 / links.sum(1)) @ links
    return bicgstab(system.tocsr()[1:, 1:], np.ones(links.shape[0] - 1), rtol=1e-11)[0]


def same_steps(printed: Printed, steps: np.ndarray) -> bool:
    return np.allclose([printed["steps"][str(node + 1)] for node in range(len(steps))], steps, rtol=1e-8)


def path_lengths(_: int) -> dict[str, float]:
    """Closeness searches from every node without keeping a matrix of distances."""
    graph = networkit.readGraph("hubs.txt", networkit.Format.EdgeListSpaceZero)
    closeness = networkit.centrality.Closeness(graph, True, networkit.centrality.ClosenessVariant.STANDARD)
    diameter = networkit.distance.Diameter(graph, networkit.distance.DiameterAlgo.EXACT)
    return {"mean_path": np.reciprocal(closeness.run().scores()).mean(), "diameter": diameter.run().getDiameter()[0]}


def clustering(_: int) -> dict[str, float]:
    graph = igraph.Graph.Read_Edgelist("hubs.txt", directed=False)
    return {"clustering": graph.transitivity_avglocal_undirected(mode="zero")}


def same_numbers(printed: Printed, numbers: dict[str, float]) -> bool:
    return all(math.isclose(printed[name], number, rel_tol=1e-8) for name, number in numbers.items())


def read_hidden(file: str) -> tuple[CategoricalHMM, np.ndarray]:
    """The model, in hmmlearn's faster arithmetic and set to make ten updates, and the symbols."""
    tables = tomllib.loads(Path(file).read_text())
    model = CategoricalHMM(len(tables["chain"]["matrix"]), implementation="scaling")
    model.set_params(init_params="", n_iter=10, tol=-math.inf)
    model.transmat_ = np.array(tables["chain"]["matrix"])
    model.startprob_, model.emissionprob_ = (np.array(tables["hidden"][key]) for key in ("initial", "emissions"))
    return model, np.loadtxt("symbols.txt", int, ndmin=2)


def decode(_: int) -> tuple[float, float]:
    model, symbols = read_hidden("hidden-32.toml")
    return model.score(symbols), model.decode(symbols)[0]


def same_decoding(printed: Printed, logs: tuple[float, float]) -> bool:
    """Paths may tie, so it is their probabilities that are compared."""
    found = printed["log_likelihood"], printed["sequences"][0]["path_log_probability"]
    return np.allclose(found, logs, rtol=1e-8)


def learn(file: str, _: int) -> dict[str, float]:
    model, symbols = read_hidden(file)
    return {"log_likelihood": model.fit(symbols).score(symbols)}


def write_sentences(_: int) -> markovify.Text:
    model = markovify.Text(Path("book.txt").read_text(), retain_original=False, well_formed=False)
    for _ in range(1000):
        model.make_sentence()
    return model


def same_language(printed: Printed, model: markovify.Text) -> bool:
    """The samples vary, and the peer's model allows every word of them."""
    samples = [sample.split() for sample in printed["samples"]]
    triples = (triple for words in samples for triple in zip(words, words[1:], words[2:]))
    is_allowed = all(third in model.chain.model.get((first, second), ()) for first, second, third in triples)
    return is_allowed and len(set(printed["samples"])) > 500


def u_invite(_: int) -> float:
    lists = snafu.load_fluency_data("one-person.csv")
    _, log_likelihood = snafu.uinvite(lists.Xs, snafu.DataModel({}), lists.groupnumnodes, debug=False, seed=1)
    return log_likelihood


class Comparable(np.ndarray):
    """SNAFU asks whether a network equals a list or a name, which NumPy no longer allows."""

    def __eq__(self, other: object) -> Any:
        return False if isinstance(other, (list, str)) else np.asarray(self) == other


def hierarchy(_: int) -> int:
    def search(*arguments: Any, **options: Any) -> tuple[Comparable, float]:
        network, log_likelihood = snafu.uinvite(*arguments, **options)
        return network.view(Comparable), log_likelihood

    lists = snafu.load_fluency_data("four-people.csv", hierarchical=True)
    with mock.patch("snafu.core.uinvite", search), contextlib.redirect_stdout(sys.stderr):
        return len(snafu.hierarchicalUinvite(lists.Xs, lists.items, lists.numnodes, snafu.DataModel({}), debug=False, seed=1)[0])


def as_many(printed: Printed, networks: int) -> bool:
    """Two searches for several networks at once end in different places, so only their number is compared."""
    return len(printed["networks"]) == networks


def as_likely(printed: Printed, log_likelihood: float) -> bool:
    """Both are searches, so walklab's network need only be as good."""
    return printed["networks"][0]["log_likelihood"] > log_likelihood - 0.01


class Job(NamedTuple):
    title: str
    command: str
    size: int
    peer: str
    target: int
    answer: Callable[[int], Any]
    agree: Callable[[Printed, Any], bool]


# fmt: off
JOBS = {
    "walk-small": Job("walk, 3 states, {:,} steps", "walk three.csv --steps {size} --counts", 50_000_000,
                      "QuantEcon", 3, partial(simulate, "three.csv"), same_visits),
    "walk-dense": Job("walk, 1,000 states, {:,} steps", "walk thousand.csv --steps {size} --counts", 50_000_000,
                      "QuantEcon", 3, partial(simulate, "thousand.csv"), same_visits),
    "stationary-dense": Job("stationary, dense, {:,} states", "stationary dense.csv", 2000,
                            "SciPy LU", 2, solve_dense, same_shares),
    "stationary-sparse": Job("stationary, sparse, {:,} states", "stationary torus.mtx", 100_000,
                             "SuperLU", 2, solve_sparse, same_shares),
    "rank": Job("PageRank, {:,} nodes of 10 edges", "rank web.txt --top 10", 1_000_000,
                "NumPy and SciPy", 2, page_rank, same_ranks),
    "hit": Job("mean hitting times, {:,} nodes of 5 edges", "hit hubs.txt --undirected --to 0", 100_000,
               "SciPy BiCGSTAB", 2, mean_steps, same_steps),
    "paths": Job("mean path and diameter, {:,} nodes", "network hubs.txt --undirected", 15_000,
                 "NetworKit", 50, path_lengths, same_numbers),
    "clustering": Job("clustering, {:,} nodes of 5 edges", "network hubs.txt --undirected --no-paths", 1_000_000,
                      "igraph", 4, clustering, same_numbers),
    "decode": Job("decode, 32 states, {:,} symbols", "decode hidden-32.toml symbols.txt", 500_000,
                  "hmmlearn", 3, decode, same_decoding),
    "learn-small": Job("learn, 2 states, {:,} symbols", "learn symbols.txt --from hidden-2.toml --iterations 10",
                       1_000_000, "hmmlearn", 4, partial(learn, "hidden-2.toml"), same_numbers),
    "learn-large": Job("learn, 32 states, {:,} symbols", "learn symbols.txt --from hidden-32.toml --iterations 10",
                       200_000, "hmmlearn", 5, partial(learn, "hidden-32.toml"), same_numbers),
    "text": Job("train and generate text, {:,} words", "generate book.txt --count 1000", 1_400_000,
                "markovify", 10, write_sentences, same_language),
    "infer": Job("U-INVITE, 3 lists of {:,} items", "memory infer one-person.csv --seed 1", 35,
                 "SNAFU", 100, u_invite, as_likely),
    "hierarchy": Job("hierarchical U-INVITE, 4 people, lists of {:,}", "memory infer four-people.csv --method hierarchical --seed 1", 12,
                     "SNAFU", 100, hierarchy, as_many),
}
# fmt: on


def time_peer(job: Job, size: int, runs: int) -> tuple[float, Any]:
    seconds: list[float] = []
    while len(seconds) < runs and sum(seconds) < PATIENCE:
        start = time.perf_counter()
        answer = job.answer(size)
        seconds.append(time.perf_counter() - start)
    return min(seconds), answer


def compare(bench: Bench, job: Job) -> bool:
    """Prints the job's row, and says whether all is well."""
    size = max(10, round(job.size * bench.scale))
    run = bench.run(job.command + " --format json", size)
    if run.failure:
        print_row(job.title.format(size), run.failure, "", job.peer, "", "", f"{job.target}x", "failed")
        return False
    with contextlib.chdir(bench.folder(size)):
        seconds, answer = time_peer(job, size, bench.runs)
        agree = job.agree(json.loads(Path("output").read_text()), answer)
    ratio = seconds / run.seconds
    verdict = "answers differ" if not agree else "met" if ratio >= job.target else "missed"
    ours, theirs = (f"{run.seconds:.3f} s", f"{run.megabytes:.0f} MB"), (job.peer, f"{seconds:.2f} s")
    print_row(job.title.format(size), *ours, *theirs, f"{ratio:.1f}x", f"{job.target}x", verdict)
    return verdict == "met"


def main() -> int:
    bench = Bench.from_arguments(__doc__, JOBS, runs=3, timeout=120)
    # Numba compiles on the first call.
    quantecon.MarkovChain([[1.0]]).simulate_indices(2, init=0)
    print_header("job", "walklab", "peak memory", "peer", "peer's time", "ratio", "target", "result")
    return int(not all([compare(bench, JOBS[name]) for name in bench.jobs]))


if __name__ == "__main__":
    sys.exit(main())
