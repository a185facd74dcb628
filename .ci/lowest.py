"""Print the lowest Python that the package allows; then, on one line, a pin of each dependency at its lower bound."""

import re
import tomllib
from pathlib import Path

project = tomllib.loads(Path("pyproject.toml").read_text(encoding="utf-8"))["project"]
extras = [each for name in ("test", "report", "dask", "pettingzoo") for each in project["optional-dependencies"][name]]
pins = set()
for requirement in [*project["dependencies"], *extras]:
    bound = re.match(r"([\w-]+)>=([\d.]+)", requirement)
    if bound is None:
        raise SystemExit(f"{requirement} has no lower bound to test.")
    pins.add(f"{bound[1]}=={bound[2]}")
print(project["requires-python"].removeprefix(">="))
print(*sorted(pins))
