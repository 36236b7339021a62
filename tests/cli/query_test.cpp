#include "support/catch.hpp"
#include "support/shell.hpp"

#include <algorithm>

namespace {

Outcome run_query(const std::string& points, const std::string& queries, const std::string& flags) {
    const Sandbox sandbox;
    sandbox.write("p.csv", points);
    sandbox.write("q.csv", queries);
    return sandbox.run("bluebench query p.csv q.csv " + flags);
}

} // namespace

TEST_CASE("query gives the right rows on every index") {
    const std::string index =
        GENERATE("linear", "grid", "quadtree", "kdtree", "bsp", "nanoflann", "rtree");
    using Case = std::array<std::string, 4>;
    for (const auto& [points, queries, flags, rows] : std::vector<Case>{
             {"3,4\n0,1\n", "0,0\n3,4\n", "--nearest 1", "0,1,1\n1,0,0\n"},
             {"3,4\n0,1\n", "0,0\n", "--nearest 2147483647", "0,1,1\n0,0,5\n"},
             {"3,4\n0,1\n", "0,0\n", "--nearest 0", ""},
             {"x,y\n", "0,0\n", "--nearest 7", ""},
             {"", "0,0\n", "--radius 7", ""},
             {"3,4\n", "", "--nearest 1", ""},
             {"0,1\n-1,0\n1,0\n0,-1\n", "0,0\n", "--nearest 2", "0,0,1\n0,1,1\n"},
             {"3,4\n0,6\n-4,3\n0,2\n", "0,0\n", "--radius 5", "0,3,2\n0,0,5\n0,2,5\n"},
             {"1e9,0\n1000000001,0\n", "1000000001,0\n", "--nearest 2", "0,1,0\n0,0,1\n"},
             {"1,0\n-1e-20,0\n", "0,0\n", "--radius 0 --wrap xy", "0,0,0\n0,1,0\n"},
             {"0.75,0\n", "0,0\n", "--radius 9 --wrap xy", "0,0,0.25\n"},
             {"lat,lon\n0,179\n0,-170\n", "lon,lat\n-179,0\n",
              "--nearest 1 --wrap x --region -180,-90,180,90", "0,0,2\n"},
             {"n,e\n4,3\n", "N,E\n0,3\n", "--nearest 1 --columns e,n", "0,0,4\n"},
             {"n,e\n4,3\n", "x,y\n0,4\n", "--nearest 1 --columns e,n", "0,0,3\n"},
             {"7,3,4\n", "x,y\n0,0\n", "--nearest 1 --columns 2,3", "0,0,5\n"},
             {"7,3,4\n", "9,0,0\n", "--nearest 1 --columns 2,3", "0,0,5\n"},
             {"0;1.250\n", "0,1.250\n", "--nearest 1 --decimal comma", "0,0,1248.75\n"},
             {"0,1250\n", "0;1.250\n", "--nearest 1 --query-decimal comma", "0,0,0\n"},
             {"3,4\n", "9,0,0\n", "--nearest 1 --query-columns 2,3", "0,0,5\n"},
             {"x,y,z\n0,0,9\n2,3,6\n", "x,y,z\n0,0,0\n", "--nearest 1", "0,1,7\n"},
             {"x,y,z\n0,0,9\n2,3,6\n", "x,y,z\n0,0,0\n", "--nearest 1 --columns x,y,z", "0,1,7\n"},
             {"x,y,z\n0,0,9\n2,3,6\n", "0,0\n", "--nearest 1 --columns x,y", "0,0,0\n"},
             {"x,y,z\n0,0,9\n2,3,6\n", "x,y,z\n0,0,0\n",
              "--nearest 1 --wrap z --region 0,0,0,1,1,10", "0,0,1\n"},
             {"id,lat,lon\n1,20,50\n", "50,20\n",
              "--radius 1 --sphere --columns 2,3 --query-columns 1,2", "0,0,0\n"},
             {"", "x,y,z\n0,0,0\n", "--nearest 1", ""},
             {"lat,lon\n5,180\n5,-179\n5,540\n", "lon,lat\n-180,5\n", "--radius 0 --sphere",
              "0,0,0\n0,2,0\n"},
             {"lon,lat\n0,89\n17,90\n-120,90\n", "lat,lon\n90,3\n", "--nearest 2 --sphere",
              "0,1,0\n0,2,0\n"},
             {"Lat_d,Lon_d\n20,100\n", "lon,lat\n100,20\n",
              "--radius 1 --sphere --columns lat_d,lon_d", "0,0,0\n"},
         }) {
        CAPTURE(index, points, flags);
        const Outcome outcome =
            run_query(points, queries, std::string(flags).append(" --index ").append(index));
        CHECK(outcome.status == 0);
        CHECK(outcome.out == "query,id,distance\n" + rows);
    }
}

TEST_CASE("queries keep their numbers across batches") {
    std::string points;
    std::string expected = "query,id,distance\n";
    for (int number = 0; number < 1000; ++number) {
        const std::string text = std::to_string(number);
        points.append(text).append(",0\n");
        expected.append(text).append(",").append(text).append(",0\n");
    }
    CHECK(run_query(points, points, "--radius 0.5").out == expected);
}

TEST_CASE("a bad query gets one line and no rows") {
    const auto [points, flags, cause] = GENERATE(table<std::string, std::string, std::string>({
        {"0,0\nnan,0\n", "--nearest 1", "p.csv: line 2: 'nan'"},
        {"x,y\n0,0\n0,inf\n", "--nearest 1", "p.csv: line 3: 'inf'"},
        {"1e999,0\n", "--nearest 1", "p.csv: line 1: '1e999'"},
        {"0,0\n", "", "--nearest K and --radius R"},
        {"0,0\n", "--nearest 1 --radius 1", "excludes"},
        {"0,0\n", "--nearest -1", "--nearest: '-1'"},
        {"0,0\n", "--nearest 2147483648", "0 to 2147483647"},
        {"0,0\n", "--radius -1", "--radius: '-1' is negative"},
        {"0,0\n", "--radius nan", "--radius: 'nan'"},
        {"0,0\n", "--radius 1 -o ./q.csv", "./q.csv is an input"},
        {"x,y,z\n0,0,0\n", "--radius 1",
         "p.csv and q.csv: the points are 3D, but the queries are 2D; --columns x,y"},
        {"0,0\n", "--radius 1 --wrap z", "--wrap: the points have no z"},
        {"0,0\n", "--radius 1 --region 0,0,0,1,1,1", "--region: the points are 2D"},
        {"0,0\n", "--radius 1 --region 0,0,1,0", "--region: '0,0,1,0' is empty"},
        {"0,0\n40,-90.5\n", "--radius 1 --sphere", "id 1 of the points has the latitude -90.5"},
        {"lon,lat,z\n0,0,0\n", "--radius 1 --sphere", "the points have a z too; --columns"},
        {"0,0\n", "--radius 1 --sphere --wrap x", "--sphere excludes --region and --wrap"},
        {"0,0\n", "--radius 1 --columns x", "--columns: 'x'"},
        {"0,0\n", "--radius 1 --columns a,b", "p.csv: it has no column 'a'"},
        {"lat,lon\n1,2\n", "--radius 1 --sphere", "their order is in doubt"},
        {"id,lat,lon\n0,1,2\n", "--radius 1 --sphere --columns 2,3", "with --query-columns"},
        {"brand,x,y\nTotal,1,2\n", "--radius 1", "or set --every-row"},
    }));
    const Outcome outcome = run_query(points, "0,0\n", flags);
    CHECK(outcome.status == 2);
    CHECK(outcome.out.empty());
    CHECK_THAT(outcome.err, mentions(cause));
    CHECK(std::ranges::count(outcome.err, '\n') == 1);
}

TEST_CASE("a doubt about the queries names their own flag") {
    CHECK_THAT(run_query("7,3,4\n", "x,y,z\n0,0,9\n", "--nearest 1 --columns 2,3").err,
               mentions("q.csv: line 1: it names other coordinates than columns 2,3; choose with "
                        "--query-columns"));
    CHECK_THAT(run_query("0,0\n", "0;1.250\n", "--nearest 1").err, mentions("--query-decimal"));
}

TEST_CASE("an interrupted query leaves no draft") {
    const Outcome outcome = Sandbox().run(R"sh(
        bluebench sample -n 30000 --sampler random -o p.csv
        bluebench query p.csv p.csv --radius 2 -o out.csv &
        while kill -0 $! && [ -z "$(find . -name '.bluebench-*' -size +0)" ]; do sleep 0.01; done
        kill $!; wait $!; echo $?; ls -A)sh");
    CHECK(outcome.out.starts_with("143\n"));
    CHECK_THAT(outcome.out, !mentions(".bluebench-") && !mentions("out.csv"));
}

TEST_CASE("a distance on the sphere finds its point again, up to the antipode") {
    for (const std::string place : {"0.000001,0\n", "77,-33\n", "179.9999999,0\n", "180,0\n"}) {
        const std::string row = run_query(place, "0,0\n", "--sphere --nearest 1").out;
        const std::string distance = row.substr(row.rfind(',') + 1);
        CHECK(run_query(place, "0,0\n", "--sphere --radius " + distance).out == row);
    }
    CHECK_THAT(run_query("180,0\n", "0,0\n", "--sphere --nearest 1").out,
               mentions(",20015114.442"));
}

TEST_CASE("analyze refuses a z, and says how to leave it out") {
    const Sandbox sandbox;
    sandbox.write("p.csv", "x,y,z\n0.1,0.2,5\n0.6,0.7,9\n");
    const Outcome outcome = sandbox.run("bluebench analyze p.csv");
    CHECK(outcome.status == 2);
    CHECK_THAT(outcome.err, mentions("have a z") && mentions("--columns x,y"));
    CHECK(sandbox.run("bluebench analyze p.csv --columns x,y").status == 0);
}

TEST_CASE("a closed or full standard error changes no file and no status") {
    const Sandbox sandbox;
    sandbox.write("far.csv", "179,0\n");
    for (const std::string closing : {"2>&-", "2>/dev/full", "<&- >&- 2>&-"}) {
        CAPTURE(closing);
        // This query has a note to print.
        CHECK(
            sandbox.run("bluebench query far.csv far.csv --nearest 1 --wrap x -o a.csv " + closing)
                .status == 0);
        CHECK(sandbox.read("a.csv") == "query,id,distance\n0,0,0\n");
        CHECK(sandbox.run("bluebench sample -n nonsense " + closing).status == 2);
    }
}

TEST_CASE("output that has nowhere to go is a failure") {
    for (const std::string command : {"list", "sample -n 3", "--version"}) {
        const Outcome outcome = Sandbox().run("bluebench " + command + " >&-");
        CHECK(outcome.status == 2);
        CHECK_THAT(outcome.err, mentions("cannot write standard output"));
    }
}

TEST_CASE("query names a missing file, and warns of a forgotten region") {
    const Outcome missing = Sandbox().run("bluebench query gone.csv gone.csv --nearest 1");
    CHECK(missing.status == 2);
    CHECK_THAT(missing.err, mentions("cannot read gone.csv"));
    CHECK_THAT(run_query("179,0\n", "0,0\n", "--nearest 1 --wrap x").err, mentions("--region"));
}

TEST_CASE("an empty name for the queries, as an unset variable gives, is refused") {
    const Sandbox sandbox;
    sandbox.write("a.csv", "0,0\n");
    const Outcome outcome = sandbox.run("bluebench query a.csv '' --nearest 1");
    CHECK(outcome.status == 2);
    CHECK_THAT(outcome.err, mentions("cannot read"));
}

TEST_CASE("query says when it leaves a height out") {
    CHECK_THAT(run_query("x,y,alt\n0,0,5\n", "0,0\n", "--nearest 1").err,
               mentions("'alt' is left out") && mentions("--columns x,y"));
}

TEST_CASE("query reads public data sets as they are published", "[.published]") {
    const auto [name, first_point, rows] = GENERATE(table<std::string, std::string, int>({
        {"zipcodes.csv", "-72.637078,40.922326", 42049},
        {"airports.csv", "-89.23450472,31.95376472", 3376},
        {"earthquakes.csv", "-118.6671667,34.4945", 1707},
    }));
    const Sandbox sandbox;
    sandbox.write("q.csv", "lon,lat\n" + first_point);
    const Outcome outcome =
        sandbox.run("bluebench query \"$BLUEBENCH_DATA\"/" + name + " q.csv --radius 1000");
    CHECK(outcome.out.starts_with("query,id,distance\n0,0,0\n"));
    CHECK(std::ranges::count(outcome.out, '\n') == rows + 1);
}

TEST_CASE("without a file of queries, every point finds its own neighbours") {
    const Sandbox sandbox;
    sandbox.write("p.csv", "0,0\n3,4\n3,5\n");
    CHECK(sandbox.run("bluebench query p.csv --nearest 2 --threads 2").out ==
          "query,id,distance\n0,0,0\n0,1,5\n1,1,0\n1,2,1\n2,2,0\n2,1,1\n");
}

TEST_CASE("answers are not written under the name of another format") {
    const Sandbox sandbox;
    sandbox.write("p.csv", "0,0\n1,0\n");
    const Outcome outcome = sandbox.run("bluebench query p.csv --nearest 1 -o answers.NPY");
    CHECK(outcome.status == 2);
    CHECK_THAT(outcome.err, mentions("the answers are CSV"));
    CHECK(sandbox.run("ls").out == "p.csv\n");
}
