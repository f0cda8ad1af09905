"""Work done in other processes, which start when first needed and are kept for the next job."""

import multiprocessing
import os
import pickle
import signal
import sys
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from threading import Lock, Thread
from typing import Any

from wartable.storage import sifting
from wartable_app.jobs import Job

Listener = Callable[[Any], object]


def _perform(request: bytes, report: Listener) -> Any:
    work, arguments, reports = pickle.loads(request)
    return work(*arguments, report=report) if reports else work(*arguments)


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


def _serve(pipe: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(10)
    sifting.forgive(True)  # As the window does.
    Thread(target=_die_with_parent, daemon=True).start()
    with suppress(EOFError, OSError):
        while True:
            request = pipe.recv_bytes()
            try:
                pipe.send(("done", _perform(request, lambda v: pipe.send(("progress", v)))))
            except Exception as error:
                pipe.send(("failed", error))


class _Worker:
    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")
        self.pipe, theirs = context.Pipe()
        self.process = context.Process(target=_serve, args=(theirs,), daemon=True)
        with theirs:
            self.process.start()


_idle: deque[_Worker] = deque()


def _take_worker() -> _Worker | None:
    """A warm worker, or a new one, or None where processes cannot be started."""
    with suppress(IndexError):
        while True:
            if (worker := _idle.pop()).process.is_alive():
                return worker
    try:
        return _Worker()
    except OSError:
        return None


class ProcessJob(Job[Any]):
    """The job's thread waits on a worker; if `inline`, or with no worker, it does the work."""

    def __init__(
        self,
        work: Callable[..., Any],
        arguments: tuple[Any, ...],
        done: Listener,
        failed: Callable[[Exception], object] | None,
        progress: Listener | None,
        inline: bool,
    ) -> None:
        request = pickle.dumps((work, arguments, progress is not None))
        self._progress = progress
        self._reports: deque[Any] = deque()
        self._worker: _Worker | None = None
        self._lock = Lock()
        super().__init__(lambda: self._ask(request, inline), done, failed)

    def _ask(self, request: bytes, inline: bool) -> Any:
        worker = None if inline else _take_worker()
        if worker is None:
            return _perform(request, self._reports.append)
        with self._lock:
            if self.cancelled:
                _idle.append(worker)
                return None
            self._worker = worker
        try:
            worker.pipe.send_bytes(request)
            kind, value = worker.pipe.recv()
            while kind == "progress":
                self._reports.append(value)
                kind, value = worker.pipe.recv()
        except (EOFError, OSError) as error:
            raise RuntimeError("The worker process stopped unexpectedly.") from error
        with self._lock:
            self._worker = None
            if not self.cancelled:
                _idle.append(worker)
        if kind == "failed":
            raise value
        return value

    def cancel(self) -> None:
        """Drop the result, and kill the worker."""
        with self._lock:
            self.cancelled = True
            if self._worker:
                self._worker.process.kill()

    def deliver_progress(self) -> None:
        while self._progress and self._reports and not self.cancelled:
            self._progress(self._reports.popleft())
