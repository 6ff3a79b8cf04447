"""Compile files into the binary: `embed.py NAME.c FILE... [--root DIR]` defines `const AssetList NAME`."""
import argparse
from pathlib import Path


def c_array(name: str, content: bytes) -> str:
    """The bytes and a closing NUL, so that a text asset is also a C string."""
    numbers = ",".join(map(str, content + b"\0"))
    return f"static const unsigned char {name}[] = {{{numbers}}};\n"


def name_of(path: Path, root: Path | None) -> str:
    """A file under the root keeps its folders."""
    return str(path.resolve().relative_to(root)) if root and path.resolve().is_relative_to(root) else path.name


def c_source(symbol: str, paths: list[Path], root: Path | None) -> str:
    arrays = "".join(c_array(f"file_{i}", path.read_bytes()) for i, path in enumerate(paths))
    rows = "".join(
        f'    {{"{name_of(path, root)}", {{(const char *)file_{i}, sizeof file_{i} - 1}}}},\n'
        for i, path in enumerate(paths)
    )
    return (
        f'#include "base/asset.h"\n\n{arrays}\nstatic const Asset assets[] = {{\n{rows}}};\n\n'
        f"const AssetList {symbol} = {{assets, {len(paths)}}};\n"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path)
    parser.add_argument("inputs", type=Path, nargs="+")
    parser.add_argument("--root", type=lambda path: Path(path).resolve())
    options = parser.parse_args()
    options.output.write_text(c_source(options.output.stem, options.inputs, options.root))
