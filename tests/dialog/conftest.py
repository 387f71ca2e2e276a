import pytest

from tests.dialog.talker import Talker


@pytest.fixture
def kim(tutor, db):
    """A learner with a home of their own and a clock that stands still."""
    return Talker(tutor.dialog, db)
