import pytest

from proofaudit.verify.explore.adjust import Changes
from proofaudit.verify.explore.axes import read_axes
from proofaudit.verify.explore.region import region


@pytest.fixture(scope="session")
def region_of():
    """The region of claims written out, as on the command line."""

    def region_of(claims, vary, for_=(), assume=(), let=(), log=()):
        axes = read_axes(vary, log)
        changes = Changes(tuple(for_), tuple(assume), tuple(let))
        texts = [claims] if isinstance(claims, str) else claims
        return region([changes.written(text, axes) for text in texts], axes)

    return region_of
