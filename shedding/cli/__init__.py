"""The `shedding` command."""

import io
import os
import sys
from importlib import import_module
from typing import Any

import click

from shedding.cli import status
from shedding.model.errors import RulesError, SheddingError

_NAMES = ("check", "compare", "explain", "list", "messages", "play", "replay", "rules", "serve", "show", "simulate")


class _Commands(click.Group):
    """Loads only the command that is run. Turns every failure that a user can cause into a message and a status."""

    def list_commands(self, context: click.Context) -> list[str]:
        return list(_NAMES)

    def get_command(self, context: click.Context, name: str) -> click.Command | None:
        if name not in _NAMES:
            return None
        command: click.Command = getattr(
            import_module(f"shedding.cli.{name}"), "list_rules" if name == "list" else name
        )
        return command

    def resolve_command(self, context: click.Context, arguments: list[str]) -> Any:
        if arguments and arguments[0] not in _NAMES:  # Click looks among the loaded commands for a near one.
            self.commands = {name: command for name in _NAMES if (command := self.get_command(context, name))}
        return super().resolve_command(context, arguments)

    def invoke(self, context: click.Context) -> Any:
        try:
            try:
                return super().invoke(context)
            finally:
                if sys.stdout:
                    sys.stdout.flush()
        except SheddingError as error:
            click.echo(error, err=True)
            context.exit(status.of(error.diagnostics) if isinstance(error, RulesError) else status.FAULTY)
        except KeyboardInterrupt:
            context.exit(status.INTERRUPTED)
        except OSError as error:
            # Python flushes once more as it exits, which would fail again.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            if isinstance(error, BrokenPipeError):
                context.exit(status.PIPE_CLOSED)
            raise click.ClickException(str(error)) from None


@click.group(cls=_Commands)
@click.help_option("-h", "--help")
def main() -> None:
    """Play, read and check shedding card games. Start with `shedding list`."""
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
