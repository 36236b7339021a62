"""Looks things up in a run's summary.csv and findings.json."""

import csv
import json
import statistics
from pathlib import Path
from typing import Any

Record = dict[str, Any]


def read_csv(path: Path) -> list[Record]:
    with open(path, encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def matches(case: Record, wanted: Record) -> bool:
    return all(str(case.get(axis, "")) == str(value) for axis, value in wanted.items())


class Reference:
    def __init__(self, folder: Path) -> None:
        self.rows = read_csv(folder / "summary.csv")
        self.findings: Record = json.loads((folder / "findings.json").read_text("utf-8"))
        self.targets: dict[str, Record] = {
            f"{suite}/{name}": target for suite, section in self.findings["sections"].items()
            for name, target in section["targets"].items()}
        # What other programs measured, since no suite can.
        self.outside = read_csv(Path(__file__).with_name("outside.csv"))

    def values(self, column: str, **axes: Any) -> list[float]:
        found = [float(row[column]) for row in self.rows
                 if row["status"] == "ok" and matches(row, axes)]
        if not found:
            raise LookupError(f"the results have no good case with {axes}")
        return found

    def mean(self, column: str, **axes: Any) -> float:
        """Over the seeds."""
        return statistics.fmean(self.values(column, **axes))

    def seconds(self, **axes: Any) -> float:
        [found] = self.values("seconds", **axes)
        return found

    def finding(self, kind: str, **axes: Any) -> Record:
        """The one series or set of method gains of `scaling`, with one class and these axes."""
        [found] = [one for one in self.findings["sections"]["scaling"][kind]
                   if matches(one["case"], axes | {"ratio": 1})]
        return dict(found)
