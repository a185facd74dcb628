"""The files that are read beside the code, and the modules that are imported by name."""

from pathlib import Path

import shedding
from shedding.language.linking.library import bundled_folder

_PACKAGE = Path(shedding.__file__).parent
_FOLDERS = {_PACKAGE: Path("shedding"), Path(str(bundled_folder())): Path("shedding/variants")}

datas = [
    (str(file), str(place / file.parent.relative_to(folder)))
    for folder, place in _FOLDERS.items()
    for file in folder.rglob("*")
    if file.is_file() and file.suffix not in (".py", ".pyc")
]
hiddenimports = sorted({getattr(shedding, name).__module__ for name in shedding.__all__})
