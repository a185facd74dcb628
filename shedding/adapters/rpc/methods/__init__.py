"""The standard methods."""

from shedding.adapters.rpc.declaring import Method
from shedding.adapters.rpc.methods import playing, rules, seeing, studying, tables

STANDARD = tuple(
    each
    for module in (rules, tables, seeing, playing, studying)
    for each in vars(module).values()
    if isinstance(each, Method)
)
