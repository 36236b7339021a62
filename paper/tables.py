"""The tables of the documents, by name."""

from reference import Record, Reference
from wording import bound, called, duration, rounded, with_interval

Table = list[list[str]]

# The k-d tree against its peers. Each has a twin that leaves out the loaded modules.
RACES = [f"scans/{name}" for name in [
    "build", "nearest", "10-nearest", "10-nearest-float32", "radius", "far", "batch",
    "all-nearest", "worst"]] + [f"moving/{name}" for name in [
        "build", "worst-build", "100-nearest", "1000-nearest", "large-radius", "all-pairs",
        "updates", "worst-frame", "stream-queries"]]


def target_table(targets: list[Record], digits: int = 3) -> Table:
    return [["Measure", "Measured", "Target", "Verdict"],
            *([one["title"], with_interval(one["measured"], digits), bound(one), one["verdict"]]
              for one in sorted(targets, key=lambda one: (not one["verdict"], one["title"])))]


def race_table(reference: Reference) -> Table:
    table = [["Contest", "Installed peers", "With outside libraries", "Target", "Verdict"]]
    for name in RACES:
        target, twin = reference.targets[name], reference.targets.get(f"{name}-installed")
        table.append([target["title"], with_interval(twin["measured"]) if twin else "",
                      with_interval(target["measured"]), bound(target), target["verdict"]])
    return table


def index_table(reference: Reference) -> Table:
    def nanoseconds(index: str, method: str, n: int) -> str:
        case = {"suite": "scaling", "index": index, "method": method, "ratio": 1, "n": n}
        return rounded(1e9 * reference.seconds(**case)
                       / reference.mean("candidates_by_rule", **case))

    table = [["Index", "plain", "bounded", "sieve", "Overall"]]
    for standing in reference.findings["standings"]:
        index = standing["index"]
        table.append([called(index), nanoseconds(index, "plain", 1024),
                      nanoseconds(index, "bounded", 1024), nanoseconds(index, "sieve", 4096),
                      with_interval(standing["over_first"])])
    return table + [[called(peer), "", nanoseconds(peer, "bounded", 1024), "", ""]
                    for peer in ["nanoflann", "nanoflann-forest", "rtree", "rtree-quadratic"]]


def method_table(reference: Reference) -> Table:
    gains = reference.finding("method_gains", index="grid")["methods"]
    return [["Method", "Time", "Gain over plain"],
            *([method, duration(gains[method]["seconds"]["value"]),
               "" if method == "plain" else with_interval(gains[method]["gain"])]
              for method in ["plain", "bounded", "sieve", "leap", "delaunay"])]


def quality_table(reference: Reference) -> Table:
    ours = {"method": "delaunay", "candidates": 5, "ratio": 1}
    rows: dict[str, Record] = {
        "random": {"sampler": "random"}, "R2 sequence": {"sampler": "r2"},
        "dart throwing": {"sampler": "darts"}, "Bridson's": {"sampler": "bridson"},
        "best-candidate": ours, "100 sweeps for spacing": ours | {"refine": 100},
        "200 sweeps for the spectrum": ours | {"refine": 200, "refine_for": "spectrum"}}
    table = [["Sampler", "Least distance", "Mean distance", "Low power"]]
    for name, axes in rows.items():
        case = {"suite": "quality", "n": 4096, "prefix": 0, "refine": 0} | axes
        table.append([name, *(rounded(reference.mean(measure, **case), 2)
                              for measure in ["min_distance", "mean_distance", "low_power"])])
    return table


def tables(reference: Reference) -> dict[str, Table]:
    def of_suites(*suites: str) -> list[Record]:
        return [target for name, target in reference.targets.items()
                if name.split("/")[0] in suites and name.removesuffix("-installed") not in RACES]

    missed = [one for one in reference.targets.values() if one["verdict"] == "missed"]
    calibration = target_table(of_suites("calibrate"), 4)
    columns = ["measure", "measured", "target", "verdict", "how"]
    return {make.__name__: make(reference)
            for make in [race_table, index_table, method_table, quality_table]} | {
        "sampling_targets": target_table(of_suites("delaunay", "classes", "surfaces")),
        "quality_targets": target_table(of_suites("quality")),
        "index_targets": target_table(of_suites("targets", "scenes", "shapes")),
        "tree_targets": target_table(of_suites("scans", "moving", "threads")),
        "scatter_targets": target_table(of_suites("scatter")),
        "calibration_targets": calibration,
        "calibration_table": [row[:2] for row in calibration],
        "missed_table": [row[:-1] for row in target_table(missed)],
        "outside_table": [[column.capitalize() for column in columns],
                          *([row[column] for column in columns] for row in reference.outside)],
    }
