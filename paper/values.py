"""The numbers and phrases that the documents quote, by name."""

import statistics
from collections import Counter

from reference import Reference
from wording import called, duration, listed, rounded, sizes, with_interval


def check_winners(reference: Reference) -> None:
    """The documents say in words which index was chosen."""
    if reference.findings["winner"] not in ["grid", None]:
        raise LookupError(f"on sampling, the {reference.findings['winner']} now wins")
    if reference.targets["scans/over-ours"]["measured"]["value"] <= 1:
        raise LookupError("on scans, the k-d tree no longer beats our other indexes")


def run_values(reference: Reference) -> dict[str, str]:
    findings = reference.findings
    found = {**findings["build"], **findings["machines"][0]}
    statuses: Counter[str] = Counter(findings["statuses"])
    if statuses.total() < findings["cases"]:
        raise LookupError("the run was cut off; run it again to resume")
    verdicts = Counter(one["verdict"] for one in reference.targets.values() if one["verdict"])
    estimates = [one["measured"] for one in reference.targets.values() if one["measured"]["high"]]
    reach = statistics.median(one["high"] / one["value"] - 1 for one in estimates)
    return {key: text for key, text in found.items() if " " not in key} | {
        "vectors": called(found["vectors"]),
        "commit": found["commit"][:10],
        "modules": listed(sorted({called(key.removeprefix("module "))
                                  for key in found if key.startswith("module ")}, key=str.lower)),
        "cases": f"{findings['cases'] - statuses['unsupported']:,}",
        "failed": str(findings["cases"] - statuses["ok"] - statuses["unsupported"] or "none"),
        "typical_interval": f"{100 * reach:.1f}",
        "targets": str(verdicts.total()),
        **{verdict: str(verdicts[verdict] or "none") for verdict in ["met", "missed", "undecided"]},
    }


def target_values(reference: Reference) -> dict[str, str]:
    found = {f"outside/{row['name']}": row["measured"] for row in reference.outside}
    for name, target in reference.targets.items():
        found |= {name: rounded(target["measured"]["value"]),
                  f"{name}/short": rounded(target["measured"]["value"], 2),
                  f"{name}/full": with_interval(target["measured"]),
                  f"{name}/target": f"{target['at_least'] or target['at_most'] or 0:g}"}
    return found


def time_values(reference: Reference) -> dict[str, str]:
    cases: dict[str, dict[str, object]] = {
        "delaunay": {"suite": "delaunay", "sampler": "best-candidate", "method": "delaunay",
                     "n": 10**6},
        "bunny": {"suite": "surfaces", "mesh": "bunny00.off", "threads": 1, "n": 10**5},
        "scatter": {"suite": "scatter", "recipe": "three", "threads": 1, "n": 10**6},
        "specks": {"suite": "scatter", "recipe": "specks", "n": 10**5},
        "linear": {"suite": "scaling", "index": "linear", "method": "plain", "n": 1536},
        "grid": {"suite": "scaling", "index": "grid", "method": "plain", "n": 1536}}
    found = {f"time/{name}": duration(reference.seconds(**case), 2) for name, case in cases.items()}
    for index in ["linear", "grid"]:
        series = reference.finding("series", index=index, method="plain")
        found |= {f"exponent/{index}": rounded(series["exponent"]["value"]),
                  f"sizes/{index}": sizes(series)}
    return found | {f"overall/{one['index']}": rounded(one["over_first"]["value"])
                    for one in reference.findings["standings"]}


def quality_values(reference: Reference) -> dict[str, str]:
    runs = [row for row in reference.rows if row["workload"] == "law"]
    true = [abs(float(row["z"])) for row in runs if row["candidates"] == row["claim"]]
    false = [abs(float(row["z"])) for row in runs if row["candidates"] != row["claim"]]
    spacing = reference.mean("worst_min_distance", suite="quality", ratio="1:4", refine=0, n=1024)
    return {"law/runs": str(len(true)), "law/true": f"{max(true):.1f}",
            "law/false": f"{min(false):.1f}", "spacing/two-classes": f"{spacing:.2f}"}


def values(reference: Reference) -> dict[str, str]:
    check_winners(reference)
    return (run_values(reference) | target_values(reference) | time_values(reference)
            | quality_values(reference))
