#pragma once

// A workload is one file in workloads/ that calls `add_workload` (docs/internals/extending.md).

#include "bluebench/experiments/case.hpp"
#include "bluebench/sampling/random.hpp"

#include <bit>
#include <functional>

namespace bluebench::experiments {

using Metrics = std::map<std::string, double>;

/// A hash of answers, in which order matters.
class Digest {
public:
    void add(std::uint64_t bits) { state_ = scramble(state_ + scramble(bits + 1)); }
    void add_number(double value) { add(std::bit_cast<std::uint64_t>(value)); }
    std::uint64_t value() const { return state_; }

private:
    std::uint64_t state_ = 0;
};

/// A case made ready. It lives in a process of its own, and only `run` is timed.
class Trial {
public:
    virtual ~Trial() = default;

    /// Comes before each `run`, to undo the one before.
    virtual void reset() {}
    virtual void run() = 0;

    /// Of the last run's answers. It must be the same on every correct index, in every repetition.
    virtual std::uint64_t digest() const = 0;
    /// How many of the workload's `unit` one run does.
    virtual double operations() const = 0;
    /// Numbers for the record, such as `bytes_per_point`.
    virtual Metrics metrics() const { return {}; }
    /// Times within the last run, from a `Stopwatch`. Each name ends in `_seconds`.
    virtual Metrics times() const { return {}; }
    /// What is wrong with the last run's answers, where that can be told without a reference.
    virtual std::string fault() const { return {}; }
    /// Asked of a trial made with Counting::on, after one run.
    virtual std::optional<Work> work() const { return std::nullopt; }
    /// How long the index took to load before the first run, if it is not loaded in the run.
    virtual double build_seconds() const { return 0; }
    /// By `heap_growth`. It is asked last, and takes the place of the metric of that name.
    virtual std::optional<double> measure_bytes_per_point() { return std::nullopt; }
};

/// Something that a suite can vary.
struct Axis {
    std::string name;
    std::string fallback; ///< Where the suite gives no value. Empty leaves the axis out.
    /// Gives the one spelling of a value, or throws std::invalid_argument.
    std::function<std::string(const std::string&)> clean;
};

Axis whole_axis(std::string name, std::string fallback, std::int64_t lowest, std::int64_t highest);
/// The first choice is the fallback.
Axis choice_axis(const std::string& name, const std::vector<std::string>& choices);

/// The case on the first two of `indexes` that are not its own, at their default settings.
std::vector<Case> on_other_indexes(const Case& subject, const std::vector<std::string>& indexes);
std::vector<Case> usual_references(const Case& subject);

/// Guesses for `--dry-run` and the time left, which may be out by a factor of two or three.
double rough_query_seconds(const Case& subject);
double usual_rough_seconds(const Case& subject);

struct Workload {
    std::string name;
    std::string summary;
    std::string unit; ///< What `Trial::operations` counts, such as "query".
    /// Beyond index, leaf_size, cell_load, n, seed and copy, which every workload has.
    std::vector<Axis> axes = {};
    /// The names in `Trial::metrics` and `Trial::times` beyond bytes_per_point and found, so that
    /// suites can plot them.
    std::vector<std::string> metrics = {};
    std::function<std::unique_ptr<Trial>(const Case&, Counting)> make = {};
    /// Of one run.
    std::function<double(const Case&)> rough_seconds = usual_rough_seconds;
    /// A case is right if its digest equals that of any of these. The second is run only if the
    /// first disagrees, so one broken index cannot condemn the rest.
    std::function<std::vector<Case>(const Case&)> references = usual_references;
    /// Drops the axes that mean nothing to a case, or throws std::invalid_argument.
    std::function<void(Case&)> settle = [](Case& /*subject*/) {};
    /// A case whose index lacks any of these is not supported.
    std::function<Abilities(const Case&)> needs = [](const Case& /*subject*/) {
        return Abilities::of_structure();
    };
    /// Whether later runs reuse the memory that the first had to touch, as for their answers. That
    /// can cost more than the queries, so even a long first run is then only a warm-up.
    bool reuses_memory = false;
};

/// Each workload's file calls this once, to initialise a constant.
bool add_workload(Workload workload);
const std::map<std::string, Workload>& workloads();
/// Throws std::invalid_argument, naming the choices.
const Workload& find_workload(const std::string& name);

/// Gives every workload an axis for each named setting of the catalog's indexes.
void add_named_setting_axes();
/// What the case needs and its index lacks. Empty if it can run.
std::string lacking_for(const Case& subject);

} // namespace bluebench::experiments
