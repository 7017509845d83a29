"""Write a release's files into its folder: python -m tests.released.record FOLDER"""

import json
import os
import shutil
import sys
from pathlib import Path

from tests.released import surface


def record():
    for deck in ("plain", "templated", "fielded"):
        assert surface.run(f"print {deck} --backs long-edge -o {deck}/cards.pdf").exit_code == 0
    logging = (
        "playtest skirmish --plugin skirmish/skirmish.py --players 3 --games 2 --log skirmish/games.jsonl"
    )
    assert surface.run(logging).exit_code == 0
    described = {
        "commands": surface.commands(),
        "python": surface.python_api(),
        "json": {line: surface.json_output(line) for line in surface.JSON_COMMANDS},
        "lint": surface.lint_findings(),
        "codes": surface.finding_codes(),
    }
    shutil.rmtree("output", ignore_errors=True)
    Path("surface.json").write_text(json.dumps(described, indent=1, ensure_ascii=False) + "\n", "utf-8")


if __name__ == "__main__":
    os.chdir(sys.argv[1])
    record()
