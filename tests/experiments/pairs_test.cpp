#include "bluebench/experiments/runner/allocation.hpp"
#include "bluebench/experiments/runner/isolate.hpp"
#include "bluebench/experiments/runner/turns.hpp"
#include "bluebench/experiments/stopwatch.hpp"
#include "helpers.hpp"
#include "made_up.hpp"

#include <nlohmann/json.hpp>
#include <unistd.h>

#include <thread>

namespace {

/// Runs a suite on a simulated machine, whose pace drifts by 20% from round to round.
struct Simulation {
    struct Cost {
        double seconds = 1;
        double scatter = 0.04; ///< Of the logarithm, from process to process.
        double elapsed = 1;
    };

    Suite suite;
    bluebench::Random random{7};
    std::function<Cost(const Case&)> cost_of = [](const Case& /*subject*/) { return Cost(); };
    RunRecords records{Header()};

    explicit Simulation(const std::string& text) : suite(parse_suite("s", text)) {}

    void add_round(const Group& cases, bool fresh) {
        const double pace = std::exp(0.2 * normal(random));
        const std::uint64_t round = records.last_round + 1;
        for (const Entrant& entrant : cases) {
            const Cost cost = cost_of(*entrant.subject);
            const double seconds = cost.seconds * pace * std::exp(cost.scatter * normal(random));
            const Repetition repetition{.seconds = seconds,
                                        .iterations = 1,
                                        .round = round,
                                        .is_fresh = fresh,
                                        .elapsed = cost.elapsed};
            records.add(*entrant.subject, repetition);
        }
    }

    SectionFindings run() {
        Header header = MadeUp::header();
        header.sections = suite.sections;
        records = RunRecords(header);
        const std::vector<Heat> heats = schedule(suite, {});
        for (const Heat& heat : heats) {
            for (const Group& group : heat) {
                for (std::size_t round = 0; round < group.front().budget->repetitions; ++round) {
                    add_round(group, false);
                }
            }
        }
        for (std::uint64_t before = 0; before < records.last_round;) {
            before = records.last_round;
            Allocation allocation(heats, suite, records);
            while (const auto round = allocation.next()) {
                add_round(round->cases, true);
            }
        }
        return find_out({records}).sections.at(0);
    }

    std::size_t fresh_count(const Selector& selector) const {
        std::size_t count = 0;
        for (const auto& [subject, result] : records.results) {
            count += picks(selector, subject) ? result.fresh_count() : 0;
        }
        return count;
    }

    /// Two times from a pilot of five and the fresh pairs that it asks for, with no records.
    Estimate ratio_at(double truth, double scatter, double precision) {
        Estimate a;
        Estimate b;
        std::uint64_t round = 0;
        const auto add_pairs = [&](auto stage, std::size_t count) {
            for (; (a.rounds.*stage).size() < count; ++round) {
                const double pace = std::exp(0.2 * normal(random));
                (a.rounds.*stage)[round] = truth * pace * std::exp(scatter * normal(random));
                (b.rounds.*stage)[round] = pace * std::exp(scatter * normal(random));
            }
        };
        add_pairs(&Rounds::pilot, 5);
        for (std::size_t wanted = 0;
             (wanted = pairs_wanted(a, b, precision)) > a.rounds.fresh.size();) {
            add_pairs(&Rounds::fresh, wanted);
        }
        return a / b;
    }
};

Interval interval_of(const std::optional<Estimate>& estimate) {
    return estimate.value_or(Estimate()).interval.value_or(Interval{NAN, NAN});
}

const std::string on_nearest = "[[cases]]\nworkload = 'nearest'\nn = 100\n";

} // namespace

TEST_CASE("a paired ratio matches the paired t-test, however the machine drifts") {
    // Student's sleep data as logarithms: the mean difference is 1.58, from 0.700 to 2.460.
    const std::array first = {1.9, 0.8, 1.1, 0.1, -0.1, 4.4, 5.5, 1.6, 4.6, 3.4};
    const std::array second = {0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0.0, 2.0};
    Estimate a;
    Estimate b;
    for (std::size_t round = 0; round < first.size(); ++round) {
        a.rounds.pilot[round] = std::exp(first.at(round));
        b.rounds.pilot[round] = std::exp(second.at(round));
    }
    a.rounds.pilot[99] = 1e9; // has no partner
    CHECK(std::log((a / b).value) == Approx(1.58));
    CHECK(std::log(interval_of(a / b).low) == Approx(0.7001).margin(1e-4));
    CHECK(std::log(interval_of(a / b).high) == Approx(2.4599).margin(1e-4));
    CHECK((scaled(a, 3) / b).value == Approx(3 * (a / b).value));
}

TEST_CASE("planned pairs reach the precision, seldom see a false difference, and see 5%") {
    const double scatter = GENERATE(0.01, 0.025, 0.05);
    Simulation machine(on_nearest);
    constexpr int trials = 1000;
    int false_differences = 0;
    int seen = 0;
    double widest = 0;
    for (int trial = 0; trial < trials; ++trial) {
        const Estimate same = machine.ratio_at(1, scatter, 0.03);
        false_differences += interval_of(same).low > 1 || interval_of(same).high < 1 ? 1 : 0;
        widest = std::max(widest, interval_of(same).high / same.value);
        seen += lead_of(machine.ratio_at(1.05, scatter, 0.03)) == Lead::faster ? 1 : 0;
    }
    CHECK(widest <= 1.03);
    CHECK(false_differences == Approx(0.05 * trials).margin(0.02 * trials));
    CHECK(seen >= 0.93 * trials);
}

TEST_CASE("the best of equal settings is chosen on the pilot, and gains nothing by the choice") {
    Simulation machine(on_nearest +
                       "index = ['kdtree', 'grid']\nleaf_size = [2, 3, 4, 5, 6, 7]\n"
                       "[[target]]\nname = 't'\nof.index = 'kdtree'\nover.index = 'grid'");
    machine.cost_of = [](const Case& /*subject*/) { return Simulation::Cost{1, 0.2}; };
    std::vector<double> ratios(40);
    for (double& ratio : ratios) {
        ratio = machine.run().targets.at(0).value.value_or(Estimate()).value;
    }
    // On the pilot's own times it would be 0.89.
    CHECK(geometric_mean(ratios) == Approx(1).margin(0.05));
    CHECK(machine.fresh_count({{"index", {"kdtree"}}}) == 5);
}

TEST_CASE("repetitions go where the noise is, and the times agree with the ratios") {
    Simulation machine("precision = 0.03\n" + on_nearest + "index = ['grid', 'bsp', 'linear']");
    machine.cost_of = [](const Case& subject) {
        const std::map<std::string, Simulation::Cost> costs = {
            {"grid", {1, 0.005}}, {"bsp", {1.1, 0.005}}, {"linear", {9, 0.08}}};
        return costs.at(subject.text("index"));
    };
    const Contest contest = machine.run().contests.at(0);
    CHECK(machine.fresh_count({{"index", {"bsp"}}}) == 5);
    CHECK(machine.fresh_count({{"index", {"linear"}}}) > 20);
    CHECK(contest.verdict() == "won");
    CHECK(contest.ranking.at(1).seconds.value / contest.ranking.at(0).seconds.value ==
          Approx(1.1).margin(0.02));
    const Estimate slowest = contest.ranking.at(2).seconds / contest.ranking.at(0).seconds;
    CHECK(interval_of(slowest).high / slowest.value <= 1.03);
}

TEST_CASE("a budget is shared out, and one that buys too little buys nothing") {
    const auto [budget, each] = GENERATE(table<int, std::size_t>({{100, 20}, {25, 0}, {0, 0}}));
    // The pilot takes 20 s, and a round 2 s.
    Simulation machine("precision = 0.001\nbudget = " + std::to_string(budget) + '\n' + on_nearest +
                       "index = ['grid', 'bsp']\ninput = ['uniform', 'sorted']");
    machine.run();
    for (const auto& [subject, result] : machine.records.results) {
        CHECK(result.fresh_count() == each);
    }
}

TEST_CASE("a ratio that falls short gets more pairs, and a slow case crowds out no other") {
    Simulation machine("precision = 0.03\nbudget = 1000\n" + on_nearest +
                       "index = ['grid', 'bsp', 'kdtree', 'linear']");
    std::size_t runs_of_bsp = 0;
    machine.cost_of = [&](const Case& subject) {
        // The BSP tree is steady in the pilot alone.
        const std::string index = subject.text("index");
        runs_of_bsp += index == "bsp" ? 1 : 0;
        const std::map<std::string, Simulation::Cost> costs = {
            {"grid", {1, 0}},
            {"bsp", {2, runs_of_bsp > 5 ? 0.05 : 0}},
            {"kdtree", {3, 0.1}},
            {"linear", {99, 0.1, 100}}};
        return costs.at(index);
    };
    const Timings ranking = machine.run().contests.at(0).ranking;
    for (const std::size_t place : {1, 2}) {
        const Estimate ratio = ranking.at(place).seconds / ranking.at(0).seconds;
        CHECK(ratio.pairs > 5);
        CHECK(interval_of(ratio).high / ratio.value <= 1.03);
    }
    CHECK(machine.records.elapsed.at("s") <= 1000);
}

TEST_CASE("the rounds of two runs are not mistaken for each other") {
    Simulation machine(on_nearest + "index = ['grid', 'bsp']");
    machine.run();
    const RunRecords first = parse_runs(machine.records.text, "r").at(0);
    machine.run();
    const Contest contest = find_out({first, machine.records}).sections.at(0).contests.at(0);
    CHECK(contest.margin().value_or(Estimate()).pairs == 10);
}

TEST_CASE("a long run is cut into turns, whose gaps it is not charged for, unless it has threads") {
    const bool has_thread = GENERATE(false, true);
    constexpr double work = 20 * turn_seconds;
    IsolatedProcess process(
        [&]() -> Repetition {
            if (has_thread) {
                std::thread([] { sleep(600); }).detach();
            }
            start_taking_turns();
            const Stopwatch watch;
            while (watch.lap().cpu_seconds < work) {
            }
            const double seconds = watch.seconds();
            stop_taking_turns();
            return {.seconds = seconds, .iterations = 1};
        },
        {600, 4096}, 0);
    int turns = 0;
    for (; process.is_timing(); ++turns) {
        process.resume([] {});
        usleep(20'000);
    }
    const Repetition outcome = process.finish([] {});
    REQUIRE(outcome.status == Status::ok);
    if (has_thread) {
        CHECK(turns == 2);
    } else {
        CHECK(turns > 5);
        CHECK(outcome.seconds == Approx(work).epsilon(0.1));
    }
}

TEST_CASE("a stopwatch counts the time that work chooses to wait") {
    const Stopwatch watch;
    usleep(50'000);
    const Stopwatch::Lap lap = watch.lap();
    CHECK(lap.seconds >= 0.05);
    CHECK(lap.waited);
    CHECK(lap.cpu_seconds < 0.025);
}

TEST_CASE("beside a case that waits, every case is timed by the wall clock") {
    const Sandbox sandbox;
    sandbox.write("s.toml", brief_suite("workload = 'nearest'\nn = 500\nqueries = 20\n"
                                        "index = ['dozing', 'twin']"));
    REQUIRE(sandbox.run("bluebench-faulty run s.toml -o o").status == 0);
    const std::vector<SummaryRow> rows = read_summary(sandbox, "o");
    REQUIRE(rows.at(0).at("index") == "dozing");
    CHECK(std::stod(rows.at(0).at("seconds")) >= 0.001);
    for (const SummaryRow& row : rows) {
        CHECK(std::stod(row.at("seconds")) == Approx(std::stod(row.at("wall_seconds"))));
    }
}

TEST_CASE("a first run of queries is a warm-up, even if it takes longer than the least time") {
    const Sandbox sandbox;
    sandbox.write("s.toml",
                  brief_suite("workload = 'radius'\nn = 50\nqueries = 2\nindex = 'cold'"));
    REQUIRE(sandbox.run("bluebench-faulty run s.toml -o o").status == 0);
    CHECK(std::stod(read_summary(sandbox, "o").at(0).at("seconds")) <
          0.2); // its first run sleeps so long
}

TEST_CASE("a duel ends in one sentence, and its records hold rounds, CPU time and the load") {
    const Sandbox sandbox;
    const std::string duel = "bluebench duel --budget 0 --on 'workload=nearest n=5000 queries=20' ";
    const Outcome outcome = sandbox.run(duel + "linear 'kdtree leaf_size=8' -o o");
    CHECK(outcome.status == 0);
    CHECK_THAT(outcome.out, mentions("\nlinear takes ") &&
                                mentions("× the time of kdtree leaf_size=8 (95% interval ") &&
                                mentions(", from 5 pairs), "));
    const auto line = nlohmann::json::parse(sandbox.run("tail -1 o/records.jsonl").out);
    CHECK(line.at("round") == 5);
    CHECK(line.at("cpu_seconds") > 0);
    CHECK(line.at("load") >= 0);
    REQUIRE(sandbox.run("bluebench report o").status == 0);
    CHECK(std::stod(read_summary(sandbox, "o").at(0).at("cpu_seconds")) > 0);

    check_refusal(sandbox.run(duel + "kdtree gird"), "bluebench: index: unknown index 'gird'");
    check_refusal(sandbox.run(duel + "kdtree 'grid scalar=float32'"),
                  "grid does not support float32");
    const Outcome wrong =
        sandbox.run("bluebench-faulty duel grid always-zero --budget 0 --on 'n=50 queries=20'");
    CHECK(wrong.status == 1);
    CHECK_THAT(wrong.err, mentions("always-zero") && mentions("wrong"));
}
