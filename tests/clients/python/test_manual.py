"""The Python examples of docs/clients.md run as they are written."""

import re
import runpy
from pathlib import Path

DOCS = Path(__file__).parents[3] / "docs"


def examples(page):
    return re.findall(r"```python\n(.*?)```", (DOCS / page).read_text(encoding="utf-8"), re.DOTALL)


def test_each_example_plays_a_match_to_its_end(replicas, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    Path("my_bot.py").write_text("".join(one for one in examples("engine.md") if "def muddy" in one))
    plain, arena = examples("clients.md")
    for example in (plain, arena):
        assert len(example.splitlines()) <= 15
        Path("example.py").write_text(example.replace("http://127.0.0.1:8000", replicas[0]))
        runpy.run_path("example.py")
        assert "'reason': 'COMPLETED'" in capsys.readouterr().out.splitlines()[-1]
