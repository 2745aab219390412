"""Checks that dependencies point one way, from the #include lines and the generators' imports."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

# Each layer: the paths in it, and the layers that it may use. A path belongs to the first match.
LAYERS = {
    "parameters": (r"core/fields/parameters\.py", ""),
    "asm": (r"asm/", "parameters"),
    "fields": (r"core/fields/", "parameters, asm"),
    "interface": (r"core/(mike|declassify)\.h", ""),
    "dispatch": (r"core/(sets|backend|operations|cpu)\.h", "interface"),
    "protocol": (r"core/(protocol\.[ch]|mike\.c)", "interface, dispatch"),
    "mathematics": (r"core/", "fields, interface, dispatch"),
    "entry point": (r"provider/(provider|algorithms|groups)\.", "support, keymgmt, exchange, encoders"),
    "support": (r"provider/", "interface, protocol"),
    "keymgmt": (r"keymgmt/(keymgmt|generate)\.", "interface, support, key"),
    "key": (r"keymgmt/", "interface, support"),
    "exchange": (r"exchange/", "interface, support, key"),
    "encoders": (r"encoders/", "interface, support, key"),
    "provider API": (r"openssl/(core|provider)", ""),
    "libcrypto": (r"openssl/", ""),
}
ABOVE_LIBMIKE = {"entry point", "support", "keymgmt", "key", "exchange", "encoders"}
DIRECTORIES = "asm", "core", "provider", "keymgmt", "exchange", "encoders"


def layer_of(path: str) -> str:
    return next((name for name, (pattern, _) in LAYERS.items() if re.match(pattern, path)), "no layer")


def may_use(user: str, used: str) -> bool:
    if used == "provider API":
        return user in ABOVE_LIBMIKE
    if used == "libcrypto":
        return user in ABOVE_LIBMIKE or user == "protocol"
    return used == user or used in LAYERS[user][1].split(", ")


def dependencies(path: Path) -> Iterator[str]:
    text = path.read_text()
    if path.suffix == ".py":
        modules = re.findall(r"^\s*(?:from|import) ([\w.]+)", text, re.MULTILINE)
        yield from (m.replace(".", "/") + ".py" for m in modules if m.startswith(DIRECTORIES) and "." in m)
        yield from (m + "/" for m in modules if m in DIRECTORIES)
    else:
        yield from re.findall(r'^\s*#\s*include (?:"|<(?=openssl/))([^">]+)', text, re.MULTILINE)


def faults() -> Iterator[str]:
    for directory in DIRECTORIES:
        for path in sorted(Path(directory).rglob("*")):
            if path.suffix in (".c", ".h", ".S", ".py"):
                user = layer_of(str(path))
                for dependency in dependencies(path):
                    if not may_use(user, used := layer_of(dependency)):
                        yield f"{path} ({user}) must not use {dependency} ({used})"


if __name__ == "__main__":
    sys.exit("\n".join(faults()) or None)
