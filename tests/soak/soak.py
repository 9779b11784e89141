"""Keeps a small server short of everything, and checks each answer and that nothing leaks.

Each round starts a server on settings that are drawn from the seed, and loads it in spells.
"""

import argparse
import collections
import fcntl
import multiprocessing
import os
import random
import time

import questions
from client import SANITIZED, Server
from clients import CAST, MAX_CONNECTIONS, MEMORIES, REPLY_TIMEOUT, READ_TIMEOUT, Client, Settings
from support.process import MIB, wait_until

OVERHEAD = 32 * MIB + MAX_CONNECTIONS * 68 * 1024  # beside --max-memory: docs/deployment.md
GROWTH_BOUND = 2 * MIB  # whatever the length of the run, so a longer one finds a smaller leak


def play(role, port, settings, seed, seconds):
    """Runs each kind of one role at least once. Returns the counts, and the first failures."""
    client, end = Client(port, settings, random.Random(seed)), time.monotonic() + seconds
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


def resting_rss(server):
    """The server keeps up to 16 MiB of freed blocks. The same uploads leave it the same ones."""
    for length in range(MIB, 0, -MIB // 64):
        assert server.post("/walkout", questions.padded(length).body).status == 200
    time.sleep(1.2)  # for it to trim its heap
    return server.memory("VmRSS")


def check_log(server, settings):
    """Anything but JSON there is a sanitizer's report."""
    lines = server.log().splitlines()
    server.log_file.truncate(0)
    strange = [line for line in lines if not line.startswith("{")]
    assert not strange, "\n".join(strange)[:8000]
    assert settings.log != "off" or not lines, "the log is not off"
    assert settings.log != "errors" or not any('"status":200' in line for line in lines)


def check_memory(server, settings, pauses):
    if SANITIZED:
        return print("SKIPPED the checks of RSS: sanitizers inflate it")
    (first, before), (last, after) = pauses[0], pauses[-1]
    peak, bound = server.memory("VmHWM"), settings.max_memory + OVERHEAD
    print(f"Peak RSS: {peak / MIB:.0f} MiB, of {bound / MIB:.0f} allowed")
    print("RSS at rest, in MiB:", *(f"{rss / MIB:.1f}" for _, rss in pauses))
    print(f"A leak of {GROWTH_BOUND / (last - first):.0f} bytes a request would fail")
    assert peak <= bound, "peak RSS is over the bound"
    assert after - before <= GROWTH_BOUND, f"RSS grew by {after - before} bytes"


def soak(server, settings, pool, seconds, seed, counts):
    """Spells of load, each followed by a quiet pause. For RSS, the first is the warm-up."""
    spells = max(1 if SANITIZED else 2, round(seconds / 60))
    pauses, at_start = [], server.descriptors()
    for spell in range(spells):
        roles = [
            (role, server.port, settings, f"{seed} {spell} {role}", seconds / spells)
            for role in range(len(CAST))
        ]
        played = pool.starmap_async(play, roles, 1).get(seconds / spells + 4 * REPLY_TIMEOUT)
        for more, _ in played:
            counts.update(more)
        check_log(server, settings)
        failures = [failure for _, some in played for failure in some]
        assert not failures, "\n".join(failures)
        wait_until(lambda: server.metric("memory_reserved_bytes") == 0)
        wait_until(lambda: server.descriptors() == at_start)
        if not SANITIZED:
            pauses.append((counts.total(), resting_rss(server)))
    check_memory(server, settings, pauses)
    server.process.terminate()
    status = server.process.wait(60)
    check_log(server, settings)
    assert status == 0, f"SIGTERM gave exit status {status}"


def run_round(pool, seconds, seed, counts):
    settings = Settings.draw(random.Random(seed))
    print(f"Round {seed}:", *settings.flags(), flush=True)
    limits = [f"--max-connections={MAX_CONNECTIONS}", f"--read-timeout={READ_TIMEOUT}"]
    with Server(*settings.flags(), *limits) as server:
        fcntl.fcntl(server.log_file, fcntl.F_SETFL, os.O_APPEND)  # so that it can be emptied
        soak(server, settings, pool, seconds, seed, counts)


def check_coverage(counts):
    missing = {kind for role in CAST for kind in role} - {kind for kind, _ in counts}
    assert not missing, f"these never ran: {missing}"
    assert any(outcome == "memory full" for _, outcome in counts), "memory was never short"
    assert counts["idle crowd", "some cut"], "connections were never short"


def summarize(counts):
    for kind in dict.fromkeys(kind for role in CAST for kind in role):
        outcomes = [f"{n} {outcome}" for (k, outcome), n in sorted(counts.items()) if k == kind]
        print(f"{kind:26}", ", ".join(outcomes))
    print(f"{counts.total()} in all")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seconds", type=float, nargs="?", default=600)
    parser.add_argument("--seed", type=int, default=1)
    arguments, counts = parser.parse_args(), collections.Counter()
    rounds = max(2, round(arguments.seconds / 120))
    for memory in MEMORIES:
        questions.greedy(memory)  # once for all processes, and not while they are timed
    # Processes, because threads would slow each other until they all counted as stalled.
    with multiprocessing.get_context("fork").Pool(len(CAST)) as pool:
        try:
            for number in range(rounds):
                run_round(pool, arguments.seconds / rounds, f"{arguments.seed}.{number}", counts)
        finally:
            summarize(counts)
    check_coverage(counts)
    print("Passed")


if __name__ == "__main__":
    main()
