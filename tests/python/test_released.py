"""What release 1.1 pickled and recorded, with the answers that it gave."""

import pickle

from numpy.testing import assert_array_equal

import bluebench
from helpers import PROJECT

STORED = PROJECT / "tests/released/1.1"


def test_pickled_indexes_and_streams_go_on_as_they_did():
    stored = pickle.loads((STORED / "python.pickle").read_bytes())
    assert len(stored["indexes"]) == len(stored["streams"]) == 2
    for index, queries, answer in stored["indexes"]:
        assert (len(index), index.n) == (30, 32)
        assert_array_equal(index.query(queries, k=5), answer)
    for stream, following in stored["streams"]:
        points, classes = stream.take(10)
        assert_array_equal(points, following.points)
        assert_array_equal(classes, following.classes)


def test_records_of_version_2_are_read_whole():
    lines = (STORED / "results/records.jsonl").read_text().splitlines()
    assert len(bluebench.read_results(STORED / "results")) == len(lines) - 1 > 0
