#!/usr/bin/env python3
"""Prints the licences of the crates in the programs, for the release archives: tools/licences.py TARGET-TUPLE"""

import json
import subprocess
import sys
from collections import defaultdict
from pathlib import Path


def cargo(*arguments: str) -> str:
    return subprocess.check_output(["cargo", *arguments, "--locked"], encoding="utf-8")


def licence_texts(folder: Path) -> list[str]:
    prefixes = ("licen", "copying", "copyright", "notice")
    files = [path for path in sorted(folder.iterdir()) if path.is_file() and path.name.lower().startswith(prefixes)]
    return [path.read_text(encoding="utf-8", errors="replace").strip() for path in files]


def main(target: str) -> None:
    tree = cargo("tree", "--target", target, "--edges", "normal,no-proc-macro", "--prefix", "none")
    linked = {" ".join(line.split()[:2]) for line in tree.splitlines()}
    crates_by_text: dict[str, list[str]] = defaultdict(list)
    for package in json.loads(cargo("metadata", "--format-version", "1", "--filter-platform", target))["packages"]:
        crate = f"{package['name']} v{package['version']}"
        if crate in linked and package["source"]:
            summary = f"Licence: {package['license']}. Source: {package['repository']}"
            for text in licence_texts(Path(package["manifest_path"]).parent) or [summary]:
                crates_by_text[text].append(crate)
    sections = [f"===== {', '.join(crates)} =====\n\n{text}\n" for text, crates in crates_by_text.items()]
    sys.stdout.buffer.write("\n".join(["The programs contain these Rust crates.\n", *sections]).encode())


if __name__ == "__main__":
    main(sys.argv[1])
