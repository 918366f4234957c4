"""The container of every saved file: a zip of `meta.json` and `.npy` arrays, with no pickle.

The zip's comment, which ends the file, is the SHA-256 of all that comes before it. One quick check
therefore finds any damage, and arrays can be unpacked later, when they are needed.
"""

import hashlib
import io
import json
import os
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np

from gametree.errors import InputError
from gametree.files.saving import replacing
from solver.runtime.arrays import Array

# The format of files that only save time: checkpoints, comparisons and samples.
WORK_KIND, WORK_VERSION = "Cutthroat work", 1
REGRETS_SUFFIX = ".regrets"  # the folder of the workers' pieces, beside a cluster's checkpoint
_META = "meta.json"
_DIGEST_LENGTH = 64
_MAX_META = 64_000_000  # bytes
_CHUNK = 1 << 22


class UnreadableFile(InputError):
    """Missing, damaged, foreign, or from a newer release."""


def _digest(file: BinaryIO) -> bytes:
    """Of everything but the comment. Leaves the file positioned at the comment."""
    digest, left = hashlib.sha256(), max(file.seek(0, os.SEEK_END) - _DIGEST_LENGTH, 0)
    file.seek(0)
    while chunk := file.read(min(left, _CHUNK)):
        digest.update(chunk)
        left -= len(chunk)
    return digest.hexdigest().encode()


def write_archive(
    path: Path, meta: dict[str, Any], arrays: Mapping[str, Array], compress: bool = True
) -> None:
    """Equal contents give equal bytes."""
    method = zipfile.ZIP_DEFLATED if compress else zipfile.ZIP_STORED
    with replacing(path) as file:
        # Members opened by name carry a fixed date.
        with zipfile.ZipFile(file, "w", method, compresslevel=1) as archive:
            archive.comment = b"0" * _DIGEST_LENGTH
            with archive.open(_META, "w") as member:
                member.write(json.dumps(meta, allow_nan=False).encode())
            for name, array in arrays.items():
                with archive.open(f"{name}.npy", "w", force_zip64=True) as member:
                    np.save(member, array, allow_pickle=False)
        file.write(_digest(file))


def is_archive(path: str) -> bool:
    """Whether it is a file in this container, of any kind."""
    if not os.path.isfile(path):
        return False
    with suppress(OSError, zipfile.BadZipFile), zipfile.ZipFile(path) as archive:
        return _META in archive.namelist()
    return False


class Archive(Mapping[str, Array]):
    """A checked file, held in memory so that it may be replaced or deleted meanwhile."""

    def __init__(self, path: Path, kind: str, version: int) -> None:
        self._path = path
        try:
            self.meta = read_meta(path, kind, version)
            content = io.BytesIO(path.read_bytes())
            if _digest(content) != content.read():
                raise UnreadableFile(f"{path} is damaged: its checksum does not match.")
            self._zip = zipfile.ZipFile(content)
            self.meta = json.loads(self._zip.read(_META))  # another run may have replaced the file
        except (OSError, zipfile.BadZipFile, KeyError) as error:
            raise UnreadableFile(f"Cannot read {path}: {error}.") from None

    def __getitem__(self, name: str) -> Array:
        try:
            with self._zip.open(f"{name}.npy") as member:
                return np.lib.format.read_array(member, allow_pickle=False)
        except (ValueError, EOFError, MemoryError, zipfile.BadZipFile, zlib.error) as error:
            raise UnreadableFile(f"{self._path} is damaged: {error}.") from None

    def __contains__(self, name: object) -> bool:
        return f"{name}.npy" in self._zip.namelist()  # without unpacking it

    def __iter__(self) -> Iterator[str]:
        return (name.removesuffix(".npy") for name in self._zip.namelist() if name != _META)

    def __len__(self) -> int:
        return len(self._zip.namelist()) - 1


def read_meta(path: Path, kind: str, version: int) -> dict[str, Any]:
    """The file's record, without reading its arrays. `version` is the newest that is understood."""
    foreign = UnreadableFile(f"{path} is damaged, or is not a {kind} file.")
    try:
        if path.exists() and not path.is_file():
            raise UnreadableFile(f"{path} is not a file.")
        with zipfile.ZipFile(path) as archive:
            if archive.getinfo(_META).file_size > _MAX_META:
                raise foreign
            meta = json.loads(archive.read(_META))
    except UnreadableFile:
        raise
    except (FileNotFoundError, PermissionError, NotADirectoryError) as error:
        raise UnreadableFile(f"Cannot read {path}: {error.strerror}.") from None
    except Exception:  # zipfile, zlib and json raise a dozen kinds on damaged bytes
        raise foreign from None
    if not isinstance(meta, dict) or meta.get("format") != kind:
        raise foreign
    if not isinstance(meta.get("version"), int) or meta["version"] < 1:
        raise foreign
    if meta["version"] > version:
        raise UnreadableFile(
            f"{path} has format version {meta['version']}, and this release reads up to version "
            f"{version}. Upgrade cutthroat-solver."
        )
    return meta
