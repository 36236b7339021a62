#include "bluebench/experiments/records.hpp"
#include "bluebench/experiments/report/compare.hpp"
#include "helpers.hpp"

#include <unistd.h>

namespace {

const std::string two_heats = brief_suite("workload = ['nearest', 'radius']\nindex = ['grid', "
                                          "'nanoflann', 'rtree']\nn = 200\nqueries = 50",
                                          4);
const Lines case_columns = {"workload", "index", "n", "status", "repetitions", "bytes_per_point"};

} // namespace

TEST_CASE("a killed run keeps every finished repetition, and resumes to a full result") {
    const Sandbox sandbox;
    sandbox.write("s.toml", two_heats);
    const int lines = 2 + bluebench::Random(GENERATE(1, 2)).below(16);
    sandbox.run("bluebench run s.toml -o o & while [ \"$(cat o/records.jsonl | wc -l)\" -lt " +
                std::to_string(lines) + " ] && kill -0 $!; do :; done; kill -KILL $!; wait");
    std::string kept = sandbox.read("o/records.jsonl");
    kept.erase(kept.rfind('\n') + 1);
    sandbox.write("o/records.jsonl", kept + R"({"case":0,"seco)");

    CHECK(sandbox.run("bluebench run s.toml -o o").status == 0);
    const std::string resumed = sandbox.read("o/records.jsonl");
    CHECK(resumed.starts_with(kept));
    // The grid and the faster peer are measured afresh.
    CHECK(std::ranges::count(resumed, '\n') == 1 + (6 + 4) * 4);
    CHECK(summary_cells(sandbox, "o", {"status", "repetitions"}) == Lines(6, "ok 4"));
}

TEST_CASE("a suite's own cases are measured in full before those of a suite that it includes") {
    const Sandbox sandbox;
    sandbox.write("s.toml", "include = ['scaling']\n" + two_heats);
    sandbox.run("bluebench run s.toml -o o & while ! grep -qs '\"suite\":\"scaling\"' "
                "o/records.jsonl && kill -0 $!; do sleep 0.01; done; kill -KILL $!; wait");
    CHECK(sandbox.run("grep -nm1 '\"suite\":\"scaling\"' o/records.jsonl | cut -d: -f1").out ==
          std::to_string(2 + (6 + 4) * 4) + '\n');
    CHECK_THAT(sandbox.run("bluebench report o").out, mentions("These are "));
}

TEST_CASE("two shards merge into the cases of one run, which a second run leaves alone") {
    const Sandbox sandbox;
    sandbox.write("s.toml", two_heats);
    REQUIRE(sandbox
                .run(R"(bluebench run s.toml -o whole && bluebench run s.toml -o a --shard 1/2 &&
        bluebench run s.toml -o b --shard 2/2 && bluebench report a b a -o merged)")
                .status == 0);
    CHECK(read_summary(sandbox, "a").size() == 3);
    CHECK_THAT(sandbox.read("a/report.html"), mentions("3 cases have no records"));
    CHECK(summary_cells(sandbox, "merged", case_columns) ==
          summary_cells(sandbox, "whole", case_columns));

    const std::string records = sandbox.read("whole/records.jsonl");
    const std::string report = sandbox.read("whole/report.html");
    CHECK(
        sandbox
            .run("bluebench run s.toml -o whole && rm whole/report.html && bluebench report whole")
            .status == 0);
    CHECK(sandbox.read("whole/report.html") == report);

    sandbox.write("other.toml", two_heats);
    check_refusal(sandbox.run("bluebench run other.toml -o whole"), "another suite");
    check_refusal(sandbox.run("bluebench-faulty run s.toml -o whole"), "another build");
    check_refusal(sandbox.run("bluebench run s.toml -o whole --shard 1/2"), "another shard");
    check_refusal(sandbox.run("bluebench report a b -o whole"), "holds other results");
    sandbox.write("s.toml", two_heats + "seed = 1\n");
    check_refusal(sandbox.run("bluebench run s.toml -o whole"), "another version of the suite");
    CHECK(sandbox.read("whole/records.jsonl") == records);

    sandbox.run(R"(mkdir c; sed 's/"program":"/&x/' b/records.jsonl > c/records.jsonl)");
    check_refusal(sandbox.run("bluebench report a c -o d"), "another build");
    sandbox.run("sed 2d b/records.jsonl > c/records.jsonl");
    check_refusal(sandbox.run("bluebench report c"), "records.jsonl:2: ");
    CHECK_THAT(sandbox.run("bluebench compare whole whole").out,
               mentions("0 faster, 6 noise, 0 slower"));
    check_refusal(sandbox.run("bluebench compare a b"), "no case in common");
}

TEST_CASE("a sweep of one index gets a table and a plot") {
    const Sandbox sandbox;
    sandbox.write("s.toml",
                  brief_suite("workload = 'build'\nindex = 'kdtree'\nn = 50\nleaf_size = [4, 16]"));
    CHECK_THAT(sandbox.run("bluebench run s.toml -o o").out,
               mentions("leaf_size 4") && mentions("leaf_size 16"));
    CHECK_THAT(sandbox.read("o/report.html"), mentions("Time of build against leaf_size"));
}

TEST_CASE("a run is refused up front, and harms nothing") {
    const Sandbox sandbox;
    check_refusal(
        sandbox.run("program=$(command -v bluebench); PATH=/nowhere $program run quick -o o"),
        "gnuplot", 1);
    check_refusal(sandbox.run("bluebench run quik -o o"), "one of the suites");
    check_refusal(sandbox.run("bluebench run gone.toml -o o"), "cannot read gone.toml");
    check_refusal(sandbox.run("bluebench run quick -o o --shard 0/2"), "--shard: '0'");
    CHECK(!exists(sandbox / "o"));
    sandbox.write("summary.csv", "mine");
    check_refusal(sandbox.run("bluebench run quick -o summary.csv"), "cannot make the folder");
    check_refusal(sandbox.run("bluebench run quick -o ."), "would be overwritten");
    CHECK(sandbox.read("summary.csv") == "mine");
    check_refusal(sandbox.run(R"(
        bluebench run targets -o o 2>/dev/null &
        while [ ! -s o/records.jsonl ] && kill -0 $!; do sleep 0.01; done
        bluebench run targets -o o; status=$?; kill $!; exit $status)"),
                  "another bluebench");
}

TEST_CASE("compare tells a change from noise") {
    using namespace bluebench::experiments;
    const auto run_of = [](const std::map<std::string, std::vector<double>>& times) {
        RunRecords run{Header()};
        for (const auto& [index, repetitions] : times) {
            for (const double seconds : repetitions) {
                run.add({"", "nearest", {{"index", index}}}, {Status::ok, "", seconds, 1});
            }
        }
        return std::vector{run};
    };
    const std::string text = compare_runs(run_of({{"a", {10, 11, 12}},
                                                  {"b", {10, 11, 12}},
                                                  {"c", {10, 11, 20}},
                                                  {"d", {1, 1, 1}},
                                                  {"e", {1, 1, 1}}}),
                                          run_of({{"a", {4, 5, 6}},
                                                  {"b", {20, 22, 23}},
                                                  {"c", {15, 16, 17}},
                                                  {"d", {1.02, 1.02, 1.02}}}));
    CHECK_THAT(text, mentions("slower   11.0 s  22.0 s     2.00"));
    CHECK_THAT(text, mentions("1 faster, 2 noise, 1 slower, 1 only in the old, 0 only in the new"));
}

TEST_CASE("users' names stay text, and their folders and host stay out of the records") {
    const Sandbox sandbox;
    const std::string name = "=a_b<script>\"'`touch made`%s&";
    sandbox.write(name + ".csv", "x,y\n0,0\n1,1\n2,0\n");
    sandbox.write(
        name + ".toml",
        "title = '''" + name + "'''\n" +
            brief_suite(
                "workload = ['build', 'insert', 'churn']\nindex = ['grid', 'bsp']\ninput = '''" +
                (sandbox / name).string() + ".csv'''\n[[plot]]\nname = '../" + "up'\ntitle = '''" +
                name + "'''\nx = 'input'"));
    REQUIRE(sandbox.run("bluebench run ./*.toml -o o").status == 0);
    CHECK(sandbox.run("find . -name made -o -name 'up.*'").out.empty());
    const SummaryRow row = read_summary(sandbox, "o").at(0);
    CHECK(row.at("suite") == "'" + name);
    CHECK(row.at("input") == "'" + name + ".csv");
    const std::string html = sandbox.read("o/report.html");
    CHECK(html.find("<script") == std::string::npos);
    CHECK_THAT(html, mentions("=a_b&#60;script&#62;&#34;&#39;`touch made`%s&#38;"));
    const Outcome drawn = sandbox.run(R"sh(python3 -c "
import glob, xml.etree.ElementTree as tree
for name in glob.glob('o/figures/*.svg'): print(*tree.parse(name).getroot().itertext())")sh");
    CHECK(drawn.status == 0);
    CHECK_THAT(drawn.out, mentions(name + ".csv"));

    const std::string records = sandbox.read("o/records.jsonl");
    std::array<char, 256> host{};
    gethostname(host.data(), host.size() - 1);
    CHECK(records.find("bluebench-test-") == std::string::npos);
    CHECK(records.find(BLUEBENCH_SOURCE_DIR) == std::string::npos);
    CHECK(records.find('"' + std::string(host.data()) + '"') == std::string::npos);
    for (const char* fact : {"commit", "compiler", "flags", "cpu", "libraries", "source"}) {
        CHECK_THAT(records, mentions('"' + std::string(fact) + "\":\""));
    }
}

TEST_CASE("the example index and workload reach the list, the checks and the plots") {
    const Sandbox sandbox;
    const std::string list = sandbox.run("bluebench-extended list").out;
    for (const char* name : {"sweep", "own-neighbours", "leap", "quick", "maze"}) {
        CHECK_THAT(list, mentions("  " + std::string(name)));
    }
    CHECK(sandbox.run("bluebench-extended sample -n 40 --index sweep --threads 1").out ==
          sandbox.run("bluebench sample -n 40 --threads 1").out);
    sandbox.write(
        "s.toml",
        brief_suite("workload = 'own-neighbours'\nn = [20, 40]\n[[cases]]\nindex = 'sweep'\n"
                    "workload = ['k-nearest', 'radius', 'box', 'churn']\nn = 200\n"
                    "queries = 30\ninput = ['clustered', 'duplicates']\ndimensions = [2, 3]"));
    CHECK(sandbox.run("bluebench-extended run s.toml -o o").status == 0);
    CHECK_THAT(sandbox.read("o/figures/s-own-neighbours-uniform.svg"), mentions("sweep"));
}
