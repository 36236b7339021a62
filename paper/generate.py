"""Writes every measured number into the paper, the write-up, the README and the docs.

generate.py [--check] RESULTS: with --check it changes nothing, and fails if any is out of date.
"""

import argparse
import hashlib
import re
import sys
from pathlib import Path

from reference import Reference
from tables import Table, tables
from values import values

PAPER = Path(__file__).resolve().parent
ROOT = PAPER.parent
BLOCK = re.compile(r"(?<=<!-- generated from results/ -->\n).*?(?=<!-- end -->)", re.DOTALL)
LATEX = {"\\": r"\textbackslash{}", "^": r"\^{}", "~": r"\~{}", "<": r"\textless{}",
         ">": r"\textgreater{}", "|": r"\textbar{}", "[": "{[}", "`": r"\textasciigrave{}",
         "\n": " ", "×": r"$\times$", "≥": r"$\ge$", "≤": r"$\le$", "–": "--",
         "−": "$-$", "10^5": "$10^5$", "10^6": "$10^6$", "10^7": "$10^7$",
         **{letter: "\\" + letter for letter in "&%$#_{}"}}


def latex(text: str) -> str:
    return re.sub(r"10\^[567]|.", lambda match: LATEX.get(match[0], match[0]), text,
                  flags=re.DOTALL)


def latex_table(table: Table) -> str:
    head, *rows = [" & ".join(map(latex, row)) + r" \\" for row in table]
    return "\n".join([rf"\begin{{tabular}}{{l{'r' * (len(table[0]) - 1)}}}", r"\toprule", head,
                      r"\midrule", *rows, r"\bottomrule", r"\end{tabular}"])


def markdown_table(table: Table) -> str:
    head, *rows = ["| " + " | ".join(cell.replace("|", r"\|") for cell in row) + " |"
                   for row in table]
    return "\n".join([head, "|---" * len(table[0]) + "|", *rows])


def generated_files(reference: Reference) -> dict[Path, str]:
    phrases = values(reference)
    grids = tables(reference)
    in_latex = {name: latex(phrase) for name, phrase in phrases.items()}
    in_latex |= {name: latex_table(table) for name, table in grids.items()}
    in_text = phrases | {name: markdown_table(table) for name, table in grids.items()}

    def fill(template: str) -> str:
        return (PAPER / "templates" / template).read_text("utf-8").format_map(in_text)

    paper = (PAPER / "paper.tex").read_text("utf-8")
    definitions = [rf"\setval{{{name}}}{{{value}}}" for name, value in in_latex.items()
                   if f"{{{name}}}" in paper]
    readme = (ROOT / "README.md").read_text("utf-8")
    if not BLOCK.search(readme):
        sys.exit("README.md has lost the marks around its generated figures")
    results = fill("results.md")
    for name, target in reference.targets.items():
        if target["verdict"] and target["title"] not in results:
            sys.exit(f"docs/results.md would leave out the target {name}")
    return {
        PAPER / "numbers.tex": "\n".join(["% Generated from results/.", *definitions, ""]),
        PAPER / "assn4.txt": fill("assn4.txt"),
        ROOT / "docs" / "results.md": results,
        ROOT / "README.md": BLOCK.sub(lambda _: fill("headline.md"), readme),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", type=Path)
    parser.add_argument("--check", action="store_true")
    arguments = parser.parse_args()

    files = generated_files(Reference(arguments.results))
    # The PDF carries this in its metadata, which shows what it was typeset from.
    sources = (PAPER / "paper.tex").read_text("utf-8") + files[PAPER / "numbers.tex"]
    stamp = hashlib.sha256(sources.encode()).hexdigest()
    if not arguments.check:
        for path, text in files.items():
            path.write_text(text, "utf-8")
        print(stamp)
        return
    stale = [path.name for path, text in files.items() if path.read_text("utf-8") != text]
    if stamp.encode() not in (PAPER / "paper.pdf").read_bytes():
        stale.append("paper.pdf")
    if stale:
        sys.exit(f"Out of step with results/: {', '.join(stale)}. Run scripts/paper.")


if __name__ == "__main__":
    main()
