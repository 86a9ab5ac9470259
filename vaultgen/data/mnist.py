"""Finds MNIST on this computer, or downloads it once."""

import hashlib
import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from vaultgen.data.source import About
from vaultgen.environment.resources import mnist_folder
from vaultgen.errors import InputError

MNIST = About(
    "MNIST",
    "digit",
    "given",
    "mnist",
    "image",
    "Each image is one digit, handwritten by an American census employee or high-school student, "
    "then scaled and centred in a small grey square.",
    "Yann LeCun, Corinna Cortes and Christopher Burges, *The MNIST Database of Handwritten "
    "Digits*, licensed CC BY-SA 3.0.",
    digits=True,
)
MIRRORS = (
    "https://ossci-datasets.s3.amazonaws.com/mnist/",
    "https://storage.googleapis.com/cvdf-datasets/mnist/",
)


class Archive(NamedTuple):
    """The checksums of one of MNIST's files, packed and unpacked."""

    md5: str
    content_md5: str


ARCHIVES = {
    "train-images-idx3-ubyte": Archive(
        "f68b3c2dcbeaaa9fbdd348bbdeb94873", "6bbc9ace898e44ae57da46a324031adb"
    ),
    "train-labels-idx1-ubyte": Archive(
        "d53e105ee54ea40749a09fcbcd1e9432", "a25bea736e30d166cdddb491f175f624"
    ),
    "t10k-images-idx3-ubyte": Archive(
        "9fb629c4189551a2d022fa330f9573f3", "2646ac647ad5339dbf082846283269ea"
    ),
    "t10k-labels-idx1-ubyte": Archive(
        "ec29112dd5afa0611ce80d1b7f02629c", "27ae3e4e09519cfbb04c329615203637"
    ),
}


def ensure_mnist() -> None:
    folder = mnist_folder()
    if not os.environ.get("VAULTGEN_MNIST"):
        download(folder, MIRRORS, ARCHIVES)
    elif not folder.is_dir():
        raise InputError(
            f"VAULTGEN_MNIST names {folder}, which is not a folder. Point it at the folder that "
            "holds MNIST's four files, or unset it to download them."
        )


def download(folder: Path, mirrors: Sequence[str], archives: Mapping[str, Archive]) -> None:
    """Fetches the archives that the folder lacks. One that fails its checksum is not kept."""
    for role, archive in archives.items():
        name = f"{role}.gz"
        if (folder / name).exists():
            continue
        faults = []
        for mirror in mirrors:
            if (fault := _fetch(mirror + name, archive.md5, folder / name)) is None:
                break
            faults.append(f"  {mirror}{name}: {fault}")
        else:
            raise InputError(
                "MNIST could not be downloaded.\n" + "\n".join(faults) + "\n"
                "Try again when you are online; or put its four files in a folder and set "
                "VAULTGEN_MNIST to that folder; or use `--data digits`, which needs no download."
            )


def _fetch(url: str, md5: str, path: Path) -> str | None:
    """Downloads one archive to `path`. Returns what went wrong, or None."""
    from http.client import HTTPException
    from urllib.error import HTTPError
    from urllib.request import urlopen

    from tqdm import tqdm

    try:
        with (
            urlopen(url, timeout=20) as response,
            tqdm.wrapattr(response, "read", response.length, desc=path.name) as shown,
        ):
            content = b"".join(iter(lambda: shown.read(1 << 16), b""))
    except HTTPError as error:
        return f"HTTP status {error.code}"
    except (OSError, HTTPException) as error:
        return f"no connection ({getattr(error, 'reason', error)})"
    if hashlib.md5(content, usedforsecurity=False).hexdigest() != md5:
        return "the file's checksum is wrong"
    path.parent.mkdir(parents=True, exist_ok=True)
    unfinished = path.with_name(f"{os.getpid()}.part")
    unfinished.write_bytes(content)
    unfinished.replace(path)
    return None
