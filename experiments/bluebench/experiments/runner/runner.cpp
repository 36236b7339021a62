#include "bluebench/experiments/runner/runner.hpp"

#include "bluebench/experiments/runner/allocation.hpp"
#include "bluebench/experiments/runner/isolate.hpp"
#include "bluebench/experiments/runner/journal.hpp"
#include "bluebench/experiments/runner/provenance.hpp"
#include "bluebench/experiments/runner/round.hpp"
#include "bluebench/experiments/runner/timing.hpp"
#include "bluebench/io/progress.hpp"

#include <fmt/format.h>

namespace bluebench::experiments {
namespace {

/// Runs rounds, checks them and records them.
class Runner {
public:
    explicit Runner(Journal& journal) : journal_(journal) {
        for (const auto& [subject, result] : records().results) {
            note_timeout(subject, result.status);
        }
    }

    const RunRecords& records() const { return journal_.run(); }

    /// Starts the display of progress again, for work of about `seconds`.
    void begin_stage(const std::string& label, double seconds) {
        progress_ = std::make_unique<Progress>(label);
        total_ = seconds;
        done_ = 0;
    }

    /// Adds a repetition to each case. `seconds` is its share of the stage.
    void run_round(Group cases, bool fresh, double seconds) {
        began_ = progress_->elapsed();
        in_flight_ = seconds;
        std::erase_if(cases,
                      [this](const Entrant& entrant) { return passes_over(*entrant.subject); });
        if (!cases.empty()) {
            shuffle_for_round(cases);
            record_round(cases, fresh);
        }
        done_ += seconds;
    }

private:
    bool is_new(const Case& subject) const { return !records().results.contains(subject); }

    void note_timeout(const Case& subject, Status status) {
        if (status == Status::timeout) {
            std::uint32_t& least =
                timeouts_.emplace(subject.without({"n"}), UINT32_MAX).first->second;
            least = std::min(least, subject.n());
        }
    }

    /// Records why, if a new case cannot run.
    bool passes_over(const Case& subject) {
        if (!is_new(subject)) {
            return records().results.at(subject).status != Status::ok;
        }
        const auto timeout = timeouts_.find(subject.without({"n"}));
        if (const std::string lacking = lacking_for(subject); !lacking.empty()) {
            journal_.add(subject, {Status::unsupported, lacking});
        } else if (timeout != timeouts_.end() && timeout->second < subject.n()) {
            journal_.add(subject,
                         {Status::skipped, fmt::format("timed out at n={}", timeout->second)});
        }
        return !is_new(subject);
    }

    /// Every other round reverses the one before, so that no case gains by its place.
    void shuffle_for_round(Group& cases) const {
        const Case& first = *cases.front().subject;
        const std::size_t earlier =
            is_new(first) ? 0 : records().results.at(first).repetitions.size();
        Random random = Random(0).fork(static_cast<std::int64_t>(earlier / 2));
        for (std::size_t count = cases.size(); count > 1; --count) {
            std::swap(cases[count - 1], cases[random.below(count)]);
        }
        if (earlier % 2 == 1) {
            std::ranges::reverse(cases);
        }
    }

    void record_round(const Group& cases, bool fresh) {
        std::vector<Repetition> repetitions = time_round(
            cases, records().results, [this](const Case& running) { show_progress(running); });
        const std::uint64_t round = records().last_round + 1;
        double load = 0;
        getloadavg(&load, 1);
        for (std::size_t at = 0; at < cases.size(); ++at) {
            Repetition& repetition = repetitions[at];
            repetition.round = round;
            repetition.is_fresh = fresh;
            repetition.load = std::round(100 * load) / 100;
            if (repetition.status == Status::ok) {
                check(cases[at], repetition);
            }
            note_timeout(*cases[at].subject, repetition.status);
            journal_.add(*cases[at].subject, repetition);
        }
    }

    void check(const Entrant& entrant, Repetition& repetition) {
        const Case& subject = *entrant.subject;
        if (!is_new(subject)) {
            if (repetition.digest != records().results.at(subject).repetitions.front().digest) {
                repetition.status = Status::wrong;
                repetition.note = "its answers changed between repetitions";
            }
            return;
        }
        const double start = progress_->elapsed();
        for (const Case& reference :
             find_workload(subject.workload).references(subject.without({"copy"}))) {
            const Repetition& answer = answer_of(reference, *entrant.budget);
            if (answer.status == Status::ok && answer.digest == repetition.digest) {
                repetition.status = Status::ok;
                repetition.note.clear();
                break;
            }
            if (answer.status == Status::ok) {
                repetition.status = Status::wrong;
                repetition.note = "its answers differ from those of " + reference.text("index");
            } else if (repetition.status != Status::wrong) {
                repetition.status = answer.status;
                repetition.note = "not checked, as its reference failed: " + answer.note;
            }
        }
        repetition.elapsed += progress_->elapsed() - start;
    }

    const Repetition& answer_of(Case reference, const Budget& budget) {
        reference.suite.clear();
        if (!answers_.contains(reference)) {
            // A reference may be far slower and larger than the case, and must not fail it.
            const Limits limits{std::max(10 * budget.time_limit, 60.0),
                                std::max(2 * budget.memory_limit_mb, Budget().memory_limit_mb)};
            answers_[reference] = run_isolated([&] { return answer_case(reference); }, limits,
                                               [&] { show_progress(reference); });
        }
        return answers_.at(reference);
    }

    void show_progress(const Case& running) {
        const double within = std::min(progress_->elapsed() - began_, in_flight_);
        progress_->update(
            0.999 * std::min((done_ + within) / total_, 1.0),
            fmt::format("{} {} n={}", running.workload,
                        running.text(running.axes.contains("index") ? "index" : "sampler"),
                        running.n()));
    }

    Journal& journal_;
    std::unique_ptr<Progress> progress_;
    std::map<Case, std::uint32_t> timeouts_;
    std::map<Case, Repetition> answers_;
    double began_ = 0;
    double in_flight_ = 0;
    double done_ = 0;
    double total_ = 0;
};

/// Gives every case its `repetitions`. A heat goes round by round, so that its sizes are
/// interleaved.
void run_pilot(Runner& runner, const std::vector<Heat>& heats) {
    const Results& results = runner.records().results;
    std::vector<std::pair<Group, double>> rounds;
    double total = 0;
    for (const Heat& heat : heats) {
        for (std::size_t number = 0, most = 1; number < most; ++number) {
            for (const Group& group : heat) {
                Group due;
                double seconds = 0;
                for (const Entrant& entrant : group) {
                    const auto found = results.find(*entrant.subject);
                    most = std::max(most, entrant.budget->repetitions);
                    if (number < entrant.budget->repetitions &&
                        (found == results.end() || found->second.repetitions.size() <= number)) {
                        due.push_back(entrant);
                        seconds += entrant.rough_repetition_seconds +
                                   (number == 0 ? entrant.rough_checking_seconds : 0);
                    }
                }
                rounds.emplace_back(std::move(due), seconds);
                total += seconds;
            }
        }
    }
    runner.begin_stage(section_of(heats.front()), total);
    for (const auto& [cases, seconds] : rounds) {
        runner.run_round(cases, false, seconds);
    }
}

/// Returns false if no repetition was both needed and within the budget.
bool run_fresh_rounds(Runner& runner, const std::vector<Heat>& heats, const Suite& suite) {
    const std::uint64_t last_round = runner.records().last_round;
    Allocation allocation(heats, suite, runner.records());
    const std::string& section = section_of(heats.front());
    runner.begin_stage(section + ", measuring afresh", allocation.seconds());
    while (const std::optional<Allocation::Round> round = allocation.next()) {
        runner.run_round(round->cases, true, round->seconds);
    }
    const bool ran = runner.records().last_round > last_round;
    if (!ran && !allocation.is_met()) {
        fmt::print(stderr, "{}: the budget ran out before every ratio had reached its precision\n",
                   section);
    }
    return ran;
}

} // namespace

RunRecords run_suite(const Suite& suite, const Shard& shard, const std::filesystem::path& folder) {
    Journal journal(folder, make_header(suite, shard.text()));
    if (const std::size_t begun = journal.run().results.size(); begun > 0) {
        fmt::print(stderr, "resuming: {} already has records of {} cases\n", folder.string(),
                   begun);
    }
    const std::vector<Heat> all = schedule(suite, shard);
    Runner runner(journal);
    // One section after another, so that a run which is cut off has finished the first ones.
    for (const Section& section : suite.sections) {
        std::vector<Heat> heats = all;
        std::erase_if(heats, [&](const Heat& heat) { return section_of(heat) != section.name; });
        if (!heats.empty()) {
            run_pilot(runner, heats);
            while (run_fresh_rounds(runner, heats, suite)) {
            }
        }
    }
    return journal.run();
}

std::string describe_plan(const Suite& suite, const Shard& shard) {
    std::map<Case, double> costs;
    for (const Heat& heat : schedule(suite, shard)) {
        for (const Group& group : heat) {
            for (const Entrant& entrant : group) {
                costs[*entrant.subject] = entrant.rough_seconds();
            }
        }
    }
    std::string text;
    std::map<std::string, std::pair<std::size_t, double>> sections;
    double total = 0;
    for (const auto& [subject, seconds] : costs) {
        const std::string lacking = lacking_for(subject);
        text += fmt::format("{:8.2f} s  {} x  {}: {}{}\n", seconds,
                            suite.plan.at(subject).repetitions, subject.suite, subject.label(),
                            lacking.empty() ? "" : " (not supported: " + lacking + ")");
        ++sections[subject.suite].first;
        sections[subject.suite].second += seconds;
        total += seconds;
    }
    for (const auto& [name, sum] : sections) {
        if (sections.size() > 1) {
            text += fmt::format("{}: {} cases, roughly {}\n", name, sum.first,
                                format_duration(sum.second));
        }
    }
    return text + fmt::format("{} cases, roughly {} with checking\n", costs.size(),
                              format_duration(total));
}

} // namespace bluebench::experiments
