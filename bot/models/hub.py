"""Files from the Hugging Face hub, always those of the commit that `revisions.txt` pins."""

import errno
import os
import shutil
from functools import cache
from pathlib import Path

from bot.ops.errors import ModelError
from bot.ops.settings import cache_dir

REVISIONS = Path(__file__).with_name("revisions.txt")

# The hub's client reads this when it is imported. Its other transport, Xet, cannot resume a download.
os.environ["HF_HUB_DISABLE_XET"] = "1"


@cache
def _revisions() -> dict[str, str]:
    lines = (line for line in REVISIONS.read_text().splitlines() if line and not line.startswith("#"))
    return dict(line.split() for line in lines)


def revision(name: str) -> str:
    """The commit of a model that Viva's fitted weights and thresholds were made with."""
    if name not in _revisions():
        raise ModelError(f"The model {name} is not pinned. Run `scripts/pin {name}`.")
    return _revisions()[name]


def folder_for(kind: str, name: str, variant: str) -> Path:
    """Where a converted model is cached. Another revision or variant has another folder."""
    return cache_dir() / kind / f"{name.replace('/', '--')}-{variant}-{revision(name)[:8]}"


def downloads() -> Path:
    """Where files wait to be converted, and where a download that broke off waits to be resumed."""
    return cache_dir() / "hub"


def download(name: str, file: str) -> Path:
    """One of a model's files. It stays in `downloads()` until it is discarded."""
    from huggingface_hub import hf_hub_download

    try:
        return Path(hf_hub_download(name, file, revision=revision(name), cache_dir=downloads()))
    except OSError as error:  # The client's own errors are of this kind too.
        raise failure(name, error) from error


def failure(name: str, error: OSError) -> ModelError:
    """What to say of a download that failed."""
    if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EACCES, errno.EROFS):
        advice = f"{error.strerror}. Free some space in {cache_dir()} or set VIVA_CACHE,"
    else:
        advice = "Check the connection to huggingface.co"
    return ModelError(
        f"Could not fetch the model {name}. {advice} and try again: it resumes where it stopped."
    )


def fetched_bytes(name: str) -> int:
    """How much of a model has been downloaded so far."""
    return sum(file.stat().st_size for file in _own(name).glob("blobs/*"))


def discard(name: str) -> None:
    """Delete a model's downloaded files, once they have been converted."""
    shutil.rmtree(_own(name), ignore_errors=True)


def _own(name: str) -> Path:
    return downloads() / f"models--{name.replace('/', '--')}"
