"""Single files from the Hugging Face hub."""

import shutil
import tempfile
from pathlib import Path

from bot.ops.errors import ModelError


def download(repository: str, name: str, target: Path) -> Path:
    """Fetch one file of a model to `target`, leaving no second copy behind."""
    from huggingface_hub import hf_hub_download
    from huggingface_hub.errors import HfHubHTTPError, LocalEntryNotFoundError
    from requests import RequestException

    with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
        try:
            fetched = hf_hub_download(repository, name, local_dir=scratch)
        except (HfHubHTTPError, LocalEntryNotFoundError, RequestException) as error:
            advice = "Check the connection, then run `viva speech`."
            raise ModelError(f"Cannot download {repository}. {advice}") from error
        shutil.move(fetched, target)
    return target
