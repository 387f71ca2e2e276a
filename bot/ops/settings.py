"""Where things are kept, read from the environment."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).resolve().parents[1]


@dataclass(frozen=True)
class Settings:
    """The settings that every command shares. A channel reads its own from `env`."""

    home: Path
    database_url: str | None = field(default=None, repr=False)
    host: str = "127.0.0.1"
    port: int = 5005
    env: Mapping[str, str] = field(default_factory=dict, repr=False)

    @classmethod
    def from_env(cls, env: Mapping[str, str] = os.environ) -> "Settings":
        """Read the `VIVA_` variables. An empty one counts as unset."""
        own = {
            name: value.strip() for name, value in env.items() if name.startswith("VIVA_") and value.strip()
        }
        home = Path(own.get("VIVA_HOME") or platformdirs.user_data_dir("viva")).expanduser()
        return cls(home=home, database_url=own.get("VIVA_DATABASE_URL"), env=own)


def cache_dir() -> Path:
    """The folder of downloaded and trained models, which any number of homes share."""
    return Path(os.environ.get("VIVA_CACHE") or platformdirs.user_cache_dir("viva")).expanduser().absolute()


def project_dir() -> Path:
    """The folder with `config.yml`, `domain.yml` and `data/`: the checkout, or the wheel's copy of it."""
    packaged = _PACKAGE / "project"
    return packaged if packaged.is_dir() else _PACKAGE.parent
