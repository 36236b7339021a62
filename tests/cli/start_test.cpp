#include "support/catch.hpp"
#include "support/shell.hpp"

#include <algorithm>

namespace {

struct Starts : Sandbox {
    Starts() {
        write("roof.obj", "v 0 0 0\nv 1 0 1\nv 0 1 0\nv 1 1 1\nf 1 2 4 3\n");
        write("far.csv", "x,y,z\n# surveyed\n0.5,0.5,0.5\n\n0.5,0.25,3\n");
        write("flat.csv", "x,y\n0.5,0.5\n0.25,-1\n");
        write("trees.csv", "x;y;class\n0,5;0,25;oak\n0,125;0,75;Ash\n");
        write("line.csv", "x,y\n0,0\n1,0\n4,0\n9,0\n");
    }
};

} // namespace

TEST_CASE("sample takes its own earlier output as a start, in each format") {
    const auto [where, file] = GENERATE(table<std::string, std::string>({
        {"", "a.csv"},
        {"", "a.ply"},
        {"", "a.npy"},
        {"", "a.rps"},
        {"", "a.txt"},
        {"--region 0,0,0,2,1,1", "a.xyz"},
        {"--mesh roof.obj", "a.csv"},
        {"--mesh roof.obj", "a.ply"},
    }));
    const Starts starts;
    const std::string sample = "bluebench sample -n 30 --ratio 1:2 " + where;
    const Outcome outcome =
        starts.run(sample + " -o " + file + " && " + sample + " --start " + file);
    CHECK(outcome.status == 0);
    CHECK(std::ranges::count(outcome.out, '\n') == 31);
    CHECK(outcome.out != starts.run(sample).out);
}

TEST_CASE("a start's classes keep their names, and a picture shows it") {
    const Starts starts;
    const std::string sample = "bluebench sample -n 4 --ratio 1:2 --start trees.csv";
    CHECK_THAT(starts.run(sample).out, mentions(",oak\n") && mentions(",Ash\n"));
    starts.run(sample + " -o a.svg");
    CHECK(starts.run("grep -c '<circle' a.svg").out == "6\n");
}

TEST_CASE("thin begins at the start, and a distance that cuts a count short gives status 3") {
    const Starts starts;
    starts.write("a.csv", "4,0\n");
    const std::string thin = "bluebench thin line.csv --farthest --start a.csv --min-distance 2";
    const Outcome outcome = starts.run(thin);
    CHECK(outcome.status == 0);
    CHECK(outcome.out == "x,y,z,class,id\n9,0,0,0,3\n0,0,0,0,0\n");
    CHECK(starts.run(thin + " -n 3").status == 3);
    CHECK(starts.run(thin + " -n 0").out == "x,y,z,class,id\n");
}

TEST_CASE("a bad distance or start is refused, and the start file is unharmed") {
    const auto [arguments, cause] = GENERATE(table<std::string, std::string>({
        {"sample", "-n or --min-distance is required"},
        {"sample --min-distance 0", "--min-distance: it must be above 0"},
        {"thin line.csv --min-distance -1", "--min-distance: it must be above 0"},
        {"sample --min-distance 1e-4", "would pass the limit of 30000000"},
        {"sample --min-distance 1e-3 --region 0,0,0,1,1,1", "would pass the limit"},
        {"sample --min-distance 1e-300 --mesh roof.obj", "would pass the limit"},
        {"sample --min-distance 0.1 --sampler darts", "--min-distance: only best-candidate"},
        {"sample --min-distance 0.1 --chunk 0,0", "--min-distance: a --chunk"},
        {"sample --min-distance 0.1 --refine 1 --refine-for spectrum", "--refine keeps it only"},
        {"sample -n 5 --refine-for spectrum", "requires --refine"},
        {"sample -n 5 --start flat.csv", "flat.csv: line 3: --start: the point (0.25, -1) is out"},
        {"sample -n 5 --start far.csv --region 0,0,0,1,1,1", "far.csv: line 5: "},
        {"sample -n 5 --start far.csv --mesh roof.obj",
         "line 5: --start: the point (0.5, 0.25, 3)"},
        {"thin roof.obj -n 1 --start far.csv", "far.csv: line 5: "},
        {"sample -n 5 --start flat.csv --mesh roof.obj", "--start: its points have no z"},
        {"sample -n 5 --start far.csv", "--start-columns x,y leaves it out"},
        {"sample -n 5 --start trees.csv --ratio 1:1:1", "--start: it has the class 'oak'"},
        {"sample -n 30000000 --start trees.csv", "--start included"},
        {"sample -n 5 --start trees.csv -o trees.csv", "trees.csv"},
    }));
    const Starts starts;
    const std::string before = starts.read("trees.csv");
    const Outcome outcome = starts.run("bluebench " + arguments);
    CHECK(outcome.status == 2);
    CHECK_THAT(outcome.err, mentions(cause));
    CHECK(starts.read("trees.csv") == before);
}

TEST_CASE("start points on a line get the cover that copes with them") {
    const Sandbox sandbox;
    const Outcome outcome = sandbox.run(R"(
        awk 'BEGIN { print "x,y"; for (i = 0; i < 8000; ++i) print i / 8000 ",0.5" }' >line.csv
        bluebench sample -n 300 --start line.csv --method leap >leap.csv
        bluebench sample -n 300 --start line.csv | cmp - leap.csv && wc -l <leap.csv)");
    CHECK(outcome.out == "301\n");
}
