"""How much of a known network each estimator finds, from so many simulated lists.

Usage: python3 benches/recovery.py [path to walklab]
"""

import json
import random
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

WALKLAB = sys.argv[1] if len(sys.argv) > 1 else "target/release/walklab"
METHODS = ["uinvite", "hierarchical", "first-edge", "naive", "conceptual", "pathfinder"]
NODES, LENGTH, TRIALS, LISTS_EACH = 40, 25, 10, 3


def small_world(draws: random.Random) -> set[frozenset[int]]:
    """A ring in which each node has four neighbours, and ten edges more at random."""
    edges = {frozenset((node, (node + gap) % NODES)) for node in range(NODES) for gap in (1, 2)}
    while len(edges) < 2 * NODES + 10:
        edges.add(frozenset(draws.sample(range(NODES), 2)))
    return edges


def censored_walk(edges: list[list[int]], draws: random.Random) -> list[int]:
    said = [here := draws.choice(draws.choice(edges))]
    while len(said) < LENGTH:
        here = sum(draws.choice([edge for edge in edges if here in edge])) - here
        said += [here] * (here not in said)
    return said


def estimate(method: str, lists: list[list[int]], file: Path) -> set[frozenset[int]]:
    """The hierarchical method takes the lists as those of several people, and the rest as one person's."""
    person = lambda number: number // LISTS_EACH if method == "hierarchical" else 0
    rows = [f"{person(number)},{number},w{item}\n" for number, items in enumerate(lists) for item in items]
    file.write_text("id,listnum,item\n" + "".join(rows))
    command = [WALKLAB, "memory", "infer", file, "--method", method, "--seed", "1", "--format", "json"]
    printed = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    return {frozenset(int(end[1:]) for end in edge) for edge in printed.get("groups", printed["networks"])[0]["edges"]}


with tempfile.TemporaryDirectory() as folder:
    print("| lists | " + " | ".join(METHODS) + " |\n" + "|---" * (len(METHODS) + 1) + "|")
    for count in (3, 9, 30):
        scores = {method: [] for method in METHODS}
        for draws in map(random.Random, range(TRIALS)):
            truth = small_world(draws)
            lists = [censored_walk(sorted(map(sorted, truth)), draws) for _ in range(count)]
            for method in METHODS:
                found = estimate(method, lists, Path(folder, "lists.csv"))
                scores[method].append((len(found & truth), len(found - truth)))
        cells = ["{:.0f} + {:.0f}".format(*map(statistics.mean, zip(*scores[method]))) for method in METHODS]
        print(f"| {count} | " + " | ".join(cells) + " |")
