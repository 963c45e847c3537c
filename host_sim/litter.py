"""Knows the hidden files that a PC leaves in folders and on drives, and lists folders without."""

from pathlib import Path, PurePath

# In small letters, since FAT and Windows ignore the case.
_STARTS = (
    "._", ".ds_store", ".fseventsd", ".spotlight-v100", ".temporaryitems", "__macosx",  # macOS
    ".trash",  # macOS's .Trashes, and Linux's .Trash-1000
    "system volume information", "$recycle.bin", "thumbs.db", "desktop.ini",  # Windows
    ".#",  # the lock of a file that is open in Emacs
)  # fmt: skip


def is_litter(path: str | PurePath) -> bool:
    """Also true of all that such a folder holds, so give a relative path."""
    return any(name.lower().startswith(_STARTS) for name in PurePath(path).parts)


def paths_in(folder: Path, pattern: str = "*") -> list[Path]:
    """`folder.glob(pattern)`, sorted, and without litter."""
    return sorted(path for path in folder.glob(pattern) if not is_litter(path.relative_to(folder)))
