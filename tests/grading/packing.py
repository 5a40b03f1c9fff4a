"""Archives of each sort, made without the programs that usually make them."""

import io
import stat
import struct
import tarfile
import zipfile
import zlib
from typing import NamedTuple

from tests.helpers import as_bytes

# Made by py7zr. Its one member, Задание/a.txt, holds the frame's fill.
SEVEN_ZIP = bytes.fromhex(
    "377abcaf271c00046177bba171000000000000001400000000000000dab23d0201000b53554e0a4523550a4152540a00e0006000595d00"
    "00813307ae0fcef2b20c07b0c3da2ad75864acb378ce54df750a9db4684a965ecb4e84ba14fe003a45ce543e98ca3bd43df1f5fa49e721"
    "0e33da768542a4cb55b11d7dae6ef401072f9536940097ea5e0737635ea93c0000000017061001096100070b010001212101180c610000"
)
# Compressed, by rars, 7-Zip and zstd. Each holds a.txt and b.txt, with the frame's fill twenty times over.
SOLID_RAR4 = bytes.fromhex(
    "526172211a07003bd07308000d000000000000002ee77a00c024001c0000001c0000000061b7a10c000000001d30040000000000524152"
    "53726172732f302e31322e330a6d61726b65722d736368656d613d310ae7aa742080250018000000f0000000009ada3deb000000001d33"
    "050020000000612e747874a718530490c2ab04fd3e21f1e90929accf1fb69932f87000af42743080250007000000f0000000009ada3deb"
    "000000001d33050020000000622e747874879db9413f0000"
    "c43d7b00400700"
)
SOLID_RAR5 = bytes.fromhex(
    "526172211a070100dcde5e35030100049b5254561103061c041c0061b7a10c00000452415253726172732f302e31322e330a6d61726b65"
    "722d736368656d613d310a49ae116e380203231c04f001209ada3deb80030005612e7478742202000a059a22786850096f8da17ccd44fd"
    "f31a100ece92155603380cb80acca76b35c5861904432fb227fc3489081a2036bfcdb41795d6af7a6532f9105c595cf3b3380203230e04"
    "f001209ada3debc0030005622e7478742202000a059a22786850096f8da17ccd44fdf31a100ece92155603380cb80acca76b35c5940b02"
    "fe219fdfc0605b5355dc19b23a3503050000"
)
SOLID_7Z = bytes.fromhex(
    "377abcaf271c0004efc7f87f77000000000000002000000000000000e754d417e001df00155d00299545daa1a97b3cbf1454389ca74976"
    "0c08190000000000813307ae0fcfd96fbc0febea9cbf363dfed447e1ea16ff778165e5950b747cf01e75331c0463c32d0a333ffbee2055"
    "a191551b4dd49b0918d24358753ffef07fad8f92d2d9039a9995abbc021273807b9179717d5080000017061d01095a00070b0100012303"
    "0101055d001000000c6e0a01061fbd5d0000"
)
ZSTD_TAR = bytes.fromhex(
    "28b52ffd600027e502004403612e74787400303030303634343030303033360030303636363500203000757374617220200053554e0a45"
    "23550a4152540a62360d00fd0f7a180baaab0c902906dbe6e98b0ae1172ad101c50148c7ad70531b00c7ca65760245"
)
# Made by rars, with a password.
LOCKED_RAR = bytes.fromhex(
    "526172211a070100c51a3332030100009b5254561103061c041c0061b7a10c00000452415253726172732f302e31322e330a6d61726b65"
    "722d736368656d613d310acb1f02f46702035410040320e4c76886000005612e747874300100030f6b650ff14d2c592844ed5916d3618b"
    "b8cd806dc745a4e0376a8b297be68d684dbd4790b27d64c9a0669a7f692202009426e13ae91b6a08e18e46100b12a973027dae66d73059"
    "25069a8b4768a1dda1fd7d1ad26d2be89d9a46b18ae16ca15f19b23a3503050000"
)


class Link(NamedTuple):
    target: str


class Copy(NamedTuple):
    """A hard link in a tar."""

    original: str


def tarred(files, compression="", encoding="utf-8"):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode=f"w:{compression}", format=tarfile.GNU_FORMAT, encoding=encoding) as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            if isinstance(content, Link | Copy):
                member.type = tarfile.SYMTYPE if isinstance(content, Link) else tarfile.LNKTYPE
                member.linkname, content = content[0], b""
            member.size = len(as_bytes(content))
            archive.addfile(member, io.BytesIO(as_bytes(content)))
    return buffer.getvalue()


def zipped_with_links(files):
    """As `zip -y` writes them."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            member = zipfile.ZipInfo(name)
            member.external_attr = (stat.S_IFLNK if isinstance(content, Link) else stat.S_IFREG) << 16
            archive.writestr(member, content.target if isinstance(content, Link) else content)
    return buffer.getvalue()


def rarred(files):
    """RAR 5, with its members stored."""
    blocks = [_block(1, 0, 0)]
    for name, content in files.items():
        named = _numbers(0, 1, len(name.encode())) + name.encode()
        if isinstance(content, Link | Copy):
            target = content[0].encode()
            record = _numbers(5, 1 if isinstance(content, Link) else 5, 0, len(target)) + target
            extra = _numbers(len(record)) + record
            blocks += [_block(2, 3, len(extra), 0, 0, 0, 0o100644, rest=named + extra)]
        else:
            data = as_bytes(content)
            facts = struct.pack("<I", zlib.crc32(data)) + named
            blocks += [_block(2, 2, len(data), 4, len(data), 0o100644, rest=facts), data]
    return b"".join([b"Rar!\x1a\x07\x01\x00", *blocks, _block(5, 0, 0)])


def rarred_4(name, data):
    """RAR 4, with one stored member, whose name is bytes."""

    def block(sort, flags, body=b""):
        head = struct.pack("<BHH", sort, flags, 7 + len(body)) + body
        return struct.pack("<H", zlib.crc32(head) & 0xFFFF) + head

    facts = struct.pack("<IIBIIBBHI", len(data), len(data), 2, zlib.crc32(data), 0, 20, 0x30, len(name), 32)
    return b"Rar!\x1a\x07\x00" + block(0x73, 0, bytes(6)) + block(0x74, 0x8000, facts + name) + data + block(0x7B, 0)


def _block(*numbers, rest=b""):
    body = _numbers(*numbers) + rest
    head = _numbers(len(body)) + body
    return struct.pack("<I", zlib.crc32(head)) + head


def _numbers(*numbers):
    return b"".join(bytes([n]) if n < 128 else bytes([n & 127 | 128]) + _numbers(n >> 7) for n in numbers)
