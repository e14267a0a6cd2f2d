"""The preview page in a real browser."""

import json
import re
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest
from places import command

STATE = """(() => {
  const page = mapgraftPage, cells = [], text = (id) => document.getElementById(id).textContent;
  for (let z = 1; z <= page.size[2]; z++)
    for (let x = 1; x <= page.size[0]; x++)
      for (let y = page.size[1]; y >= 1; y--) cells.push(page.atomsAt(x, y, z).join(",\\n"));
  const notices = [...document.querySelectorAll("#notice p")].map((it) => [it.className, it.textContent]);
  return { cells, command: text("command"), notices: Object.fromEntries(notices), images: document.images.length };
})()"""


def cells_of(tgm):
    """Each cell's text, in the order of the file."""
    tiles = dict(re.findall(r'^"(\w+)" = \(\n(.*?)\)\n(?=["\n])', tgm, re.M | re.S))
    columns = re.findall(r'^\(\d+,\d+,\d+\) = \{"\n(.*?)\n"\}', tgm, re.M | re.S)
    return [tiles[key] for column in columns for key in column.split()]


class Browser:
    def __init__(self, process, folder):
        self.process, self.folder, self.count = process, folder, 0

    def do(self, name, *given):
        print(json.dumps([name, *given]), file=self.process.stdin, flush=True)
        answer = json.loads(self.process.stdout.readline())
        assert answer["problems"] == []
        return answer.get("value")

    def ask(self, script):
        return self.do("evaluate", script)

    def text(self, selector):
        return self.ask(
            f"[...document.querySelectorAll({json.dumps(selector)})].map((it) => it.textContent)"
        )

    def open(self, path, *flags, status=0):
        self.count += 1
        self.file = self.folder / f"{self.count}.html"
        done = command("preview", path, *flags, "-o", self.file, status=status)
        if done.returncode == 0:
            self.do("goto", self.file.as_uri())
            self.wait()
        return done

    def wait(
        self,
        condition="window.mapgraftPage?.tree.isDone && mapgraftPage.view.isPainted && !mapgraftPage.view.frame",
    ):
        self.ask(f"""new Promise((done, fail) => {{
          const look = () => ({condition} ? done() : setTimeout(look, 5));
          setTimeout(() => fail(new Error("it never came true")), 30000);
          look();
        }})""")

    def pick(self, choice, site=None):
        if site:
            self.do("click", "#sites-tab")
            self.do("click", f'#sites [data-key="{site}"]')
        self.do("click", "#variants-tab")
        self.do("check", f'#gallery input[value="{choice}"]')

    def state(self, *run, may_have_gap=False):
        """What the page shows. It must be what its own command gives, and what `run` gives too."""
        state = self.ask(STATE)
        assert state["images"] == 0 and state["command"].startswith("mapgraft run ")
        assert may_have_gap or "gap" not in state["notices"]
        for words in filter(None, [shlex.split(state["command"])[2:], run]):
            done = command("run", *words, "-o", "-", status=None)
            if "gap" not in state["notices"]:
                assert ("failing" in state["notices"]) == (done.returncode != 0), (words, done.err)
                assert done.returncode != 0 or state["cells"] == cells_of(done.out), words
        return state


@pytest.fixture(scope="session")
def browser(tmp_path_factory):
    if not shutil.which("chromium"):
        pytest.skip("there is no chromium on the PATH")
    words = ["node", Path(__file__).with_name("browse.js"), shutil.which("chromium")]
    with subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as node:
        yield Browser(node, tmp_path_factory.mktemp("pages"))
