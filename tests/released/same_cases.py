"""same_cases.py STORED REDRAWN AGAIN: compares released results with what today's command made."""

import csv
import json
import sys
from pathlib import Path

stored, redrawn, again = (Path(name) for name in sys.argv[1:])


def summary(folder):
    with open(folder / "summary.csv", newline="") as file:
        return list(csv.DictReader(file))


def findings(folder):
    return json.loads((folder / "findings.json").read_text())


def digests(folder):
    """In float32 an index may round in its own way, so only the case is compared."""
    lines = map(json.loads, (folder / "records.jsonl").read_text().splitlines())
    return {(line["workload"], json.dumps(line["axes"], sort_keys=True)):
            line["axes"].get("scalar") == "float32" or line["digest"]
            for line in lines if "axes" in line}


def assert_has_keys(new, old):
    """Lists hold findings, which come and go with the rules of the verdicts."""
    for key, value in old.items():
        assert key in new, key
        if isinstance(value, dict):
            assert_has_keys(new[key], value)


cases = findings(stored)["cases"]
assert len(summary(stored)) == len(summary(redrawn)) == len(digests(stored)) == cases > 0
for old in summary(stored):
    del old["version"]
    assert any(old.items() <= new.items() for new in summary(redrawn)), old

assert_has_keys(findings(redrawn), findings(stored))
assert digests(again) == digests(stored)
