"""Checks `pincite index export` and `index import` against Python LlamaIndex. Run it from the project's root."""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

SAMPLE = "resources/samples/supply-agreement.pdf"
QUESTION = "What interest is charged on late payments?"


def pincite(home: Path, *arguments: object) -> dict:
    environment = {**os.environ, "PINCITE_HOME": str(home), "PINCITE_CHAT_MODEL": "none"}
    command = ["node", "out/cli/pincite.js", *map(str, arguments), "--json"]
    return json.loads(subprocess.check_output(command, env=environment).splitlines()[0])


def baseline(home: Path, *arguments: str, stdin: str = "") -> str:
    command = [sys.executable, str(Path(__file__).with_name("baseline.py")), *arguments]
    return subprocess.check_output(command, env={**os.environ, "PINCITE_HOME": str(home)}, input=stdin, text=True)


with tempfile.TemporaryDirectory() as scratch:
    work = Path(scratch)
    pincite(work / "first", "add", SAMPLE)
    pincite(work / "first", "index", "export", work / "exported")
    found = baseline(work / "exported", "search", stdin=json.dumps({"id": 1, "text": QUESTION}))
    best = json.loads(found)["hits"][0]
    assert "1.5% a month" in best["quote"], best
    print("Python retrieved:", best)

    (work / "docs").mkdir()
    (work / "docs" / "agreement.pdf").write_bytes(Path(SAMPLE).read_bytes())
    baseline(work / "persisted", "add", str(work / "docs"))
    pincite(work / "second", "index", "import", work / "persisted")
    citations = pincite(work / "second", "ask", "Do disputes go to mediation?")["citations"]
    [citation] = [cited for cited in citations if "mediation" in cited["quote"]]
    assert (citation["doc"], citation["page"]) == ("agreement.pdf", 2), citation
    print("Pincite cited:", citation["quote"])
