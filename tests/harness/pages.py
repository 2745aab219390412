"""Reads the fenced blocks of a manual page. docs/contributing.md describes the comments that mark them."""

import re
from dataclasses import dataclass

from tests.harness.vectors import ROOT

BLOCK = re.compile(r"^((?:<!-- [^\n]* -->\n)*)```(\w*)\n(.*?)^```\n", re.MULTILINE | re.DOTALL)


@dataclass
class Block:
    language: str
    text: str
    marks: dict


def blocks(page):
    return [
        Block(language, text, dict(re.findall(r"<!-- ([\w ]+): (.*) -->", marks)))
        for marks, language, text in BLOCK.findall((ROOT / page).read_text())
    ]


def shown_file(page, name):
    (text,) = (block.text for block in blocks(page) if block.marks.get("file") == name)
    return text
