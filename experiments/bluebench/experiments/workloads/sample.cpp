#include "bluebench/analysis/measures.hpp"
#include "bluebench/analysis/refine.hpp"
#include "bluebench/analysis/samplers.hpp"
#include "bluebench/catalog/accelerate.hpp"
#include "bluebench/experiments/runner/heap.hpp"
#include "bluebench/experiments/workloads/sampler_axes.hpp"
#include "bluebench/messages/errors.hpp"

#include <fmt/format.h>

namespace bluebench::experiments {
namespace {

/// A longer run is held to a reference this far, which keeps checking cheaper than timing.
constexpr std::uint32_t referenced_points = 1000000;
/// The spectrum costs N^2, and the coverage radius and discrepancy more than leap itself.
constexpr std::size_t fully_measured_points = 16384;
/// A longer stream is not run again for its memory: its own count misses next to nothing.
constexpr std::uint32_t remade_points = 16384;

/// Best-candidate without the command's threads and vector kernels, as the Unreal plugin runs it.
bool is_header_only(const Case& subject) { return subject.text("sampler") == "header-only"; }

bool is_stream(const Case& subject) {
    return subject.text("sampler") == "best-candidate" || is_header_only(subject);
}

class SampleTrial : public Trial {
public:
    SampleTrial(const Case& subject, Counting counting)
        : subject_(subject), settings_(sampler_settings(subject)), counting_(counting) {
        if (is_header_only(subject)) {
            settings_.accelerator = {};
        }
    }

    void reset() override {
        stream_.reset();
        samples_ = std::vector<Sample>();
        sites_.clear();
        classes_.clear();
    }

    void run() override {
        const std::uint32_t n = subject_.n();
        const std::uint32_t sweeps = subject_.count("refine");
        if (!is_stream(subject_)) {
            samples_ = comparison_samples(find_sampler(subject_.text("sampler")), n, settings_.seed,
                                          settings_.space);
        } else {
            stream_ = subject_.index().stream(settings_, counting_);
            sites_.reserve(n);
            classes_.reserve(n);
            while (sites_.size() < n) {
                const Sample sample = stream_->next();
                sites_.push_back(sample.site);
                classes_.push_back(static_cast<std::uint8_t>(sample.class_id));
            }
        }
        if (sweeps > 0) {
            samples_ = first_samples(n);
            const bool for_spectrum = subject_.axes.contains("refine_for");
            refine(samples_, settings_, sweeps,
                   {for_spectrum ? RefineFor::spectrum : RefineFor::spacing});
        }
    }

    std::uint64_t digest() const override {
        Digest digest;
        for (const Sample& sample : first_samples(referenced_points)) {
            digest.add(std::uint64_t{sample.site.x} << 32 | sample.site.y);
            digest.add(sample.class_id);
        }
        return digest.value();
    }

    std::string fault() const override {
        const std::vector<Sample> samples = first_samples(UINT32_MAX);
        if (samples.size() != subject_.n()) {
            return fmt::format("it gave {} points", samples.size());
        }
        const auto inside = [&](const Sample& sample) {
            return settings_.space.region.contains(sample.position);
        };
        return std::ranges::all_of(samples, inside) ? "" : "a point lies outside the region";
    }

    double operations() const override { return subject_.n(); }
    std::optional<Work> work() const override { return stream_->work(); }

    Metrics metrics() const override {
        const std::uint32_t prefix = subject_.count("prefix");
        const PointCloud set = cloud_of(first_samples(prefix > 0 ? prefix : subject_.n()));
        const Quality quality =
            measure(set, settings_.space,
                    set.size() > fully_measured_points ? MeasureOptions::distances_only()
                                                       : MeasureOptions());
        Metrics numbers;
        for (const MeasureField& field : measure_fields) {
            if (const std::optional<double> value = quality.all.*field.value) {
                numbers[std::string(field.name)] = *value;
            }
        }
        if (const std::optional<double> worst = quality.worst_min_distance()) {
            numbers["worst_min_distance"] = *worst;
        }
        for (const Measures& one : quality.classes) {
            if (one.low_power) {
                numbers["class_low_power"] = std::max(numbers["class_low_power"], *one.low_power);
            }
        }
        if (stream_) {
            numbers["bytes_per_point"] = static_cast<double>(stream_->bytes()) / subject_.n();
            numbers["candidates_by_rule"] =
                0.5 * settings_.candidates * subject_.n() * (subject_.n() - 1.0);
        }
        return numbers;
    }

    std::optional<double> measure_bytes_per_point() override {
        if (!stream_ || subject_.n() > remade_points) {
            return std::nullopt;
        }
        reset();
        const double bytes = heap_growth([this] {
            stream_ = subject_.index().stream(settings_);
            while (stream_->size() < subject_.n()) {
                stream_->next();
            }
        });
        return bytes / subject_.n();
    }

private:
    std::vector<Sample> first_samples(std::size_t count) const {
        if (!samples_.empty()) {
            return {samples_.begin(), samples_.begin() + std::min(count, samples_.size())};
        }
        const Lattice lattice(settings_.space);
        std::vector<Sample> samples(std::min(count, sites_.size()));
        for (std::size_t at = 0; at < samples.size(); ++at) {
            samples[at] = {lattice.position(sites_[at]), sites_[at], classes_[at]};
        }
        return samples;
    }

    Case subject_;
    SamplerSettings settings_;
    Counting counting_;
    std::unique_ptr<AnyStream> stream_;
    // A stream's points are kept small, so that the peak memory is the stream's and not ours.
    std::vector<Site> sites_;
    std::vector<std::uint8_t> classes_;
    std::vector<Sample> samples_;
};

/// Generates the candidates and does nothing with them: no method that draws them all is faster.
class FloorTrial : public Trial {
public:
    explicit FloorTrial(Case subject) : subject_(std::move(subject)) {}

    void run() override {
        checksum_ =
            generate_candidates_only(subject_.seed(), subject_.n(), subject_.count("candidates"));
    }
    std::uint64_t digest() const override { return checksum_; }
    double operations() const override { return subject_.n(); }
    Metrics metrics() const override {
        return {{"candidates_by_rule",
                 0.5 * subject_.count("candidates") * subject_.n() * (subject_.n() - 1.0)}};
    }

private:
    Case subject_;
    std::uint32_t checksum_ = 0;
};

std::unique_ptr<Trial> make_sample_trial(const Case& subject, Counting counting) {
    if (subject.text("sampler") == "floor") {
        return std::make_unique<FloorTrial>(subject);
    }
    return std::make_unique<SampleTrial>(subject, counting);
}

void settle_sample(Case& subject) {
    if (!is_stream(subject)) {
        subject = subject.without_index().without({"method", "threads", "ratio"});
        subject = subject.text("sampler") == "floor"
                      ? subject.without({"refine", "prefix", "wrap", "region"})
                      : subject.without({"candidates"});
    }
    // Only a case that is refined for the spectrum has the axis, so the others keep their names.
    if (subject.axes.contains("refine_for") &&
        (subject.text("refine_for") == "spacing" || !subject.axes.contains("refine") ||
         subject.count("refine") == 0)) {
        subject = subject.without({"refine_for"});
    }
    if (is_header_only(subject)) {
        subject = subject.with("threads", "1");
    }
    if (subject.count("prefix") > subject.n()) {
        throw InputError("prefix must not exceed n");
    }
    sampler_settings(subject);
}

std::vector<Case> sample_references(const Case& subject) {
    if (!is_stream(subject)) {
        return {};
    }
    Case reference = subject.without({"prefix"}).with("threads", "1");
    reference.axes["sampler"] = "best-candidate";
    // The sieve takes shortcuts that bounded does not, so bounded is the judge while it is quick.
    const Method twin = traits_of(find_method(subject.text("method"))).same_points_as;
    reference.axes["method"] =
        name_of(twin == Method::sieve && subject.n() <= 1024 ? Method::bounded : twin);
    if (subject.count("refine") == 0) {
        reference.axes["n"] = std::to_string(std::min(subject.n(), referenced_points));
    }
    return on_other_indexes(reference, {"grid", "quadtree", "kdtree"});
}

double rough_sample_seconds(const Case& subject) {
    const double n = subject.n();
    const double candidates = 0.5 * subject.number("candidates") * n * n;
    const double refining =
        (subject.axes.contains("refine_for") ? 0.3e-6 : 2e-6) * n * subject.number("refine");
    if (!is_stream(subject)) {
        return refining + 1.5e-6 * n + 0.2e-9 * candidates;
    }
    const std::string method = subject.text("method");
    const double query = rough_query_seconds(subject) * (subject.text("ratio") == "1" ? 1 : 2);
    if (traits_of(find_method(method)).near_linear()) {
        const bool asks_index = method != "delaunay" || subject.text("ratio") != "1";
        return refining + n * (2e-6 + (asks_index ? 20 * query : 0));
    }
    const double each = method == "plain" ? query
                        : method == "bounded"
                            ? query * (subject.index().traits.scans_every_point ? 0.35 : 0.6)
                            : 0.7e-9 + query * 0.5 / std::sqrt(n);
    return refining + candidates * each / std::min(subject.number("threads"), 2.0);
}

Axis sampler_axis() {
    std::vector<std::string> names(sampler_names.begin(), sampler_names.end());
    names.emplace_back("floor");
    names.emplace_back("header-only");
    return choice_axis("sampler", names);
}

Axis refine_for_axis() {
    Axis axis = choice_axis("refine_for", {"spacing", "spectrum"});
    axis.fallback = "";
    return axis;
}

std::vector<std::string> sample_metrics() {
    std::vector<std::string> names = {"candidates_by_rule", "worst_min_distance",
                                      "class_low_power"};
    for (const MeasureField& field : measure_fields) {
        names.emplace_back(field.name);
    }
    return names;
}

const bool sample_workload_added = add_workload({
    .name = "sample",
    .summary = "Place N points by best-candidate or another sampler, and measure their quality",
    .unit = "point",
    .axes = sampler_axes("sieve", {sampler_axis(), sample_axis("refine", "0"), refine_for_axis(),
                                   whole_axis("prefix", "0", 0, max_points)}),
    .metrics = sample_metrics(),
    .make = make_sample_trial,
    .rough_seconds = rough_sample_seconds,
    .references = sample_references,
    .settle = settle_sample,
});

} // namespace
} // namespace bluebench::experiments
