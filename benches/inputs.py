"""Every input of the timings, made from a seed and a size. A file's name says what it holds.

The size counts nodes, states, symbols, words or lists, whichever the file is made of.
"""

import gzip
import math
import shutil
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path

import numpy as np
from numpy.random import Generator

Text = Iterable[str]
Edges = np.ndarray  # A row for each edge: its source and its target.

SYLLABLES = [first + second for first in "bdfghklmnprstvz" for second in "aeiou"]
SYMBOLS = 16


def lines(pattern: str, *columns: np.ndarray) -> Iterator[str]:
    """Formats the columns a row at a time, in pieces that keep a huge file out of memory."""
    for first in range(0, len(columns[0]), 100_000):
        rows = zip(*(column[first : first + 100_000].tolist() for column in columns))
        yield "".join(map(pattern.format, *zip(*rows)))


def word(number: int) -> str:
    rest, last = divmod(number, len(SYLLABLES))
    return (word(rest - 1) if rest else "") + SYLLABLES[last]


def distributions(rng: Generator, rows: int, columns: int) -> np.ndarray:
    weights = rng.exponential(size=(rows, columns))
    return weights / weights.sum(axis=1, keepdims=True)


# Shapes of networks, on the nodes 0 to size - 1.


def path(_: Generator, size: int) -> Edges:
    return np.c_[np.arange(size - 1), np.arange(1, size)]


def ring(rng: Generator, size: int) -> Edges:
    return path(rng, size + 1) % size


def star(rng: Generator, size: int) -> Edges:
    return path(rng, size) * [0, 1]


def triangles(_: Generator, size: int) -> Edges:
    """Separate cycles of three, each a closed class."""
    nodes = np.arange(size // 3 * 3).reshape(-1, 3)
    return np.c_[nodes.ravel(), np.roll(nodes, 1, axis=1).ravel()]


def grid(_: Generator, size: int) -> Edges:
    """A square lattice that wraps around, with an arc each way."""
    nodes = np.arange(math.isqrt(size) ** 2).reshape(math.isqrt(size), -1)
    beside = [np.roll(nodes, shift, axis).ravel() for axis in (0, 1) for shift in (1, -1)]
    return np.c_[nodes.repeat(4), np.stack(beside, axis=1).ravel()]


def web(rng: Generator, size: int, links: int = 10) -> Edges:
    """Arcs in order of source, as a crawl lists them, with heavy tails in both degrees."""
    sources = np.arange(size).repeat(1 + rng.multinomial((links - 1) * size, popularity(rng, size, 0.5)))
    return np.c_[sources, rng.choice(size, len(sources), p=popularity(rng, size, 0.75))]


def popularity(rng: Generator, size: int, exponent: float) -> np.ndarray:
    weights = (1.0 + rng.permutation(size)) ** -exponent
    return weights / weights.sum()


def hubs(rng: Generator, size: int, links: int = 5) -> Edges:
    """Preferential attachment: a new edge copies an end of an earlier one. Repeats are dropped."""
    sources = np.arange(1, size).repeat(links)
    picks = (rng.random(len(sources)) * 2 * links * (sources - 1)).astype(int)
    ends = [0] * (2 * len(sources))
    ends[::2] = sources.tolist()
    for edge, pick in enumerate(picks[links:].tolist(), links):
        ends[2 * edge + 1] = ends[pick]
    return np.c_[np.divmod(np.unique(sources * size + ends[1::2]), size)]


# Networks and chains as files.


def edge_list(shape: Callable[[Generator, int], Edges], pattern: str = "{} {}\n", header: str = "") -> Callable:
    """The pattern may use a third field, which is a weight."""

    def write(rng: Generator, size: int) -> Text:
        edges = shape(rng, size)
        yield header
        yield from lines(pattern, *edges.T, rng.integers(1, 1000, len(edges)) / 100)

    return write


def graph_file(opening: str, node: str, between: str, edge: str, closing: str) -> Callable:
    def write(rng: Generator, size: int) -> Text:
        edges = hubs(rng, size) + 1
        yield opening.replace("SIZE", str(size))
        yield from lines(node, np.arange(1, size + 1))
        yield between
        yield from lines(edge, *edges.T, rng.integers(1, 1000, len(edges)) / 100)
        yield closing

    return write


def dense(rng: Generator, size: int) -> Text:
    return (",".join(map(repr, row.tolist())) + "\n" for row in distributions(rng, size, size))


def counts(rng: Generator, size: int) -> Text:
    """Small whole weights, which keep fractions short."""
    return (",".join(map(str, row)) + "\n" for row in rng.integers(1, 10, (size, size)))


def torus(rng: Generator, size: int) -> Text:
    """A chain on the grid that is not reversible."""
    edges = grid(rng, size) + 1
    weights = rng.uniform(1, 10, (len(edges) // 4, 4))
    yield f"%%MatrixMarket matrix coordinate real general\n{len(weights)} {len(weights)} {len(edges)}\n"
    yield from lines("{} {} {}\n", *edges.T, (weights / weights.sum(axis=1, keepdims=True)).ravel())


def transitions(_: Generator, size: int) -> Text:
    yield "[chain.transitions]\n"
    states = np.arange(size)
    yield from lines("s{} = {{ s{} = 0.75, s{} = 0.25 }}\n", states, (states + 1) % size, (states - 1) % size)


def board(rng: Generator, size: int) -> Text:
    """Ladders and chutes of up to 50 squares, on one square in 20."""
    starts = np.arange(10, size - 1, 20)
    yield f"[board]\nsquares = {size}\n[board.jumps]\n"
    ends = starts + rng.integers(1, 50, len(starts)) * rng.choice([-1, 1], len(starts))
    yield from lines("{} = {}\n", starts, ends.clip(1, size - 1))


def growth(model: str, keys: Callable[[int], str]) -> Callable:
    return lambda _, size: [f'seed = 1\n[growth]\nmodel = "{model}"\nnodes = {size}\n{keys(size)}\n']


# Sequences, text and lists.


def hidden_model(states: int, rng: Generator, _: int) -> Text:
    yield f"[chain]\nmatrix = {distributions(rng, states, states).tolist()}\n"
    yield f"[hidden]\nsymbols = {list(range(SYMBOLS))}\n"
    yield f"emissions = {distributions(rng, states, SYMBOLS).tolist()}\n"
    yield f"initial = {distributions(rng, 1, states)[0].tolist()}\n"


def sequences(length: int, rng: Generator, size: int) -> Text:
    """Symbols, so many to a line. A single column is one long sequence."""
    return lines(" ".join(["{}"] * length) + "\n", *rng.integers(0, SYMBOLS, (length, size // length)))


def laps(_: Generator, size: int) -> Text:
    """Twice around the ring."""
    return lines("{}\n", np.arange(2 * size) % size)


def book(rng: Generator, size: int) -> Text:
    """Sentences of made-up words with Zipf's frequencies, of which half follow from the word before."""
    weights = 1 / np.arange(1, 20_001)
    draw = partial(rng.choice, len(weights), p=weights / weights.sum())
    words, followers = [word(number + 30) for number in range(len(weights))], draw((len(weights), 3)).tolist()
    sentence, last = [], 0
    for fresh, choice, ends in zip(draw(size).tolist(), rng.integers(0, 6, size).tolist(), rng.random(size) < 0.07):
        last = followers[last][choice] if choice < 3 else fresh
        sentence.append(words[last])
        if ends and len(sentence) > 3:
            yield " ".join(sentence).capitalize() + ". "
            sentence.clear()


def fluency(lists: int, items: int, rng: Generator, size: int) -> Text:
    """People who each list things so many times, by first visits of a walk on a ring with shortcuts."""
    yield "id,listnum,item,rt\n"
    nodes = 2 * items
    for person in range(max(1, size // lists)):
        shortcuts = rng.permutation(nodes).tolist()
        for number in range(lists):
            node, seen = 0, {}
            while len(seen) < items:
                seen[node] = None
                node = [node - 2, node - 1, node + 1, node + 2, shortcuts[node]][rng.integers(5)] % nodes
            yield from (f"P{person},{number},{word(item)},{rng.integers(500, 9000)}\n" for item in seen)


def categories(_: Generator, size: int) -> Text:
    yield "category,item\n"
    yield from (f"{word(item // 8)},{word(item)}\n" for item in range(size))


def lexicon(rng: Generator, size: int) -> Text:
    """A network on the words of the lists, each of which is in a category."""
    edges = ",\n".join(f'["{word(one)}", "{word(other)}"]' for one, other in hubs(rng, size).tolist())
    yield f"[network]\nedges = [{edges}]\n[memory.categories]\n"
    for first in range(0, size, 8):
        yield f"{word(first)} = {[word(item) for item in range(first, first + 8)]}\n"


def answers(rng: Generator, size: int) -> Text:
    yield "name,lab,page,question,answer,correct\n"
    students, pages = np.divmod(np.arange(size), 20)
    yield from lines("Student {0},Chains,{1},Question {1},{2},yes\n", students, pages + 1, rng.integers(0, 5, size))


FILES: dict[str, Callable[[Generator, int], Text]] = {
    **{f"{shape.__name__}.txt": edge_list(shape) for shape in (path, ring, star, triangles, grid, web, hubs)},
    "names.tsv": edge_list(web, "page/{}.html\tpage/{}.html\n"),
    "long-numbers.txt": edge_list(web, "9{:011} 9{:011}\n"),
    "weights.csv": edge_list(web, "{},{},{}\n"),
    "quoted.csv": edge_list(web, '"Node, {}","Node, {}","{}"\r\n', '"Source","Target","Weight"\r\n'),
    "hubs.gml": graph_file(
        "graph [\n", 'node [ id {0} label "n{0}" ]\n', "", "edge [ source {} target {} weight {} ]\n", "]\n"
    ),
    "hubs.graphml": graph_file(
        '<graphml><key id="w" for="edge" attr.name="weight"/><graph edgedefault="undirected">\n',
        '<node id="n{}"/>\n',
        "",
        '<edge source="n{}" target="n{}"><data key="w">{}</data></edge>\n',
        "</graph></graphml>\n",
    ),
    "hubs.net": graph_file("*Vertices SIZE\n", '{0} "n{0}"\n', "*Edges\n", "{} {} {}\n", ""),
    "hubs.dot": graph_file("graph {\n", "n{};\n", "", "n{} -- n{} [weight={}];\n", "}\n"),
    "hubs.toml": graph_file("[network]\nnodes = [", '"n{}",\n', "]\nedges = [", '["n{}", "n{}", {}],\n', "]\n"),
    "three.csv": lambda rng, _: dense(rng, 3),
    "thousand.csv": lambda rng, _: dense(rng, 1000),
    "dense.csv": dense,
    "counts.csv": counts,
    "torus.mtx": torus,
    "drift.toml": transitions,
    "board.toml": board,
    "rules.toml": lambda _, size: [
        f'[rules]\nvariables = {{ x = "1..{int(size**0.5)}", y = "1..{int(size**0.5)}" }}\noutside = "stay"\nmoves = ['
        '{ to = "x + 1, y", chance = "y / (x + y) / 2" }, { to = "x, y + 1", chance = "x / (x + y) / 2" }, '
        '{ to = "x - 1, y", chance = 0.25 }, { to = "x, y - 1", chance = 0.25 }]\n'
    ],
    "riffle.toml": lambda _, size: [f'[shuffle]\ncards = {size}\nmethod = "riffle"\n'],
    "to-top.toml": lambda _, size: [f'[shuffle]\ncards = {size}\nmethod = "random-to-top"\n'],
    "random.toml": growth("random", lambda size: f"probability = {6 / size}"),
    "small-world.toml": growth("small-world", lambda _: "neighbors = 6\nprobability = 0.05"),
    "preferential.toml": growth("preferential", lambda _: "links = 3"),
    "hidden-2.toml": partial(hidden_model, 2),
    "hidden-32.toml": partial(hidden_model, 32),
    "symbols.txt": partial(sequences, 1),
    "short.txt": partial(sequences, 5),
    "laps.txt": laps,
    "book.txt": book,
    "lists.csv": partial(fluency, 3, 30),
    "four-people.csv": lambda rng, size: fluency(3, size, rng, 12),
    "one-person.csv": lambda rng, size: fluency(3, size, rng, 1),
    "categories.csv": categories,
    "lexicon.toml": lexicon,
    "small-lexicon.toml": lambda rng, _: lexicon(rng, 200),
    "answers.csv": answers,
}


def make(name: str, folder: Path, seed: int, size: int) -> None:
    """Writes a file, unless it is there already. Any name may end in `.gz`."""
    if (folder / name).exists():
        return
    draft = folder / "draft"
    if name.endswith(".gz"):
        make(name.removesuffix(".gz"), folder, seed, size)
        with open(folder / name.removesuffix(".gz"), "rb") as plain, gzip.open(draft, "wb", 1) as packed:
            shutil.copyfileobj(plain, packed)
    else:
        with open(draft, "w", newline="") as file:
            file.writelines(FILES[name](np.random.default_rng(seed), size))
    draft.rename(folder / name)
