"""`shedding serve`"""

import sys
from contextlib import redirect_stdout

import click

from shedding.adapters.rpc.server import Server
from shedding.adapters.rpc.stdio import serve_streams


@click.command()
@click.option("--no-files", is_flag=True, help="Refuse paths, so that requests can name only bundled rules and texts.")
@click.help_option("-h", "--help")
def serve(no_files: bool) -> None:
    """Host games for a program in any language.

    It speaks JSON-RPC 2.0 on standard input and output, one request a line, until its input ends. To see every
    method, send {"jsonrpc": "2.0", "id": 1, "method": "rpc.discover"}.
    """
    if sys.stdin is None or sys.stdout is None:
        raise click.UsageError("`shedding serve` needs its standard input and output to be open.")
    replies = sys.stdout.buffer
    with redirect_stdout(sys.stderr):  # A stray print must not pass for a reply.
        serve_streams(Server(files=not no_files), sys.stdin.buffer, replies)
