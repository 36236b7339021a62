"""How the documents write a number, and what they call things."""

import math

from reference import Record

NAMES = {
    "kdtree": "k-d tree", "bsp": "BSP tree", "linear": "linear scan", "flann": "FLANN",
    "rtree": "R*-tree", "rtree-quadratic": "quadratic R-tree", "nanoflann-forest": "its forest",
    "pico": "pico_tree", "ioct": "i-Octree", "linoct": "a linear octree",
    "treensearch": "TreeNSearch", "nanoflann112": "nanoflann 1.12", "AVX3": "AVX-512",
    "linoct64": "a linear octree",
}


def called(name: str) -> str:
    return NAMES.get(name, name)


def listed(items: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]])) or "none"


def rounded(value: float, digits: int = 3) -> str:
    decimals = digits - 1 - math.floor(math.log10(abs(float(f"{value:.{digits}g}"))))
    return f"{round(value, decimals):,.{max(decimals, 0)}f}".replace("-", "−")


def duration(seconds: float, digits: int = 3) -> str:
    if seconds >= 0.1:
        return f"{rounded(seconds, digits)} s"
    return f"{rounded(seconds * 1e3, digits)} ms"


def with_interval(estimate: Record, digits: int = 3) -> str:
    value, low, high = (estimate[key] and rounded(estimate[key], digits)
                        for key in ["value", "low", "high"])
    return f"{value} ({low}–{high})" if low else str(value)


def sizes(fit: Record) -> str:
    return f"{fit['from_n']:,} to {fit['to_n']:,}"


def bound(target: Record) -> str:
    least, most = target["at_least"], target["at_most"]
    if least and most:
        return f"{least:g}–{most:g}"
    return f"≥{least:,g}" if least else f"≤{most:,g}" if most else ""
