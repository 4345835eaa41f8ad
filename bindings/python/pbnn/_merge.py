"""Joining shards."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from pbnn import _c as c
from pbnn._analysis import Analysis, AnalysisJob
from pbnn._census import Census, CensusJob
from pbnn._ffi import borrow
from pbnn._job import Progress, Shard, ShardedJob, collect
from pbnn._network import Network
from pbnn._search import Search, SearchJob


def merge(shards: Iterable[Shard], *, progress: Progress = None) -> Analysis | Search | Census:
    """Join all the shards of an analysis, search or census, or read back one whole saved job.

    Each is a saved file, a job, the text of its `to_json`, or the result of a shard.
    """
    collection = collect(shards)
    task = c.shards_task(collection)
    job: ShardedJob[Any]
    if task == b"analysis":
        handle = c.analysis_merge(collection)
        network = Network._adopt(borrow(c.NET, c.analysis_net(handle), handle))
        job = AnalysisJob._merged(handle, network)
    elif task == b"search":
        handle = c.search_merge(collection)
        job = SearchJob._adopt(handle, c.search_job(handle))
    else:
        handle = c.census_merge(collection)
        job = CensusJob._adopt(handle, c.census_job(handle))
    result: Analysis | Search | Census = job.run(progress)
    return result
