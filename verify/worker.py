"""Runs a job in another process, so that a time limit holds even inside a library call."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from multiprocessing.connection import Connection
from typing import Any, TypeVar

T = TypeVar("T")
_LONGEST_WAIT = 1e6
_idle: dict[int, list[tuple[Any, Connection]]] = {}


class OutOfTime(Exception):
    """The job ran past its limit, or its process died."""


def _serve(connection: Connection, parent_end: Connection) -> None:
    parent_end.close()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    while True:
        try:
            job, args, seconds = connection.recv()
        except EOFError:
            return
        if hasattr(signal, "alarm"):
            # Ends this process even if its parent is killed first.
            signal.alarm(int(seconds) + 2)
        try:
            reply = True, job(*args)
        except Exception as error:
            reply = False, error
        if hasattr(signal, "alarm"):
            signal.alarm(0)
        connection.send(reply)


def _start() -> tuple[Any, Connection]:
    # A fork is much quicker, but could inherit a lock that another thread holds.
    can_fork = hasattr(os, "fork") and threading.active_count() == 1
    context: Any = multiprocessing.get_context("fork" if can_fork else "spawn")
    ours, theirs = context.Pipe()
    process = context.Process(target=_serve, args=(theirs, ours), daemon=True)
    process.start()
    theirs.close()
    return process, ours


def within(seconds: float, job: Callable[..., T], *args: Any) -> T:
    """The process is kept for the next job, unless it had to be killed."""
    seconds, idle = min(seconds, _LONGEST_WAIT), _idle.setdefault(os.getpid(), [])
    process, connection = idle.pop() if idle else _start()
    reply = None
    try:
        connection.send((job, args, seconds))
        reply = connection.recv() if connection.poll(seconds) else None
    except (EOFError, OSError):
        pass
    finally:
        if reply is None:
            process.kill()
            process.join()
    if reply is None:
        raise OutOfTime
    idle.append((process, connection))
    succeeded, value = reply
    if not succeeded:
        raise value
    result: T = value
    return result
