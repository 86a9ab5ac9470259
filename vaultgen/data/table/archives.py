"""Takes a table out of a gzip or zip archive. The limit on size applies to what comes out."""

import re
import zlib
from gzip import BadGzipFile, GzipFile
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from vaultgen.data.table import limits
from vaultgen.data.table.raw import clean_text, list_names
from vaultgen.errors import InputError

_GZIP, _ZIP = b"\x1f\x8b", (b"PK\3\4", b"PK\5\6")
# bzip2, xz, Zstandard, 7-Zip, RAR and tar.
_OTHER_ARCHIVES = re.compile(rb"(?s)BZh[1-9]1AY|\xfd7zXZ|\x28\xb5\x2f\xfd|7z\xbc|Rar!|.{257}ustar")
_WORKBOOK_PARTS = {"[Content_Types].xml", "mimetype"}
# Folders, what Finder and Explorer add unasked, and the documents that come with a data set.
_NO_TABLE = re.compile(
    r"/$|(^|/)(__MACOSX/|\.[^./]|~\$|thumbs\.db$|desktop\.ini$|index$|icon\r$)"
    r"|(^|/)(readme|licen[cs]e)(\.txt)?$|\.(md|names|pdf|html?|docx?)$",
    re.IGNORECASE,
)
_ENCRYPTED = 1  # A bit of a member's flags.
_BLOCK = 2**20


def unpack(content: bytes) -> tuple[bytes, str]:
    """The bytes of the table, and a phrase for its archive, such as "a gzip archive holding "."""
    wrapping = ""
    try:
        if content.startswith(_GZIP):
            content, wrapping = _from_gzip(content), "a gzip archive holding "
        elif content.startswith(_ZIP) and not _is_workbook(content):
            content, wrapping = _from_zip(content)
        nested = content.startswith(_GZIP) or (
            content.startswith(_ZIP) and not _is_workbook(content)
        )
    except (BadGzipFile, BadZipFile, EOFError, ValueError, NotImplementedError, zlib.error):
        raise InputError(
            "it is not a whole .xlsx workbook, zip or gzip archive. Download or save it again."
        ) from None
    if nested or _OTHER_ARCHIVES.match(content):
        raise InputError(
            "it is an archive of another kind than gzip or zip, or one inside another. "
            "Unpack it first."
        )
    return content, wrapping


def _from_gzip(content: bytes) -> bytes:
    with GzipFile(fileobj=BytesIO(content)) as file:
        # The size that gzip records wraps around at 4 GB, so it is measured, and nothing is held.
        while file.read(_BLOCK):
            if file.tell() > limits.MAX_BYTES:
                raise InputError(
                    f"it unpacks to more than the limit of {limits.MAX_BYTES / 10**6:,.0f} MB. "
                    + limits.SAMPLE
                )
        file.seek(0)
        return file.read()


def _is_workbook(content: bytes) -> bool:
    """Whether a zip archive is a workbook. Refuses one that unpacks to too much.

    Its limit is higher, since XML takes more room than the same cells as text.
    """
    with ZipFile(BytesIO(content)) as archive:
        if not _WORKBOOK_PARTS.intersection(archive.namelist()):
            return False
        size = sum(part.file_size for part in archive.infolist())
    limits.check_bytes(size, 2 * limits.MAX_BYTES, unpacked=True)
    return True


def _from_zip(content: bytes) -> tuple[bytes, str]:
    with ZipFile(BytesIO(content)) as archive:
        member = _only_table(archive.infolist())
        limits.check_bytes(member.file_size, limits.MAX_BYTES, unpacked=True)
        if member.flag_bits & _ENCRYPTED or member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise InputError(
                "it is a zip archive with a password, or an unusual compression. Unpack it first."
            )
        name = clean_text(member.filename.rpartition("/")[2])
        with archive.open(member) as file:  # If it holds more than it declares, its checksum fails.
            return file.read(member.file_size + 1), f"a zip archive whose “{name}” holds "


def _only_table(members: list[ZipInfo]) -> ZipInfo:
    tables = [each for each in members if not _NO_TABLE.search(each.filename)]
    if not tables:
        raise InputError("it is a zip archive with no table in it.")
    if len(tables) > 1:
        names = list_names([clean_text(each.filename) for each in tables])
        raise InputError(
            f"it is a zip archive of several files: {names}. Unpack it, and name the table."
        )
    return tables[0]
