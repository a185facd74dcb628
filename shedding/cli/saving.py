"""Save files on disk."""

import os
import tempfile
from pathlib import Path

import click

from shedding.model import limits
from shedding.model.text import quoted

SAVE_TO_READ = click.Path(exists=True, dir_okay=False, path_type=Path)
max_steps_option = click.option(
    "--max-steps", type=click.IntRange(min=1), default=limits.REPLAY_STEPS, metavar="N", help="Allow a longer save."
)


def read_save(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(limits.SAVE_BYTES + 1)


def check_unused(path: Path) -> None:
    if path.exists() and (not path.is_file() or path.stat().st_size):
        message = f"{quoted(path)} already exists. Go on with it with --resume, or choose another name."
        raise click.BadParameter(message, param_hint="'--save'")
    if not path.resolve().parent.is_dir():
        raise click.BadParameter(f"There is no folder {quoted(path.parent)}.", param_hint="'--save'")


def write_save(path: Path, text: str) -> None:
    """Whenever the process dies, the file holds either the old save or the new one, whole."""
    path = path.resolve()
    handle, temporary = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name[:100]}.", suffix=".tmp")
    try:
        with os.fdopen(handle, "w", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            os.fsync(handle)
        os.replace(temporary, path)
    finally:
        Path(temporary).unlink(missing_ok=True)
