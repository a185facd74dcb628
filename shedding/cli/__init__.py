"""The `shedding` command."""

import io
import os
import sys
from typing import Any

import click

from shedding.cli import status
from shedding.cli.check import check
from shedding.cli.compare import compare
from shedding.cli.explain import explain
from shedding.cli.list import list_rules
from shedding.cli.play import play
from shedding.cli.replay import replay
from shedding.cli.show import show
from shedding.cli.simulate import simulate
from shedding.model.errors import RulesError, SheddingError


class _Commands(click.Group):
    """Turns every failure that a user can cause into a message and an exit status."""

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


@click.group(cls=_Commands, commands=[list_rules, play, check, explain, show, simulate, compare, replay])
@click.help_option("-h", "--help")
def main() -> None:
    """Play, read and check shedding card games. Start with `shedding list`."""
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
