"""Rewrites a compile_commands.json so that it keeps only the first command of each file."""

import json
import sys
from pathlib import Path

database = Path(sys.argv[1])
first = {entry["file"]: entry for entry in reversed(json.loads(database.read_text()))}
database.write_text(json.dumps(list(first.values())))
