"""Keeps a small server short of everything, and checks each answer and that nothing leaks."""

import argparse
import collections
import fcntl
import multiprocessing
import os
import random
import time

import questions
from client import SANITIZED, Server
from clients import CAST, MAX_CONNECTIONS, PATIENCE, READ_TIMEOUT, Client
from support.process import MIB, wait_until

MAX_MEMORY = 128 * MIB
PEAK_BOUND = MAX_MEMORY + 32 * MIB + MAX_CONNECTIONS * 68 * 1024  # from docs/deployment.md
GROWTH_BOUND = 2 * MIB  # whatever the length of the run, so a longer one finds a smaller leak


def play(role, port, seed, seconds):
    """Runs each kind of one role at least once. Returns the counts, and the first failures."""
    client, end = Client(port, random.Random(seed)), time.monotonic() + seconds
    counts, failures, kinds = collections.Counter(), [], list(CAST[role])
    while not counts or time.monotonic() < end and len(failures) < 3:
        for kind in client.dice.sample(kinds, len(kinds)):
            if time.monotonic() > end and counts.total() >= len(kinds):
                break
            try:
                outcome = CAST[role][kind](client)
            except Exception as error:
                outcome = "FAILED"
                failures.append(f"{kind}: {error!r}")
            counts[kind, outcome] += 1
    client.hang_up()
    return counts, failures


def descriptors(server):
    return len(os.listdir(f"/proc/{server.process.pid}/fd"))


def resting_rss(server):
    """The server keeps up to 16 MiB of freed blocks. The same uploads leave it the same ones."""
    for length in range(MIB, 0, -MIB // 64):
        assert server.post("/walkout", questions.padded(length).body).status == 200
    time.sleep(1.2)  # for it to trim its heap
    return server.memory("VmRSS")


def check_log(server):
    """Anything but JSON there is a sanitizer's report."""
    strange = [line for line in server.log().splitlines() if not line.startswith("{")]
    server.log_file.truncate(0)
    assert not strange, "\n".join(strange)[:8000]


def check_memory(server, pauses):
    if SANITIZED:
        return print("SKIPPED the checks of RSS: sanitizers inflate it")
    (first, before), (last, after) = pauses[0], pauses[-1]
    peak = server.memory("VmHWM")
    print(f"Peak RSS: {peak / MIB:.0f} MiB, of {PEAK_BOUND / MIB:.0f} allowed")
    print("RSS at rest, in MiB:", *(f"{rss / MIB:.1f}" for _, rss in pauses))
    print(f"A leak of {GROWTH_BOUND / (last - first):.0f} bytes a request would fail")
    assert peak <= PEAK_BOUND, "peak RSS is over the bound"
    assert after - before <= GROWTH_BOUND, f"RSS grew by {after - before} bytes"


def soak(server, pool, seconds, seed, counts):
    """Rounds of load, each followed by a quiet pause. The first is the warm-up."""
    rounds, pauses, at_start = max(3, round(seconds / 60)), [], descriptors(server)
    for number in range(rounds):
        roles = [
            (role, server.port, f"{seed} {number} {role}", seconds / rounds)
            for role in range(len(CAST))
        ]
        played = pool.starmap_async(play, roles, 1).get(seconds / rounds + 4 * PATIENCE)
        for more, _ in played:
            counts.update(more)
        check_log(server)
        failures = [failure for _, some in played for failure in some]
        assert not failures, "\n".join(failures)
        wait_until(lambda: server.metric("memory_reserved_bytes") == 0)
        wait_until(lambda: descriptors(server) == at_start)
        if not SANITIZED:
            pauses.append((counts.total(), resting_rss(server)))
    missing = {kind for role in CAST for kind in role} - {kind for kind, _ in counts}
    assert not missing, f"these never ran: {missing}"
    assert any(outcome == "overloaded" for _, outcome in counts), "memory was never short"
    assert counts["idle crowd", "some cut"], "connections were never short"
    check_memory(server, pauses)
    server.process.terminate()
    status = server.process.wait(60)
    check_log(server)
    assert status == 0, f"SIGTERM gave exit status {status}"


def summarize(counts):
    for kind in dict.fromkeys(kind for role in CAST for kind in role):
        outcomes = [f"{n} {outcome}" for (k, outcome), n in sorted(counts.items()) if k == kind]
        print(f"{kind:26}", ", ".join(outcomes))
    print(
        f"{counts.total()} in all; {counts['contest-size', 'overloaded']} of contest size got 503"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seconds", type=float, nargs="?", default=600)
    parser.add_argument("--seed", type=int, default=1)
    arguments, counts = parser.parse_args(), collections.Counter()
    flags = [f"--max-memory={MAX_MEMORY}", f"--max-connections={MAX_CONNECTIONS}"]
    # Processes, because threads would slow each other until they all counted as stalled.
    with multiprocessing.get_context("fork").Pool(len(CAST)) as pool:
        with Server(*flags, f"--read-timeout={READ_TIMEOUT}", "--workers=2") as server:
            fcntl.fcntl(server.log_file, fcntl.F_SETFL, os.O_APPEND)  # so that it can be emptied
            try:
                soak(server, pool, arguments.seconds, arguments.seed, counts)
            finally:
                summarize(counts)
    print("Passed")


if __name__ == "__main__":
    main()
