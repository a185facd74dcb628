"""What the table's modules agree on."""

from typing import Any

Data = dict[str, Any]
YOU = 0
