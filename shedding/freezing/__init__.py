"""Hooks that tell PyInstaller what its search of the imports cannot find. It learns of them from an entry point."""

import os


def hook_folders() -> list[str]:
    return [os.path.dirname(__file__)]
