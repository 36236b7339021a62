#pragma once

// Best-candidate on a domain, which is a mesh or a volume (docs/internals/sampling.md).

#include "bluebench/sampling/detail/surfaces/box_cover.hpp"
#include "bluebench/sampling/detail/surfaces/class_sampler.hpp"

#include <functional>

namespace bluebench {
namespace detail {

/// A volume has no edges.
struct NoSkirt {
    explicit NoSkirt(const Volume& /*volume*/) {}
    template <class... Winner> static bool place_ghost(const Winner&... /*winner*/) {
        return false;
    }
};

/// It uses `FastCover` if that `suits` the request, and otherwise boxes.
template <class Domain, class ClassIndex, template <class> class FastCover,
          class EdgeRule = NoSkirt>
class DomainSampler {
public:
    using Points = DomainPoints<Domain, ClassIndex>;
    using MakeIndex = std::function<ClassIndex(const IndexPlan&)>;

    DomainSampler(Domain domain, const SamplerSettings& settings, const MakeIndex& index)
        : settings_(settings),
          points_(std::make_unique<Points>(std::move(domain), settings, index)),
          whole_(std::make_unique<WholeDomain<Domain>>(points_->domain())),
          skirt_(points_->domain()) {}

    /// The area or volume, weighted by the density, in the domain's unit.
    double mass() const { return whole_->mass(); }

    Refusal refusal() const { return settings_.count_refusal(size() + 1); }

    std::uint32_t next_class() const {
        return static_cast<std::uint32_t>(points_->rules().next(points_->counts()));
    }

    DomainSpot<Domain::dimensions> next() {
        while (classes_.size() < points_->rules().count()) {
            FastCover<Points>::suits(*points_) ? add_class<FastCover<Points>>()
                                               : add_class<BoxCover<Points>>();
        }
        AnyClassSampler<Domain::dimensions>& sampler = *classes_[next_class()];
        for (Step step = Step::after(size(), settings_, next_class());;
             step.random = step.random.fork(-1)) {
            const auto winner = sampler.choose(step, draws_all(settings_));
            if (settings_.candidates == 0 ||
                !skirt_.place_ghost(*points_, winner.spot, same_bits<double>(winner.score), step,
                                    mass())) {
                sampler.place(winner);
                return winner.spot;
            }
        }
    }

    /// Adds a point that stands already, on or beside that piece. False if it is of no class.
    bool place(const Point<3>& position, std::uint32_t piece, std::uint32_t class_id) {
        if (class_id >= points_->rules().count()) {
            return false;
        }
        points_->place(position, piece, class_id);
        return true;
    }

    const Domain& domain() const { return points_->domain(); }
    std::uint32_t size() const { return points_->size(); }

private:
    template <class Cover> void add_class() {
        classes_.push_back(std::make_unique<ClassSampler<Points, Cover>>(
            *points_, *whole_, classes_.size(), settings_.accelerator.pool()));
    }

    SamplerSettings settings_;
    std::unique_ptr<Points> points_; // these two stay put when the sampler moves
    std::unique_ptr<WholeDomain<Domain>> whole_;
    EdgeRule skirt_;
    std::vector<std::unique_ptr<AnyClassSampler<Domain::dimensions>>> classes_;
};

} // namespace detail
} // namespace bluebench
