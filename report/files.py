"""Writing files so that a failed or interrupted run loses nothing."""

import os
import secrets
import signal
import stat
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from proofaudit.verify.errors import InputError


def require_writable(path: Path) -> None:
    """Refuse before the work what would fail after it."""
    if path.is_dir():
        raise InputError(f"{path} is a folder")
    if not path.parent.is_dir():
        raise InputError(f"there is no folder {path.parent}")
    if not os.access(path if path.exists() else path.parent, os.W_OK):
        raise InputError(f"{path} cannot be written")


def write_file(path: Path, content: str | bytes) -> None:
    """Write all of `content`, or leave `path` as it was."""
    if path.exists() and not path.is_file() and not path.is_dir():
        path.write_bytes(_encoded(content))  # a device or a pipe cannot be replaced
    else:
        write_files({path: content})


def write_files(contents: Mapping[Path, str | bytes]) -> None:
    """Write every file beside its place first, and only then move them all in."""
    for path in contents:
        require_writable(path)
    staged: dict[Path, Path] = {}
    try:
        for path, content in contents.items():
            target = path.resolve()
            staged[target] = target.with_name(f".proofaudit-{secrets.token_hex(8)}.tmp")
            _stage(staged[target], path, _encoded(content))
        with _uninterrupted():
            for target, draft in staged.items():
                draft.replace(target)
    finally:
        for draft in filter(os.path.exists, staged.values()):
            draft.unlink()


def _stage(draft: Path, path: Path, content: bytes) -> None:
    try:
        draft.write_bytes(content)
        if path.exists():
            draft.chmod(stat.S_IMODE(path.stat().st_mode))
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None


def _encoded(content: str | bytes) -> bytes:
    return content.encode(errors="backslashreplace") if isinstance(content, str) else content


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """An interrupt inside the block takes effect after it."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    caught: list[int] = []
    handlers = {
        number: signal.signal(number, lambda number, _: caught.append(number))
        for number in (signal.SIGINT, signal.SIGTERM)
    }
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
        for pending in caught:
            signal.raise_signal(pending)
