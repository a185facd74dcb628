"""Each command is imported by name."""

from pkgutil import iter_modules

from shedding import cli

hiddenimports = [each.name for each in iter_modules(cli.__path__, "shedding.cli.")]
