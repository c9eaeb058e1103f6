"""Tells PyInstaller, through an entry point, where our hook is."""


def hook_folders() -> list[str]:
    """Return this folder."""
    return list(__path__)
