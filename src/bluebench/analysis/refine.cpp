#include "bluebench/analysis/refine.hpp"

#include "bluebench/analysis/detail/gaussian_descent.hpp"
#include "bluebench/analysis/detail/shifted.hpp"
#include "bluebench/indexes/winner.hpp"
#include "bluebench/messages/errors.hpp"
#include "bluebench/sampling/random.hpp"
#include "bluebench/sampling/scoring.hpp"

namespace bluebench {
namespace {

using RefinedPoints = detail::PlacedPoints<Index<Winner<2>>>;

/// Hill climbing for a point that is taken out: a few uniform draws, then ever shorter steps.
Site better_site(const RefinedPoints& points, detail::Placed point, double spacing,
                 Random& random) {
    constexpr int uniform_draws = 4;
    constexpr int steps = 40;
    const Lattice& lattice = points.lattice();
    RefinedPoints::Scorer score(points, point.class_id);
    detail::Score best = score(point.site);
    score.set_lower_bound(best);
    const auto consider = [&](Site site) {
        const detail::Score offered = score(site);
        if (offered <= best) {
            return false;
        }
        point.site = site;
        score.set_lower_bound(best = offered);
        return true;
    };
    for (int draw = 0; draw < uniform_draws; ++draw) {
        consider({random.below(lattice.width()), random.below(lattice.height())});
    }
    double reach = spacing;
    for (int step = 0; step < steps; ++step) {
        const auto across = static_cast<std::int32_t>(random.uniform(-reach, reach));
        const auto up = static_cast<std::int32_t>(random.uniform(-reach, reach));
        if (!consider(detail::shifted(lattice, point.site, across, up))) {
            reach *= 0.85;
        }
    }
    return point.site;
}

/// Lifts each point in turn, and puts it down at the best place that it finds.
class Relocation {
public:
    Relocation(const std::vector<Sample>& samples, const SamplerSettings& settings,
               std::size_t fixed)
        : points_(settings), seed_(settings.seed), fixed_(static_cast<Id>(fixed)) {
        for (const Sample& sample : samples) {
            points_.place({sample.site, sample.class_id});
        }
    }

    void sweep(std::uint32_t number, const Watch& watch) {
        const double count = points_.size();
        const double spacing = std::sqrt(static_cast<double>(points_.lattice().area()) / count);
        // The stream's steps take the labels from 0 up.
        Random random = Random(seed_).fork(-1).fork(number);
        for (Id id = fixed_; id < points_.size(); ++id) {
            points_.lift(id);
            points_.put_back(id, better_site(points_, points_.placed()[id], spacing, random));
            if ((id - fixed_) % 1024 == 0) {
                report_progress(watch, "refining", id / count);
            }
        }
    }

    Site site(std::size_t sample) const { return points_.placed()[sample].site; }

private:
    RefinedPoints points_;
    std::int32_t seed_;
    Id fixed_;
};

} // namespace

void refine(std::vector<Sample>& samples, const SamplerSettings& settings, std::uint32_t sweeps,
            const RefineOptions& options, const Watch& watch) {
    if (const Refusal refusal = settings.refusal()) {
        throw InputError(refusal.reason);
    }
    if (sweeps == 0 || samples.size() < 2 || samples.size() <= options.fixed) {
        return;
    }
    const Lattice lattice(settings.space);
    for (const Sample& sample : samples) {
        if (sample.class_id >= settings.weights.size() || sample.site.x >= lattice.width() ||
            sample.site.y >= lattice.height()) {
            throw InputError("a sample to refine is off the lattice or of no class");
        }
    }
    const auto run = [&](auto mover) {
        for (std::uint32_t sweep = 0; sweep < sweeps; ++sweep) {
            mover.sweep(sweep, watch_step(watch, 1.0 * sweep / sweeps, (sweep + 1.0) / sweeps));
        }
        for (std::size_t number = options.fixed; number < samples.size(); ++number) {
            samples[number].site = mover.site(number);
            samples[number].position = lattice.position(samples[number].site);
        }
    };
    if (options.aim == RefineFor::spectrum) {
        run(detail::GaussianDescent(samples, settings, options.fixed, sweeps));
    } else {
        run(Relocation(samples, settings, options.fixed));
    }
}

} // namespace bluebench
