"""Loads a `gridglance serve` of its own, on loopback. It needs Linux's /proc.

python -m tools.benchmark_server [IMAGE_FOLDER] [--seconds N]
"""

from __future__ import annotations

import argparse
import http.client
import json
import os
import random
import re
import socket
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

from gridglance.files import IMAGE_SUFFIXES
from gridglance.solver import new_puzzle, solve

SAMPLES = Path(__file__).parents[1] / "samples"
CLIENTS = 8
NEIGHBOURS = 4
CHUNKED = b"POST /api/solve HTTP/1.1\r\nHost: localhost\r\nTransfer-Encoding: chunked\r\n\r\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=180, help="of the load on memory")
    parser.add_argument("images", type=Path, nargs="?", default=SAMPLES)
    given = parser.parse_args()
    command = [sys.executable, "-m", "gridglance", "serve", "--no-browser", "--port", "0"]
    with ExitStack() as stack:
        home = {"GRIDGLANCE_HOME": stack.enter_context(tempfile.TemporaryDirectory())}
        server = subprocess.Popen(command, stdout=subprocess.PIPE, env=os.environ | home)
        stack.enter_context(server)
        stack.callback(server.terminate)
        assert server.stdout
        port = int(re.findall(rb":(\d+)/", server.stdout.readline())[0])
        time_waits(port)
        watch_memory(port, server.pid, given.images, given.seconds)
    print(f"Load average: {os.getloadavg()[1]:.1f} on {os.cpu_count()} cores")


def time_waits(port: int) -> None:
    screenshot = (SAMPLES / "sudoku-light.png").read_bytes()
    post(port, screenshot)
    print(f"A screenshot, alone: {post(port, screenshot)[0]:.2f} s")

    with ExitStack() as stack:
        for _ in range(NEIGHBOURS):
            slow = stack.enter_context(socket.create_connection(("127.0.0.1", port)))
            slow.sendall(CHUNKED + b"4\r\n1.3.\r\n")
        print(f"Beside {NEIGHBOURS} slow chunked uploads: {post(port, screenshot)[0]:.2f} s")

    with ThreadPoolExecutor(NEIGHBOURS) as neighbours:
        killers = [neighbours.submit(post, port, hard_killer(seed)) for seed in range(NEIGHBOURS)]
        time.sleep(0.5)
        wait = post(port, screenshot)[0]
    quickest = min(killer.result()[0] for killer in killers)
    print(f"Beside {NEIGHBOURS} killers of {quickest:.0f} s or more: {wait:.2f} s")

    with socket.create_connection(("127.0.0.1", port)) as huge:
        start = time.perf_counter()
        huge.sendall(CHUNKED + b"%x\r\n" % 150_000_000)
        status = huge.recv(12).decode()
        print(f"A chunk of 150 MB: {status} in {time.perf_counter() - start:.2f} s")


def watch_memory(port: int, process: int, images: Path, seconds: int) -> None:
    pictures = [p.read_bytes() for p in sorted(images.iterdir()) if p.suffix in IMAGE_SUFFIXES]
    end = time.monotonic() + seconds

    def client(seed: int) -> int:
        choices, count = random.Random(seed), 0
        while time.monotonic() < end:
            post(port, choices.choice(pictures), "/api/answer")
            count += 1
        return count

    with ThreadPoolExecutor(CLIENTS) as clients:
        counts, levels = clients.map(client, range(CLIENTS)), []
        for _ in range(6):
            time.sleep(seconds / 6)
            levels.append(megabytes(process, "VmRSS"))
        print(f"{CLIENTS} clients, {sum(counts)} answers in {seconds} s: {levels} MB")
    print(f"Peak: {megabytes(process, 'VmHWM')} MB")


def hard_killer(seed: int) -> bytes:
    """No givens, and cages so scattered that their sums hardly narrow the search."""
    solution = solve(new_puzzle("sudoku", "easy", seed)).solution
    assert solution
    cages: list[dict[int, int]] = []
    for cell in random.Random(seed).sample(range(81), 81):
        fitting = (cage for cage in cages if len(cage) < 4 and solution[cell] not in cage)
        if (cage := next(fitting, None)) is None:
            cages.append(cage := {})
        cage[solution[cell]] = cell
    named = [",".join(f"r{c // 9 + 1}c{c % 9 + 1}" for c in cage.values()) for cage in cages]
    line = " ".join(f"{sum(cage)}={cells}" for cage, cells in zip(cages, named, strict=True))
    return f"# cages: {line}\n{'.' * 81}".encode()


def post(port: int, body: bytes, route: str = "/api/solve") -> tuple[float, int]:
    """Seconds, and the status."""
    start, connection = time.perf_counter(), http.client.HTTPConnection("127.0.0.1", port)
    connection.request("POST", route, body)
    response = connection.getresponse()
    reply = response.read()
    connection.close()
    if response.status not in (200, 422):
        sys.exit(json.loads(reply)["message"])
    return time.perf_counter() - start, response.status


def megabytes(process: int, field: str) -> int:
    status = Path(f"/proc/{process}/status").read_text()
    return round(int(re.findall(rf"{field}:\s*(\d+)", status)[0]) * 1024 / 1e6)


if __name__ == "__main__":
    main()
