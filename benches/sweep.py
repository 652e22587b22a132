#!/usr/bin/env python3
"""Times every command at a size and at a tenth of it, and flags costs that grow faster than the job needs.

Times are processor seconds, which other work on the machine disturbs least. The exit status is 1 if a job is flagged.
"""

import sys
from typing import NamedTuple

from harness import Bench, Run, print_header, print_row

# What ten times the size may cost, beyond the job's need, for logarithms and for outgrowing the caches.
TIME_SLACK, MEMORY_SLACK = 3.0, 1.5
# Less than this is mostly noise, or the cost of starting.
LEAST_SECONDS, LEAST_MEGABYTES = 0.05, 10.0
MILLION = 1_000_000


class Job(NamedTuple):
    command: str
    size: int
    # The powers of the size that the job needs.
    time: float = 1
    memory: float = 1


def on_each(name: str, command: str, files: str, size: int, time: float = 1, memory: float = 1) -> dict[str, Job]:
    return {f"{name}-{file}": Job(command.replace("FILE", file), size, time, memory) for file in files.split()}


def in_each_format(name: str, command: str, memory: float = 1) -> dict[str, Job]:
    formats = ("table", "csv", "json")
    return {f"print-{name}-{kind}": Job(f"{command} --format {kind}", MILLION, 1, memory) for kind in formats}


THIN = "ring.txt star.txt path.txt triangles.txt"
GROWN = "random.toml small-world.toml preferential.toml"
VIEWS = ("walk", "compare", "matrix", "analysis", "measures")

JOBS = {
    "start-list": Job("list", 10, 0, 0),
    "start-analyze": Job("analyze chibany", 10, 0, 0),
    "start-snapshot": Job("snapshot animals", 10, 0, 0),
    "start-lab": Job("check lab-chains", 10, 0, 0),
    "start-schema": Job("schema", 10, 0, 0),
    "start-completions": Job("completions zsh", 10, 0, 0),
    **on_each("read", "check FILE", "web.txt web.txt.gz names.tsv long-numbers.txt weights.csv quoted.csv", 300_000),
    **on_each("read", "check FILE", "hubs.gml hubs.graphml hubs.net hubs.dot hubs.toml drift.toml torus.mtx", 300_000),
    "read-rules.toml": Job("check rules.toml", 10 * MILLION),
    "read-dense.csv": Job("check dense.csv", 2000, 2, 2),
    **{
        f"export-{kind}": Job(f"export weights.csv -o exported.{kind} --force", 300_000)
        for kind in ("csv", "graphml", "mtx", "dot", "toml")
    },
    "export-chain": Job("new exported.toml --from torus.mtx --force", 300_000),
    "export-categories": Job("export lexicon.toml --damping 0.9 -o exported.toml --force", 100_000),
    **in_each_format("walk", "walk animals --steps {size}", memory=0),
    **in_each_format("rank", "rank ring.txt"),
    **in_each_format("evolve", "evolve chibany --steps {size}"),
    "walk-counts": Job("walk animals --steps {size} --counts", 100 * MILLION, 1, 0),
    "walk-hidden": Job("walk casino --steps {size}", MILLION, 1, 0),
    "walk-deck": Job("walk riffle --steps {size}", 100_000, 1, 0),
    **on_each("walk", "walk FILE --steps {size} --counts", f"{THIN} board.toml", MILLION),
    "walk-weights.csv": Job("walk weights.csv --steps {size} --counts --damping 0.85", 300_000),
    **on_each("stationary", "stationary FILE", f"{THIN} board.toml", MILLION),
    **on_each("stationary", "stationary FILE", "web.txt drift.toml", 300_000),
    **on_each("stationary", "stationary FILE", "grid.txt torus.mtx", 300_000, 1.5, 1.1),
    **on_each("analyze", "analyze FILE", f"{THIN} board.toml", MILLION),
    **on_each("analyze-undirected", "analyze FILE --undirected", THIN, MILLION),
    "analyze-web.txt": Job("analyze web.txt", 300_000),
    "analyze-surfer": Job("analyze web.txt --damping 0.85", 300_000),
    "analyze-kemeny": Job("analyze hubs.txt --undirected", 3000, 3, 2),
    "analyze-dense.csv": Job("analyze dense.csv", 1000, 3, 2),
    "analyze-mixing": Job("analyze path.txt --undirected", 1000, 3, 2),
    **on_each("hit", "hit FILE --to 7", f"{THIN} board.toml", MILLION),
    **on_each("hit-undirected", "hit FILE --to 7 --undirected", THIN, MILLION),
    **on_each("hit", "hit FILE --to 7", "web.txt weights.csv", 100_000),
    "hit-hubs.txt": Job("hit hubs.txt --to 7 --undirected", 100_000),
    "hit-grid.txt": Job("hit grid.txt --to 7", 300_000, 1.5, 1.1),
    **on_each("evolve", "evolve FILE --steps 100", f"{THIN} board.toml", MILLION),
    "evolve-web.txt": Job("evolve web.txt --steps 100", 300_000),
    **on_each("evolve", "evolve FILE --steps {size}", "riffle.toml to-top.toml", 1000, 3, 2),
    "exact-stationary": Job("stationary counts.csv --exact", 60, 5, 3),
    "exact-analyze": Job("analyze counts.csv --exact", 40, 5, 3),
    "exact-hit": Job("hit path.txt --undirected --to 0 --exact", 10_000),
    "exact-board": Job("hit board.toml --to {size} --exact", 500, 3, 2),
    "exact-evolve": Job("evolve chibany --steps {size} --exact", 2000, 3),
    **on_each("rank", "rank FILE --top 10", f"{THIN} grid.txt web.txt", MILLION),
    "rank-personal": Job("rank web.txt --top 10 --jump-to 7", 300_000),
    **on_each("network", "network FILE --no-paths", f"{THIN} grid.txt hubs.txt", MILLION),
    **on_each("paths", "network FILE", f"{THIN} grid.txt hubs.txt", 30_000, 2),
    **on_each("grow", "network FILE --no-paths", GROWN, 300_000),
    **on_each("fit", "fit FILE", "symbols.txt short.txt laps.txt", MILLION),
    "fit-scenario": Job("fit laps.txt -o exported.toml --force", MILLION),
    "score-laps": Job("score ring.txt laps.txt", MILLION),
    "score-text": Job("score book.txt book.txt --unit word --smoothing 1", MILLION),
    "generate-words": Job("generate book.txt --count 1000", 3 * MILLION),
    "generate-letters": Job("generate book.txt --unit letter --order 5", MILLION),
    "generate-long-order": Job("generate book.txt --order 20", MILLION),
    "generate-novel": Job("generate book.txt --novel --count 10000", MILLION),
    "generate-many": Job("generate sentences --count {size}", MILLION),
    "text-chain": Job("stationary book.txt --unit word", 300_000),
    **on_each("decode", "decode hidden-2.toml FILE", "symbols.txt short.txt", 3 * MILLION),
    **on_each("decode-posterior", "decode hidden-32.toml FILE --posterior", "symbols.txt short.txt", 100_000),
    **on_each("learn-2", "learn FILE --from hidden-2.toml --iterations 10", "symbols.txt short.txt", 3 * MILLION),
    **on_each("learn-32", "learn FILE --from hidden-32.toml --iterations 10", "symbols.txt short.txt", 300_000),
    "learn-search": Job("learn short.txt --states 4 --iterations 10 --seed 1", 300_000),
    "memory-recall": Job("memory recall memory-search --lists {size} --steps 200", 100_000, 1, 0),
    "memory-recall-large": Job("memory recall lexicon.toml --lists {size} --steps 10", 100_000),
    "memory-score": Job("memory score lists.csv --categories categories.csv", 30_000),
    "memory-likelihood": Job("memory score lists.csv --network small-lexicon.toml", 30_000),
    "memory-likelihood-large": Job("memory score lists.csv --network lexicon.toml", 30_000),
    "memory-likelihood-surfer": Job("memory score lists.csv --network lexicon.toml --damping 0.9", 10_000),
    "memory-infer": Job("memory infer one-person.csv --seed 1", 100, 4, 2),
    "memory-compare": Job("memory compare lists.csv --seed 1", 60),
    "report": Job("report answers.csv", 300_000),
    **{f"snapshot-{view}": Job(f"snapshot hubs.txt --undirected --steps 10 --view {view}", MILLION) for view in VIEWS},
    **on_each("snapshot", "snapshot FILE --steps 10", f"{THIN} board.toml", MILLION),
    **on_each("snapshot", "snapshot FILE --steps {size}", GROWN, 100_000),
    "snapshot-far": Job("snapshot animals --steps {size} --keys Left", 100 * MILLION, 1, 0),
}


def flags(job: Job, small: Run, large: Run) -> list[str]:
    if failure := small.failure or large.failure:
        return [failure]
    costs = [
        ("time", large.processor_seconds / max(small.processor_seconds, LEAST_SECONDS), TIME_SLACK * 10**job.time),
        ("memory", large.megabytes / max(small.megabytes, LEAST_MEGABYTES), MEMORY_SLACK * 10**job.memory),
    ]
    return [f"{name} grows {growth:.0f} times" for name, growth, allowed in costs if growth > allowed]


def main() -> int:
    bench, flagged = Bench.from_arguments(__doc__, JOBS, runs=1, timeout=30), False
    print_header("job", "size", "seconds at a tenth", "seconds", "MB at a tenth", "MB", "flags")
    for name in bench.jobs:
        job = JOBS[name]
        size = max(10, round(job.size * bench.scale))
        runs = [bench.run(job.command, size // 10), bench.run(job.command, size)]
        found = flags(job, *runs)
        seconds, megabytes = (f"{run.processor_seconds:.2f}" for run in runs), (f"{run.megabytes:.0f}" for run in runs)
        print_row(name, f"{size:,}", *seconds, *megabytes, "; ".join(found))
        flagged |= bool(found)
    return int(flagged)


if __name__ == "__main__":
    sys.exit(main())
