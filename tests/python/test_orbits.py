"""Analyses, searches and censuses, against values from exhaustive enumeration."""

import gc
import itertools
import pickle

import numpy as np
import pytest

import pbnn


def copied(value):
    return pickle.loads(pickle.dumps(value))


def test_analysis(net7):
    result = net7.analyze(transients=True)
    assert [(o.period, o.basin, o.transient) for o in result.orbits] == [(42, 126, 3), (2, 2, 0)]
    assert (result.gbpo, result.complete, result.f1, result.n) == (True, True, 126 / 128, 7)
    assert (result.max_transient, result.orbit_count, result.state_count) == (3, 2, 128)
    assert result.orbits[-1].state == "0000000"
    assert pbnn.state_text(result.orbits.states[0]) == result.orbits[0].state
    assert result.orbits[::-1] == list(result.orbits)[::-1]
    assert "a GBPO" in repr(result)
    assert "period=42" in repr(result)
    assert net7.analyze().orbits[0].transient is None


def test_results_outlive_their_network_and_pickle():
    result = pbnn.Network(rule=193, n=12).analyze(leaves=True, top=4)
    orbits = pbnn.Network(cn=1, n=7).analyze().orbits
    gc.collect()
    assert orbits.basins.tolist() == [35, 35, 28, 14, 7, 7, 2]
    states = pbnn.unpack(np.arange(4096)[:, None], 12)
    leaves = np.setdiff1d(np.arange(4096), pbnn.pack(result.network.step(states)))
    for analysis in (result, copied(result)):
        assert (analysis.orbit_count, analysis.orbits.basins.tolist()) == (11, [831] * 4)
        assert analysis.leaf_count == len(leaves) == 1971
        assert np.array_equal(pbnn.pack(analysis.leaves())[:, 0], leaves)
        assert np.array_equal(np.concatenate(list(analysis.leaf_batches(657))), analysis.leaves())
        assert analysis.locate(analysis.orbits[2].state) == (2, 0)
        assert analysis.locate(0).rank is None


def test_trace_and_orbit(net7):
    least = net7.analyze().orbits[0].state
    traces = [net7.trace(state) for state in range(1, 127)]
    assert {trace[1:] for trace in traces} == {(42, least)}
    assert max(trace.transient for trace in traces) == 3
    orbit = net7.orbit(1)
    assert np.array_equal(net7.step(orbit), np.roll(orbit, -1, 0))
    assert orbit.shape == (42, 7)
    with pytest.raises(pbnn.LimitError):
        net7.trace(1, max_steps=41)


def test_a_sample_is_an_estimate(net7):
    sample = copied(net7.sample(evaluations=4000, seed=2**64 - 1))
    first = sample.orbits[0]
    assert (first.period, sample.count, sample.orbits.hits.sum()) == (42, 4000, 4000)
    assert first.low < first.estimated_share == sample.orbits.estimated_shares[0] < first.high
    assert abs(first.estimated_share - 126 / 128) < 0.01
    assert "ESTIMATE" in repr(sample)
    assert not hasattr(sample, "gbpo")


def test_robustness(net7):
    upsets = net7.orbit(1)[:, None] ^ np.eye(7, dtype=np.int8)
    returned = np.count_nonzero(upsets.sum(-1) % 7)
    exact = copied(net7.robustness(1))
    assert (exact.exact, exact.period, exact.upsets, exact.returned) == (True, 42, 294, returned)
    assert exact.low == exact.share == exact.high == returned / 294
    assert "ESTIMATE" not in repr(exact)
    assert "ESTIMATE" in repr(net7.robustness(1, bits=2, evaluations=50))


def test_search_reports_real_gbpos():
    job = pbnn.SearchJob(9, cn=1, algorithm="paper", generations=20)
    found = copied(job.run())
    assert found.algorithm == job.options["algorithm"] == "paper"
    assert found.gbpo_count == len(found.gbpos) == sum(found.periods.values()) > 5
    for gbpo in found.gbpos[:5]:
        analysis = gbpo.network().analyze()
        assert (analysis.gbpo, analysis.orbits[0].period) == (True, gbpo.period)
    assert job.network().perm == found.gbpos[0].perm
    assert found.periods_at(5) == job.periods(5) != found.periods


def test_search_goals():
    smallest = pbnn.search(12, goal="smallest", period=10)
    assert (smallest.n, smallest.minimal, smallest.gbpos[0].period) == (5, True, 10)
    rules = (43, 43, 43, 77, 43, 43, 43)
    mixed = pbnn.search(7, rule=rules, evaluations=2000).gbpos[0]
    assert mixed.rule == rules
    assert mixed.network().analyze().gbpo
    with pytest.raises(pbnn.ImpossibleError):
        pbnn.search(7, cn=0)


def test_census_and_its_stream():
    census = copied(pbnn.census(7, cn=1, list=True))
    assert (census.classes, census.gbpo_count, census.longest.period) == (726, 27, 42)
    assert census.complete
    assert len(census.gbpos) == sum(census.periods.values()) == 27
    job = pbnn.CensusJob(7, cn=1, list=True)
    assert list(itertools.chain.from_iterable(job.stream())) == list(census.gbpos)
    assert (job.result().gbpo_count, len(job.result().gbpos)) == (27, 0)
    with pytest.raises(pbnn.StateError, match="list"):
        next(pbnn.CensusJob(7, cn=1).stream())


def test_shards_merge_from_results_files_and_jobs(tmp_path):
    whole = pbnn.census(9, cn=1)
    jobs = [pbnn.CensusJob(9, cn=1, shard=(i, 4)) for i in (1, 2, 3, 4)]
    results = [job.run() for job in jobs]
    assert not results[0].complete
    jobs[1].save(tmp_path / "2.json")
    shards = [copied(results[0]), tmp_path / "2.json", jobs[2], jobs[3].to_json()]
    merged = pbnn.merge(shards)
    assert (merged.complete, merged.gbpo_count, merged.periods) == (True, 1174, whole.periods)
    with pytest.raises(pbnn.ArgumentError, match="4"):
        pbnn.merge(shards[:3])
    with pytest.raises(pbnn.Error):
        pbnn.merge([])
    jobs[0].merge(shards[1:])
    assert (jobs[0].run().periods, jobs[0].shard) == (whole.periods, (1, 1))


@pytest.mark.parametrize("transients", [False, True])
def test_analysis_shards(transients):
    net = pbnn.Network(rule=193, n=12)
    parts = [net.analyze(shard=f"{i}/2", transients=transients) for i in (1, 2)]
    assert "INCOMPLETE" in repr(parts[0])
    merged = pbnn.merge(parts)
    assert list(merged.orbits) == list(net.analyze(transients=transients).orbits)
    assert copied(merged).network.rule == 193


def test_search_shards_and_checkpoints(tmp_path):
    def search(**options):
        return pbnn.search(9, cn=1, **{"evaluations": 20000, **options})

    whole = list(search().gbpos)
    assert list(pbnn.merge(search(shard=(i, 2)) for i in (1, 2)).gbpos) == whole
    search(checkpoint=tmp_path / "search.json", evaluations=5000)
    assert list(search(checkpoint=tmp_path / "search.json").gbpos) == whole
    with pytest.raises(pbnn.ArgumentError, match="seed"):
        search(checkpoint=tmp_path / "search.json", seed=2)
