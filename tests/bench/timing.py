"""Runs the timers, the command line and the peers."""

import json
import os
import re
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Command = Sequence[str | Path]


@dataclass
class Stages:
    """Medians in seconds, over the runs after the first."""

    device: str
    seconds: dict[str, float]
    total: float
    first_total: float
    row: dict[str, Any]
    gpu_bytes: float | None  # The pool keeps what it has had, so this is the peak, less CUDA's own.
    expected_bytes: float | None  # Of a volume.

    @property
    def solver(self) -> float:
        return self.seconds.get("Setting up", 0) + self.seconds.get("Iterating", 0)


@dataclass
class Process:
    seconds: float
    peak_bytes: float
    output: str
    stages: dict[str, float]  # What `--timings` prints, in seconds.


def gpu_bytes_in_use() -> float:
    query = ["nvidia-smi", "--query-gpu=memory.used", "--format=csv,noheader,nounits"]
    return sum(map(float, subprocess.check_output(query, text=True).split())) * 2**20


def time_stages(command: Command, repeats: int, weigh: bool) -> Stages:
    """Raises if the solve does not converge, or if its row is not the same every time."""
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1) as timer:
        assert timer.stdin and timer.stdout
        device = timer.stdout.readline().strip()
        idle = gpu_bytes_in_use() if weigh else 0
        runs = []
        while device and len(runs) <= repeats:
            timer.stdin.write("\n")
            if not (line := timer.stdout.readline()):
                break
            runs.append(json.loads(line))
        gpu_bytes = gpu_bytes_in_use() - idle if weigh else None
    if timer.returncode != 0:
        raise subprocess.CalledProcessError(timer.returncode, command)
    row = runs[0]["row"]
    if not row["converged"] or any(run["row"] != row for run in runs):
        raise RuntimeError(f"{command[1]}: the solve did not converge, or did not repeat")

    first, *rest = (sum((Counter({name: spent}) for name, spent in run["stages"]), Counter()) for run in runs)
    seconds = {name: statistics.median(run[name] for run in rest) for name in first}
    return Stages(
        device,
        seconds,
        statistics.median(run.total() for run in rest),
        first.total(),
        row,
        gpu_bytes,
        runs[0]["expected_bytes"] or None,
    )


def on_cores(count: int) -> list[str]:
    """What to put before a command."""
    return [
        "taskset",
        "--cpu-list",
        ",".join(map(str, sorted(os.sched_getaffinity(0))[:count])),
    ]


def time_process(command: Command, repeats: int) -> Process:
    """The run of median length."""

    def once() -> Process:
        start = time.perf_counter()
        with tempfile.TemporaryFile("w+") as log:
            with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=log, text=True) as process:
                assert process.stdout
                output = process.stdout.read()
                _, status, usage = os.wait4(process.pid, 0)
            seconds = time.perf_counter() - start
            log.seek(0)
            messages = log.read()
        if status != 0:
            raise RuntimeError(f"{shlex.join(map(str, command))} failed:\n{messages}")
        stages = {stage: float(spent) for spent, stage in re.findall(r"timing: +(\S+) s  (.*)", messages)}
        return Process(seconds, usage.ru_maxrss * 1024, output, stages)

    return sorted((once() for _ in range(repeats)), key=lambda run: run.seconds)[repeats // 2]


def run_peer(name: str, file: Path | str = "", before: Command = ()) -> tuple[dict[str, float], Process]:
    process = time_process([*before, sys.executable, Path(__file__).with_name("peers.py"), name.lower(), file], 1)
    return json.loads(process.output.splitlines()[-1]), process
