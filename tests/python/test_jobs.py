"""Long calls: progress, Ctrl-C, threads, processes and memory."""

import multiprocessing
import os
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

import pbnn
import psoann

FOR_EVER = {"time": 120}


def interrupted(call, kind=pbnn.Interrupted):
    """Presses Ctrl-C, from a thread that can run only if the call releases the GIL."""
    timer = threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT))
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    start = time.thread_time()
    try:
        with pytest.raises(kind) as caught:
            timer.start()
            call()
    finally:
        timer.cancel()
        signal.signal(signal.SIGINT, before)
    # Far above the promise: it tells only that the call did not run to its end.
    assert time.thread_time() - start < 20
    return caught.value


def test_ctrl_c_keeps_a_search_and_writes_its_checkpoint(tmp_path):
    path = tmp_path / "search.json"
    found = interrupted(lambda: pbnn.search(13, cn=1, checkpoint=path, **FOR_EVER)).result
    assert (found.stop_reason, found.gbpo_count > 0) == ("cancelled", True)
    assert pbnn.SearchJob(13, cn=1, checkpoint=path, **FOR_EVER).gbpo_count == found.gbpo_count


def test_ctrl_c_marks_an_analysis_incomplete():
    perm = np.random.default_rng(1).permutation(43) + 1
    result = interrupted(pbnn.Network(cn=1, perm=perm).analyze).result
    assert (result.complete, result.gbpo) == (False, None)
    assert "INCOMPLETE" in repr(result)


def test_ctrl_c_keeps_training_and_swarms():
    table = psoann.Table.from_outputs(np.random.default_rng(1).integers(0, 2, 256))
    result = interrupted(lambda: psoann.train(table, hidden=2, range=3, **FOR_EVER)).result
    assert result.network.check(table).wrong_bits == result.wrong_bits > 0
    best = interrupted(lambda: psoann.minimize(sum, [0, 0], 9, iterations=0)).result
    assert (best.stop_reason, best.cost) == ("cancelled", best.position.sum())


def test_ctrl_c_stops_stepping_and_streams(net7):
    interrupted(lambda: net7.step(1, 10**11), KeyboardInterrupt)
    stop = interrupted(lambda: list(pbnn.CensusJob(15, cn=1, list=True).stream()))
    assert not stop.result.complete


def test_progress_sees_the_job_and_can_cancel_it():
    seen = []

    def watch(job):
        seen.append((job.evaluations, job.progress, job.seconds_left, job.result().gbpo_count))
        if len(seen) == 3:
            job.cancel()

    result = pbnn.search(13, cn=1, progress=watch, **FOR_EVER)
    assert (result.stop_reason, len(seen)) == ("cancelled", 4)
    assert seen[0][0] < seen[2][0] <= result.evaluations
    assert 0 < seen[0][1] < seen[2][1] < 1
    with pytest.raises(ZeroDivisionError):
        pbnn.search(13, cn=1, progress=lambda job: 1 / 0, **FOR_EVER)


def test_progress_bars(capsys):
    pbnn.census(7, cn=1, progress=True)
    assert "census: 100%" in capsys.readouterr().err
    psoann.minimize(sum, [0, 0], 9, iterations=5, progress=True)
    assert "swarm: 5it" in capsys.readouterr().err
    pbnn.census(7, cn=1, progress=False)
    assert capsys.readouterr().err == ""


def test_a_job_can_be_driven_by_hand(net7):
    job = pbnn.SampleJob(net7, threads=2)
    job.limit(100)
    assert (job.stop_reason, job.threads, job.seconds_left) == ("running", 2, None)
    while job.advance():
        pass
    assert (job.result().count, job.stop_reason) == (100, "evaluations")
    with pytest.raises(pbnn.StateError):
        pbnn.AnalysisJob(net7).result()


def test_threads_share_a_job_and_keep_their_own_errors():
    def refusal(cn):
        for _ in range(200):
            with pytest.raises(pbnn.RangeError, match=str(cn)):
                pbnn.cn_rule(cn)

    job = pbnn.CensusJob(10, cn=1)
    with ThreadPoolExecutor(4) as pool:
        counts = set(pool.map(lambda _: job.run().gbpo_count, range(4)))
        list(pool.map(refusal, range(100, 104)))
    assert counts == {pbnn.census(10, cn=1).gbpo_count}


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_processes(method):
    net = pbnn.Network(cn=1, perm="1 2 4 10 11 3 7 12 8 14 16 5 15 9 17 6 13")
    pbnn.census(9, cn=1, threads=2)
    with multiprocessing.get_context(method).Pool(1) as pool:
        analysis = pool.apply_async(net.analyze, (), {"threads": 2}).get(120)
        census = pool.apply_async(pbnn.census, (9,), {"cn": 1, "threads": 2}).get(120)
    assert (analysis.orbits[0].period, census.gbpo_count) == (50, 1174)


def test_handles_and_texts_are_freed(xor):
    def resident():
        return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE")

    def churn(times):
        for _ in range(times):
            pbnn.Network(cn=1, n=7).analyze().network.text("dot")
            xor.netlist().text("testbench")

    churn(100)
    before = resident()
    churn(1500)
    # One network or text lost each time would be over 4 MiB.
    assert resident() - before < 2 << 20
