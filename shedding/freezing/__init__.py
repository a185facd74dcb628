"""Hooks that tell PyInstaller what its search of the imports cannot find. It learns of them from an entry point."""

import os


def hook_folders() -> list[str]:
    # The hooks are named for the modules that they serve, so they cannot be modules themselves.
    return [os.path.join(os.path.dirname(__file__), "pyinstaller-hooks")]
