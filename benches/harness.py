"""What the two scripts share: their arguments, and a measured run of walklab.

Runs go through GNU `time`, since a direct child of Python is charged with Python's own peak memory.
"""

import argparse
import shlex
import subprocess
import time
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

import inputs

TARGET = Path(__file__).resolve().parent.parent / "target"


@dataclass(frozen=True)
class Run:
    seconds: float
    processor_seconds: float
    megabytes: float
    failure: str | None


@dataclass
class Bench:
    jobs: list[str]
    walklab: Path
    data: Path
    seed: int
    scale: float
    runs: int
    timeout: float

    @classmethod
    def from_arguments(cls, description: str, jobs: Collection[str], runs: int, timeout: float) -> "Bench":
        parser = argparse.ArgumentParser(description=description, epilog="Jobs: " + ", ".join(jobs))
        parser.add_argument("jobs", nargs="*", metavar="JOB", help="a job, or the start of some jobs' names")
        parser.add_argument("--walklab", type=Path, default=TARGET / "release/walklab", help="the binary to time")
        parser.add_argument("--data", type=Path, default=TARGET / "inputs", help="where inputs are made and kept")
        parser.add_argument("--seed", type=int, default=1)
        parser.add_argument("--scale", type=float, default=1, help="multiplies each job's size")
        parser.add_argument("--runs", type=int, default=runs, help="the best of this many counts")
        parser.add_argument("--timeout", type=float, default=timeout, help="in seconds, for a run of walklab")
        bench = cls(**vars(parser.parse_args()))
        for start in bench.jobs:
            if not any(job.startswith(start) for job in jobs):
                parser.error(f"no job's name starts with {start}")
        if not bench.walklab.is_file():
            parser.error(f"there is no {bench.walklab}: run `cargo build --release`")
        bench.jobs = [job for job in jobs if job.startswith(tuple(bench.jobs) or "")]
        return bench

    def folder(self, size: int) -> Path:
        return self.data / f"seed-{self.seed}-size-{size}"

    def run(self, command: str, size: int) -> Run:
        """Makes the inputs that a command names, and times it. What it prints is left in `output`."""
        words, folder = shlex.split(command.format(size=size)), self.folder(size)
        folder.mkdir(parents=True, exist_ok=True)
        for name in words:
            if name.removesuffix(".gz") in inputs.FILES:
                inputs.make(name, folder, self.seed, size)
        return min((self._run_once(words, folder) for _ in range(self.runs)), key=lambda run: run.seconds)

    def _run_once(self, words: list[str], folder: Path) -> Run:
        command = ["time", "-f", "%U %S %M", "timeout", str(self.timeout), self.walklab.resolve(), *words]
        with open(folder / "output", "wb") as output:
            start = time.perf_counter()
            ended = subprocess.run(command, cwd=folder, stdout=output, stderr=subprocess.PIPE, text=True)
            seconds = time.perf_counter() - start
        *messages, usage = ended.stderr.splitlines()
        user, system, kilobytes = map(float, usage.split())
        errors = (message for message in messages if not message.startswith("note"))
        failure = {0: None, 124: "timed out"}.get(ended.returncode, next(errors, "failed"))
        return Run(seconds, user + system, kilobytes / 1000, failure)


def print_row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def print_header(*names: str) -> None:
    print_row(*names)
    print("|---" * len(names) + "|")
