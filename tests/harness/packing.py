"""Files, as users pack and send them."""
import io
import struct
import tarfile
import zipfile

MULTIPART = {"Content-Type": "multipart/form-data; boundary=edge"}
PNG = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256))


def multipart(*parts):
    """Each part is (field, file name or None, content)."""

    def heading(field, name):
        return f'--edge\r\nContent-Disposition: form-data; name="{field}"' + (f'; filename="{name}"' if name else "")

    return (
        b"".join(heading(field, name).encode() + b"\r\n\r\n" + content + b"\r\n" for field, name, content in parts)
        + b"--edge--\r\n"
    )


def as_parts(files):
    return multipart(*(("file", name, content) for name, content in files.items()))


def tar(files, format=tarfile.PAX_FORMAT):
    out = io.BytesIO()
    with tarfile.open(fileobj=out, mode="w", format=format) as archive:
        for name, content in files.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content))
    return out.getvalue()


class Pipe(io.BytesIO):
    def seek(self, *arguments):
        raise OSError


def zip_(files, method=zipfile.ZIP_DEFLATED, out=io.BytesIO):
    """Written to a `Pipe`, it gives each file's size only after the file."""
    out = out()
    with zipfile.ZipFile(out, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return out.getvalue()


def zstd(content):
    """A frame of stored blocks (RFC 8878), since Python has no zstd."""
    blocks = [content[at : at + 65536] for at in range(0, len(content) or 1, 65536)]
    return b"\x28\xb5\x2f\xfd\x00\x38" + b"".join(
        struct.pack("<I", len(block) << 3 | (number == len(blocks)))[:3] + block
        for number, block in enumerate(blocks, 1)
    )
