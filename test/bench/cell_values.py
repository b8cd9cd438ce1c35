"""Scores the typed columns of a review table on CUAD, with no chat model. Usage: cell_values.py DATA/cuad"""

import json
import os
import re
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

PINCITE = ["node", str(Path(__file__).parents[2] / "out/cli/pincite.js")]
# Model-written, for the categories that have a short answer.
COLUMNS = {
    "Governing Law": "choice({laws}):Which law governs this agreement?",
    "Expiration Date": "date:When does the initial term expire?",
    "Renewal Term": "duration:For how long does the agreement renew after the initial term?",
    "Notice Period To Terminate Renewal": "duration:How much notice is needed to stop the agreement from renewing?",
    "Termination For Convenience": "yes_no:May a party terminate this agreement without cause?",
    "Anti-Assignment": "yes_no:Is consent required to assign this agreement?",
    "Audit Rights": "yes_no:Is there a right to audit books or records?",
    "Insurance": "yes_no:Must a party maintain insurance?",
    "Cap On Liability": "yes_no:Is liability limited?",
    "Non-Compete": "yes_no:Does the agreement contain a non-compete clause?",
}


def is_right(value, gold):
    date = re.fullmatch(r"(\d+)/(\d+)/(\d+)", gold)
    if date:
        return value.endswith(f"{date[3][-2:]}-{int(date[1]):02}-{int(date[2]):02}")
    # A duration is labelled as in "successive 2 years".
    return re.search(rf"\b{re.escape(value.removesuffix('s'))}s?\b", gold, re.IGNORECASE) is not None


def outcome(cell, gold):
    if not cell["value"]:
        return "no value, and none to find" if gold in ("", "No") else "no value, but one to find"
    kind = "flagged" if cell.get("note") else "unflagged"
    return f"{kind}, {'right' if is_right(cell['value']['text'], gold) else 'wrong'}"


def main(folder):
    questions = [json.loads(line) for line in (folder / "questions.jsonl").read_text().splitlines()]
    gold = {(each["doc"], each["category"]): each["short_answer"] or "" for each in questions}
    laws = sorted({law for (_, category), law in gold.items() if category == "Governing Law" and law and ";" not in law})
    flags = [word for column in COLUMNS.values() for word in ("--column", column.format(laws="|".join(laws)))]
    with tempfile.TemporaryDirectory() as home:
        env = {**os.environ, "PINCITE_HOME": home, "PINCITE_CHAT_MODEL": "none"}
        subprocess.run([*PINCITE, "add", folder / "docs"], env=env, check=True, capture_output=True)
        table = subprocess.run([*PINCITE, "table", "--json", *flags], env=env, check=True, capture_output=True)
    rows = [json.loads(line) for line in table.stdout.splitlines()]
    for name, half in (("fitting half", rows[::2]), ("half left out", rows[1::2])):
        cells = [(cell, gold[row["doc"], category]) for row in half for cell, category in zip(row["values"], COLUMNS)]
        print(name, dict(sorted(Counter(outcome(*each) for each in cells).items())))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
