#include "bluebench/experiments/report/report.hpp"
#include "bluebench/experiments/report/tables.hpp"
#include "made_up.hpp"
#include "support/catch.hpp"

namespace {

Selector on_index(const std::string& index) { return {{"index", {index}}}; }
double value_of(const std::optional<Estimate>& estimate) {
    return estimate.value_or(Estimate()).value;
}

} // namespace

TEST_CASE("a target is met or missed only by its whole interval") {
    const auto [noise, limit, verdict] =
        GENERATE(table<double, double, std::string>({{0.01, 1.5, "met"},
                                                     {0.01, 2.5, "missed"},
                                                     {0.01, 1.99, "undecided"},
                                                     {0.1, 1.5, "undecided"},
                                                     {0.1, 2.5, "undecided"}}));
    MadeUp made{.noise = noise};
    made.add("nearest", {{"index", "rtree"}}, 2);
    made.add("nearest", {{"index", "grid"}}, 1);
    const TargetOutcome outcome =
        made.judge({"t", "", "seconds", on_index("rtree"), on_index("grid"), limit, 0});
    CHECK(outcome.verdict() == verdict);
    CHECK(outcome.advice().starts_with("repetitions = ") == (verdict == "undecided"));
}

TEST_CASE("one repetition decides no time, but does decide a count") {
    MadeUp made;
    made.run.add({"s", "build", {{"index", "grid"}, {"n", "9"}}},
                 {Status::ok, "", 1, 1, 0, 0, {{"bytes_per_point", 30}}});
    CHECK(made.judge({"t", "", "seconds", on_index("grid"), {}, 0, 40}).verdict() == "undecided");
    CHECK(made.judge({"t", "", "bytes_per_point", on_index("grid"), {}, 0, 40}).verdict() == "met");
}

TEST_CASE("a loose exponent is undecided, and states its range of N") {
    MadeUp made;
    for (const auto& [n, seconds] :
         {std::pair("1000", 1), std::pair("3000", 9), std::pair("10000", 25)}) {
        made.add("insert", {{"index", "grid"}, {"n", n}}, seconds);
    }
    CHECK(value_of(made.judge({"t", "", "exponent", on_index("grid"), {}, 0, 1.5}).value) < 1.5);
    CHECK_THAT(targets_table(made.section(), made.run.header).text(),
               mentions("undecided  more sizes") && mentions("N from 1,000 to 10,000"));
}

TEST_CASE("a target on a part of the time takes the case that is best in that part") {
    MadeUp made;
    for (const auto& [index, whole, worst] :
         {std::tuple("rtree", 9.0, 2.0), std::tuple("bsp", 6.0, 5.0),
          std::tuple("grid", 3.0, 1.0)}) {
        made.run.add({"s", "stream", {{"index", index}, {"n", "100"}}},
                     {.seconds = whole, .iterations = 1, .times = {{"worst_seconds", worst}}});
    }
    Target target{"t", "", "worst_seconds", {{"index", {"rtree", "bsp"}}}, on_index("grid"), 0, 0};
    CHECK(made.judge(target).used.at(0).subject.text("index") == "rtree");
    target.quantity = "seconds";
    CHECK(made.judge(target).used.at(0).subject.text("index") == "bsp");
}

TEST_CASE("an exponent is fitted through every size that its target lists") {
    MadeUp made;
    Selector listed = on_index("grid");
    // Flat, and then linear.
    for (const auto& [n, seconds] : {std::pair("1", 1), std::pair("10", 1), std::pair("100", 1),
                                     std::pair("1000", 10), std::pair("10000", 100)}) {
        made.add("insert", {{"index", "grid"}, {"n", n}}, seconds);
        listed["n"].emplace_back(n);
    }
    CHECK(value_of(made.judge({"t", "", "exponent", listed, {}, 0, 2}).value) == Approx(0.5));
    CHECK(value_of(made.judge({"t", "", "exponent", on_index("grid"), {}, 0, 2}).value) ==
          Approx(1));
}

TEST_CASE("noisy times that happen to fall on a line decide no exponent") {
    MadeUp made{.noise = 0.3};
    for (const int n : {1000, 3000, 10000}) {
        made.add("insert", {{"index", "grid"}, {"n", std::to_string(n)}}, n);
    }
    CHECK(made.judge({"t", "", "exponent", on_index("grid"), {}, 0, 1.1}).verdict() == "undecided");
}

TEST_CASE("a combined target pairs like with like, and hides no failure") {
    MadeUp made;
    for (const auto& [input, ours, peer] :
         {std::tuple("a", 1.0, 8.0), std::tuple("b", 100.0, 50.0)}) {
        made.add("nearest", {{"input", input}, {"index", "grid"}, {"threads", "1"}}, ours);
        made.add("nearest", {{"input", input}, {"index", "grid"}, {"threads", "2"}}, ours / 1.8);
        made.add("nearest", {{"input", input}, {"index", "rtree"}, {"threads", "1"}}, peer);
        made.add("nearest", {{"input", input}, {"index", "rtree"}, {"threads", "2"}}, 1,
                 Status::unsupported);
    }
    const Target mean{"t", "", "seconds", on_index("rtree"), on_index("grid"), 1.5, 0, "mean"};
    CHECK(value_of(made.judge(mean).value) == Approx(2));
    CHECK(made.judge(mean).verdict() == "met");
    const TargetOutcome worst =
        made.judge({"t", "", "seconds", mean.of, mean.over, 0.9, 0, "worst"});
    CHECK(value_of(worst.value) == Approx(0.5));
    CHECK(worst.verdict() == "missed");
    CHECK(worst.used.at(0).subject.text("input") == "b");
    const auto threads = [](const char* count) {
        return Selector{{"index", {"grid"}}, {"threads", {count}}};
    };
    CHECK(value_of(
              made.judge({"t", "", "seconds", threads("1"), threads("2"), 1.7, 0, "mean"}).value) ==
          Approx(1.8));

    made.add("nearest", {{"input", "c"}, {"index", "rtree"}}, 1);
    made.add("nearest", {{"input", "c"}, {"index", "grid"}}, 1, Status::timeout);
    CHECK(made.judge(mean).verdict() == "no data");
}

TEST_CASE("a target across both index and method gives the two gains apart") {
    MadeUp made;
    made.add("sample", {{"index", "rtree"}, {"method", "bounded"}}, 60);
    made.add("sample", {{"index", "grid"}, {"method", "sieve"}}, 1);
    const Target target{"t", "", "seconds", on_index("rtree"), on_index("grid"), 0, 0};
    CHECK(made.judge(target).mixes_gains);
    made.add("sample", {{"index", "grid"}, {"method", "bounded"}}, 20);
    CHECK(value_of(made.judge(target).index_gain) == Approx(3));
    CHECK(value_of(made.judge(target).method_gain) == Approx(20));
}

TEST_CASE("a contest is won, tied or undecided, and so is the whole") {
    const auto [noise, other, verdict] =
        GENERATE(table<double, double, std::string>({{0.01, 1.3, "won"},
                                                     {0.01, 1.02, "tie"},
                                                     {0.1, 1.3, "undecided"},
                                                     {0.1, 1.02, "undecided"}}));
    MadeUp made{.noise = noise};
    made.add("sample", {{"index", "grid"}, {"method", "plain"}}, 1);
    made.add("sample", {{"index", "bsp"}, {"method", "plain"}}, other);
    CHECK(made.section().contests.at(0).verdict() == verdict);
    const Findings findings = find_out({made.run});
    CHECK(findings.winner() == (verdict == "won" ? "grid" : ""));
    CHECK((summary_text(findings).find("repetitions = ") != std::string::npos) ==
          (verdict == "undecided"));
}

TEST_CASE("the headline is one index as shipped, and what it lacks is no loss") {
    MadeUp made;
    for (const auto& [input, grid] : {std::pair("a", 1.0), std::pair("b", 8.0)}) {
        made.add("nearest", {{"input", input}, {"index", "grid"}}, grid, Status::ok,
                 {{"bytes_per_point", 50}});
        made.add("nearest", {{"input", input}, {"index", "grid"}, {"index_cells", "9"}}, 0.1);
        made.add("nearest", {{"input", input}, {"index", "bsp"}}, 16 / grid);
        made.add("nearest", {{"input", input}, {"index", "rtree"}}, 4);
    }
    made.add("box", {{"input", "a"}, {"index", "grid"}}, 1, Status::unsupported);
    made.add("box", {{"input", "a"}, {"index", "rtree"}}, 4);
    CHECK(made.section().contests.at(0).verdict() == "unopposed");
    CHECK_THAT(summary_text(find_out({made.run})),
               mentions("grid as shipped against the best peer: 1.41× (") &&
                   mentions("at 50.0 bytes a point; 1 won, 0 tied, 1 lost, 1 not supported"));
    CHECK(!find_out({made.run}).failed());
    CHECK(made.section("BSP").scorecards.at(0).opponent == "bsp");
    CHECK(mean_speed_up(made.section("BSP").scorecards.at(0).duels).value == Approx(2));
}

TEST_CASE("a build pays for itself where the two totals meet") {
    MadeUp made;
    for (const auto& [index, build, query] :
         {std::tuple("linear", 1.0, 1.0), std::tuple("grid", 91.0, 0.1),
          std::tuple("bsp", 5.0, 2.0), std::tuple("kdtree", 0.5, 0.5),
          std::tuple("quadtree", 1.01, 2.0)}) {
        made.add("build", {{"index", index}}, build);
        made.add("nearest", {{"index", index}, {"queries", "10"}}, 10 * query, Status::ok,
                 {{"operations", 10}});
    }
    const auto payoff_of = [&](const std::string& index, const std::string& baseline) {
        for (const Payoff& payoff :
             payoffs_of(made.section(baseline).contests.at(1), made.run.header)) {
            if (payoff.entrant.subject.text("index") == index) {
                return payoff;
            }
        }
        throw std::logic_error("no payoff for " + index);
    };
    CHECK(payoff_of("grid", "").verdict() == "after");
    CHECK(value_of(payoff_of("grid", "").queries()) == Approx(100).margin(1));
    CHECK(payoff_of("bsp", "").verdict() == "never");
    CHECK(payoff_of("quadtree", "").verdict() == "undecided");
    CHECK(payoff_of("quadtree", "").advice().starts_with("repetitions = "));
    CHECK(payoff_of("kdtree", "").verdict() == "at once");
    CHECK(payoff_of("kdtree", "grid").verdict() == "only under");
    CHECK(value_of(payoff_of("kdtree", "grid").queries()) == Approx(90.5 / 0.4).margin(1));
}
