import pytest

from proofaudit.verify.readers import load


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture
def read(write):
    """A file's claims by id, and its errors as (place, cause)."""

    def read(name, content):
        loaded = load(write(name, content))
        claims = {name: step.claim for name, step in loaded.document.steps.items()}
        return claims, [(str(error.place), error.problem) for error in loaded.errors]

    return read
