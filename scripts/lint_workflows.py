"""Runs actionlint on the workflows that users get: that of the manual, and that of `init`."""

import re
import subprocess
from pathlib import Path

TOP = Path(__file__).resolve().parents[1]


def workflows() -> list[str]:
    (shown,) = re.findall(r"```yaml\n(.*?)```", (TOP / "docs/pictures.md").read_text(), re.S)
    source = (TOP / "lib/tools/edit/init.cpp").read_text()
    (written,) = re.findall(r'R"yaml\((.*?)\)yaml"', source, re.S)
    return [shown, written.format('"."')]


if __name__ == "__main__":
    for text in workflows():
        subprocess.run(["actionlint", "-"], input=text, text=True, check=True)
