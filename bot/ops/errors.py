"""The errors that Viva reports to people."""


class VivaError(Exception):
    """A failure whose message is one line, fit to show, that names the cause and what to do."""


class StorageError(VivaError):
    """The database could not be read or written. Nothing was changed."""

    def __init__(self, message: str, detail: str = "") -> None:
        super().__init__(message)
        self.detail = detail  # For the owner and the log only, since it may name a host.


class ModelError(VivaError):
    """A pretrained model could not be fetched or loaded."""


class BusyError(VivaError):
    """More is waiting than the tutor will queue. Nothing was changed, so it is safe to try again."""


class TooLongError(VivaError):
    """A message is past the stated limit."""


def for_owner(error: VivaError) -> str:
    """An error's message, with what learners are not told."""
    detail = error.detail if isinstance(error, StorageError) else ""
    return f"{error} ({detail})" if detail else str(error)
