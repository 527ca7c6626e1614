"""Long batches, as real processes."""

import json
import os
import signal
import sys
from pathlib import Path

import pytest

from gridglance.solver import format_line, new_puzzle

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and terminals")


@pytest.fixture
def boards():
    """Enough for worker processes, and for more output than a pipe holds."""
    lines = [format_line(new_puzzle("sudoku", "easy", seed)) for seed in range(7)] * 150
    Path("many.txt").write_text("\n".join(lines))
    return lines


def test_a_long_batch_keeps_its_order(start, boards):
    output, messages = start("solve", "--json", "many.txt").communicate()
    read = [json.loads(line)["board"] for line in output.splitlines()]
    assert ["".join(str(symbol) for row in rows for symbol in row) for rows in read] == boards
    assert messages.endswith(": 1050 answered.\n")


@posix
def test_a_closed_pipe_ends_it_quietly(start, boards):
    process = start("solve", "--json", "many.txt")
    process.stdout.readline()
    process.stdout.close()
    assert (process.stderr.read(), process.wait()) == ("", 141)


@posix
def test_ctrl_c_stops_it_and_its_workers(start, boards):
    def hear_ctrl_c():  # A shell makes its background jobs deaf to it.
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    process = start("solve", "--json", "many.txt", start_new_session=True, preexec_fn=hear_ctrl_c)
    process.stdout.readline()
    os.killpg(process.pid, signal.SIGINT)
    # The pipes reach their end only once every worker has gone.
    output, messages = process.communicate(timeout=60)
    assert (messages, process.returncode) == ("Stopped.\n", 130)
    assert len(output.splitlines()) < len(boards) - 1


@posix
def test_sigterm_ends_it_quietly(start, boards):
    process = start("solve", "--json", "many.txt")
    process.stdout.readline()
    process.terminate()
    assert (process.communicate(timeout=60)[1], process.returncode) == ("", 143)


@posix
def test_workers_do_not_outlive_a_killed_batch(start, boards):
    process = start("solve", "--json", "many.txt")
    process.stdout.readline()
    process.kill()
    assert "Traceback" not in process.communicate(timeout=60)[1]


@posix
def test_a_terminal_shows_a_progress_bar_while_results_stay_on_standard_output(start):
    screen, terminal = os.openpty()
    process = start(
        "read",
        "--line",
        "1..4.4.22..3.3.1",
        "1234341221434321",
        stderr=terminal,
        env={"TERM": "xterm"},
    )
    assert process.communicate()[0] == "1004040220030301\n1234341221434321\n"
    assert b"2/2" in os.read(screen, 65536)
    os.close(screen)
    os.close(terminal)
