"""Where the data is, and how the server is reached."""

from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

from platformdirs import user_data_path

_PACKAGE = Path(__file__).resolve().parent
_INSTALLED = (_PACKAGE / "templates").is_dir()

ASSETS = _PACKAGE if _INSTALLED else _PACKAGE.parent
"""The folder that holds templates/ and static/. A wheel carries them inside the package."""


def default_data_dir() -> Path:
    """Never inside a virtual environment, which an uninstall deletes."""
    return user_data_path("scorekeeper", appauthor=False) if _INSTALLED else ASSETS / "instance"


@dataclass(frozen=True)
class Settings:
    data_dir: Path
    database_url: str | None = None
    host: str | None = None
    """`None` for all interfaces."""
    port: int = 8000
    public_url: str | None = None
    trust_localhost: bool = False
    open_sign_up: bool = False
    pocket: bool = False
    """The app runs inside its one user's browser: see docs/pocket.md."""

    @property
    def url_of_database(self) -> str:
        return self.database_url or f"sqlite:///{quote(str(self.data_dir / 'scorekeeper.db'))}"

    @property
    def trusts_localhost(self) -> bool:
        """Not behind a proxy, whose requests can look like those of a local browser."""
        return self.trust_localhost and not self.public_url
