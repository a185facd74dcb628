"""Saves and other files on disk. No command writes over what it has not looked at."""

import codecs
import os
import shlex
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

import click

from shedding.cli.locking import Busy, locked, patiently
from shedding.model import limits
from shedding.model.text import printable, quoted

SAVE_TO_READ = click.Path(exists=True, dir_okay=False, path_type=Path)
max_steps_option = click.option("--max-steps", type=click.IntRange(min=1), metavar="N", help="Allow a longer save.")


def read_save(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(limits.LONG_SAVE_BYTES + 1)


def save_or_records(path: Path) -> bytes | Iterator[bytes]:
    """A save is an object, and a record is a list."""
    with path.open("rb") as file:
        is_records = file.read(64).removeprefix(codecs.BOM_UTF8).lstrip().startswith(b"[")
    return _lines(path) if is_records else read_save(path)


def _lines(path: Path) -> Iterator[bytes]:
    with path.open("rb") as file:
        while line := file.readline(limits.SAVE_BYTES + 1):
            yield line


def check_unused(path: Path) -> None:
    if path.exists() and (not path.is_file() or path.stat().st_size):
        message = f"{quoted(path)} already exists. Go on with it with --resume, or choose another name."
        raise click.BadParameter(message, param_hint="'--save'")
    _check_folder(path, "save")


def check_replaceable(path: Path, flag: str, may_replace: Callable[[bytes], bool]) -> None:
    """Refuses, before any work is done, a path that `write_file` would leave alone. The flag names what it holds."""
    _check_folder(path, flag)
    if not _is_free(path, may_replace):
        message = f"{quoted(path)} already exists, and is no {flag}. Choose another name."
        raise click.BadParameter(message, param_hint=f"'--{flag}'")


def _check_folder(path: Path, flag: str) -> None:
    folder = path.resolve().parent
    if not folder.is_dir():
        raise click.BadParameter(f"There is no folder {quoted(path.parent)}.", param_hint=f"'--{flag}'")
    if not os.access(folder, os.W_OK):
        raise click.BadParameter(f"The folder {quoted(path.parent)} cannot be written to.", param_hint=f"'--{flag}'")


class SaveFile:
    """Where one match is kept. It is written over only while it holds what this process last read or wrote."""

    def __init__(self, path: Path, content: bytes = b"") -> None:
        self._path, self._content = path, content

    def keep(self, text: str) -> None:
        content = text.encode()
        if aside := write_file(self._path, content, lambda found: found in (self._content, content)):
            command = f"shedding play --resume {_for_a_shell(aside)}"
            raise taken(self._path, f"This match, with all its moves, is in {aside}. Go on with: {command}")
        self._content = content


def taken(path: Path, remedy: str) -> click.ClickException:
    return click.ClickException(
        printable(f"Another program has changed or is using {path}, so it is left as it is. {remedy}")
    )


def write_file(path: Path, content: bytes, may_replace: Callable[[bytes], bool], private: bool = True) -> Path | None:
    """Whenever the process dies, the file holds either the old content or the new, whole.

    If the file holds something that `may_replace` refuses, the content goes in a new file beside it, which is returned.
    """
    real = path.resolve()
    handle, name = tempfile.mkstemp(dir=real.parent, prefix=f".{real.name[:50]}.", suffix=".tmp")
    temporary = Path(name)
    try:
        with os.fdopen(handle, "wb") as file:
            file.write(content)
            file.flush()
            os.fsync(handle)
        if not private:
            mask = os.umask(0)
            os.umask(mask)
            temporary.chmod(0o666 & ~mask)
        with suppress(Busy), locked(real):
            if _is_free(real, may_replace):
                patiently(lambda: _replace(temporary, real))
                return None
        aside = _new_file_beside(real)
        os.replace(temporary, aside)
        return path.with_name(aside.name) if path.parent.resolve() == real.parent else aside
    finally:
        temporary.unlink(missing_ok=True)


def _is_free(path: Path, may_replace: Callable[[bytes], bool]) -> bool:
    if not path.is_file():
        return not path.exists()
    found = read_save(path)
    return not found or may_replace(found)


def _replace(source: Path, target: Path) -> None:
    try:
        os.replace(source, target)
    except PermissionError:  # Windows refuses while anything, such as a virus scanner, is reading the file.
        raise Busy from None


def _new_file_beside(path: Path) -> Path:
    number = 2
    while True:
        other = path.with_name(f"{path.stem[:50]}-{number}{path.suffix[:10]}")
        with suppress(FileExistsError):
            other.touch(0o600, exist_ok=False)
            return other
        number += 1


def _for_a_shell(path: Path) -> str:
    return subprocess.list2cmdline([path]) if os.name == "nt" else shlex.quote(str(path))
