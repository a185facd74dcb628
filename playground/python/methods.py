"""The playground's own methods, which its worker serves beside the standard ones."""

from playground.python import editing, own_text, table
from shedding.adapters.rpc import method

_GROUPS = {
    "editing": (
        editing.host,
        editing.choose_host,
        editing.inspect,
        editing.check,
        editing.explain,
        editing.trace,
        own_text.worded,
    ),
    "form": (table.rule_file, table.advice),
}
METHODS = [method(name=f"{group}.{each.__name__}")(each) for group, functions in _GROUPS.items() for each in functions]
