"""Long runs: the loop, progress, Ctrl-C and saving, written once for every task."""

from __future__ import annotations

import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any, Generic, TypeVar

from pbnn import _c as c
from pbnn import _convert as convert
from pbnn._errors import ArgumentError
from pbnn._ffi import Function, Handle

R = TypeVar("R")

# True shows a tqdm bar. A function is called with the task after each slice of work.
Progress = bool | Callable[[Any], object] | None

BAR_FORMAT = "{l_bar}{bar}| {elapsed}<{remaining}{postfix}"


@cache
def reason_text(reason: int) -> str:
    return str(c.stop_reason_text(reason).decode())


@dataclass(frozen=True, eq=False, repr=False)
class Result:
    """What every run reports.

    Attributes:
        stop_reason: "done", "target", "evaluations", "time", "cancelled", "stalled", "iterations",
            or "running" for a result read on the way.
        evaluations: The work done. As the `evaluations` option, it replays a run.
        seconds: Wall time spent in the work itself.
        shard: For one shard of several, the saved job, which `pbnn.merge` takes from the result.
    """

    stop_reason: str
    evaluations: int
    seconds: float
    shard: str | None

    def __repr__(self) -> str:
        return f"<Result: {self.stop_reason} after {self.evaluations:,} evaluations>"


class Interrupted(KeyboardInterrupt):
    """Ctrl-C during a long call. `result` is what had been found, and `job` the stopped task."""

    def __init__(self, job: Task[Any]) -> None:
        super().__init__("what was found so far is in this exception's `result`")
        self.job = job

    @cached_property
    def result(self) -> Any:
        """The result so far. Raises StateError if the task has none."""
        return self.job.result()

    def __reduce__(self) -> tuple[type[KeyboardInterrupt], tuple[()]]:
        return KeyboardInterrupt, ()


class Task(ABC, Generic[R]):
    """Work that is done in short slices."""

    @abstractmethod
    def advance(self) -> bool:
        """Do one slice of work, and say whether there is more."""

    @abstractmethod
    def cancel(self) -> None:
        """Stop at the next advance, keeping the results. Any thread may call it."""

    @abstractmethod
    def result(self) -> R:
        """The result so far."""

    @property
    def progress(self) -> float | None:
        """An estimate of the share that is done, from 0 to 1, or None."""
        return None

    def _status(self) -> str:
        """A few words for the progress bar."""
        return ""

    def run(self, progress: Progress = None) -> R:
        """Work to the end, and return the result.

        `progress` is True for a tqdm bar, or a function that gets this task after each slice.
        Ctrl-C raises `Interrupted`.
        """
        try:
            if progress is None:
                while self.advance():
                    pass
            else:
                for _ in self._slices(progress):
                    pass
            return self.result()
        except KeyboardInterrupt as interrupt:
            raise self._interrupted() from interrupt

    def _interrupted(self) -> Interrupted:
        # The last advance writes the checkpoint, if there is one.
        self.cancel()
        self.advance()
        return Interrupted(self)

    def _slices(self, progress: Progress) -> Iterator[None]:
        with self._reporter(progress) as report:
            running = True
            while running:
                running = self.advance()
                report(self)
                yield

    @contextmanager
    def _reporter(self, progress: Progress) -> Iterator[Callable[[Any], object]]:
        if callable(progress):
            yield progress
        elif not progress:
            yield lambda _: None
        else:
            with _bar(type(self).__name__.removesuffix("Job").lower(), self.progress) as bar:

                def draw(_: object) -> None:
                    bar.set_postfix_str(self._status(), refresh=False)
                    share = self.progress
                    bar.n = bar.n + 1 if share is None else share
                    bar.update(0)

                yield draw


def _bar(title: str, share: float | None) -> Any:
    try:
        from tqdm.auto import tqdm
    except ImportError as error:
        raise ImportError("progress=True needs tqdm: pip install 'pbnn[progress]'") from error
    if share is None:
        return tqdm(desc=title, miniters=0)
    return tqdm(desc=title, total=1.0, bar_format=BAR_FORMAT, miniters=0)


class Job(Task[R]):
    """A long run in C. `advance()` works for about 50 ms, without the GIL.

    Threads may share a job: they take turns.
    """

    def __init__(self, owner: Handle, job: int) -> None:
        self._handle = owner
        self._job = job
        self._lock = threading.RLock()

    @abstractmethod
    def _read(self) -> R:
        """The result, read while the lock is held."""

    def _ask(self, function: Function, *arguments: object) -> Any:
        with self._lock:
            return function(self._job, *arguments)

    def _outcome(self) -> tuple[str, int, float, str | None]:
        """The fields of `Result`."""
        job = self._job
        reason = c.job_stop_reason(job)
        shard = c.job_to_json(job) if reason and c.job_shard_count(job) > 1 else None
        return reason_text(reason), c.job_evaluations(job), c.job_seconds(job), shard

    def advance(self) -> bool:
        with self._lock:
            c.job_advance(self._job)
            return not c.job_stop_reason(self._job)

    def cancel(self) -> None:
        c.job_cancel(self._job)

    def result(self) -> R:
        with self._lock:
            return self._read()

    def limit(self, evaluations: int) -> None:
        """Lower the budget to this many evaluations in all."""
        self._ask(c.job_limit, convert.unsigned(evaluations, "evaluations", 64))

    @property
    def stop_reason(self) -> str:
        """Why the job stopped, or "running"."""
        return reason_text(self._ask(c.job_stop_reason))

    @property
    def progress(self) -> float:
        """An estimate of the share that is done, from 0 to 1."""
        return float(self._ask(c.job_progress))

    @property
    def seconds_left(self) -> float | None:
        """An estimate, or None while there is nothing to base it on."""
        left: float = self._ask(c.job_seconds_left)
        return left if left >= 0 else None

    @property
    def evaluations(self) -> int:
        """The evaluations spent."""
        return int(self._ask(c.job_evaluations))

    @property
    def seconds(self) -> float:
        """Wall time spent working."""
        return float(self._ask(c.job_seconds))

    @property
    def threads(self) -> int:
        """The most threads that the job uses."""
        return int(self._ask(c.job_threads))

    def _status(self) -> str:
        return f"{self.evaluations:,} evaluations"

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self.stop_reason}, {self.progress:.0%}, {self._status()}>"

    def __reduce__(self) -> Any:
        raise TypeError("a job cannot be pickled; pickle its result, or use a checkpoint")


class ShardedJob(Job[R]):
    """A job that takes the `checkpoint` and `shard` options."""

    @classmethod
    def _adopt(cls, handle: Handle, job: int) -> Any:
        adopted = cls.__new__(cls)
        Job.__init__(adopted, handle, job)
        return adopted

    @property
    def shard(self) -> tuple[int, int]:
        """(I, M) for part I of M, counted from 1."""
        return self._ask(c.job_shard), self._ask(c.job_shard_count)

    def save(self, path: convert.Path) -> None:
        """Write the settings and results so far, as a checkpoint or a shard."""
        self._ask(c.job_save, convert.path(path))

    def to_json(self) -> str:
        """The text that `save` writes."""
        return str(self._ask(c.job_to_json))

    def merge(self, others: Iterable[Shard]) -> None:
        """Make this stopped shard into the whole job, by adding the others. Then `run` it."""
        self._ask(c.job_merge, collect(others))


# A saved job's file, a job, the result of one shard, or the text of `to_json`.
Shard = convert.Path | ShardedJob[Any] | Result


def _saved_text(shard: Shard) -> str | None:
    if isinstance(shard, ShardedJob):
        return shard.to_json()
    if isinstance(shard, Result):
        if shard.shard is None:
            raise ArgumentError("a result can be merged only if it is of one shard of several")
        return shard.shard
    return shard if isinstance(shard, str) and shard.startswith("{") else None


def collect(shards: Iterable[Shard]) -> Handle:
    """Shards, as C collects them."""
    collection: Handle = c.shards_new()
    for number, shard in enumerate([shards] if isinstance(shards, (str, bytes)) else shards, 1):
        text = _saved_text(shard)
        if text is not None:
            data = text.encode()
            c.shards_add_json(collection, data, len(data), b"item %d" % number)
        elif not isinstance(shard, (ShardedJob, Result)):
            c.shards_add_file(collection, convert.path(shard))
    return collection
