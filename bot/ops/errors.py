"""The errors that Viva reports to people."""


class VivaError(Exception):
    """A failure whose message is one line, fit to show, that names the cause and what to do."""


class StorageError(VivaError):
    """The database could not be read or written. Nothing was changed."""


class ModelError(VivaError):
    """A pretrained model could not be fetched or loaded."""


class BusyError(VivaError):
    """More is waiting than the tutor will queue. Nothing was changed, so it is safe to try again."""


class TooLongError(VivaError):
    """A message is past the stated limit."""
