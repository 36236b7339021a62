#include "bluebench/analysis/detail/gaussian_descent.hpp"

#include "bluebench/analysis/detail/neighbours.hpp"
#include "bluebench/indexes/detail/curve_order.hpp"

namespace bluebench::detail {
namespace {

// In spacings of the union:
constexpr double top_speed = 0.2;  // for a sweep; it tames a crowded start
constexpr double most_drift = 0.6; // before the lists are made again

/// Without a branch, which would be taken at random.
double positive_part(double value) { return (value + std::fabs(value)) / 2; }

/// (1 - u)^16, which is close to exp(-16 u) but ends at u = 1, and needs no maths library.
double bell(double u) {
    double value = positive_part(1 - u);
    for (int squaring = 0; squaring < 4; ++squaring) {
        value *= value;
    }
    return value;
}

/// The shorter way round.
double across_edge(double way, double side) {
    return way > side / 2 ? way - side : way < -side / 2 ? way + side : way;
}

} // namespace

GaussianDescent::GaussianDescent(const std::vector<Sample>& samples,
                                 const SamplerSettings& settings, std::size_t fixed,
                                 std::uint32_t sweeps)
    : sides_(Lattice(settings.space).space().region.high), fixed_(static_cast<Id>(fixed)),
      momentum_(0.9 * sweeps / (sweeps + 5.0)), // a short run has no time to come to rest
      particle_of_(samples.size()) {
    // From a search at 4,096 points. With a step a third longer, the points never settle.
    constexpr Kernel of_one_class = {0.8, 0.97, 0.45, 0.35};
    constexpr Kernel of_union = {0.8, 0.83, 0.45, 0.35};
    constexpr Kernel of_each_class = {0.68, 0.84, 0.7, 0.097};
    const std::size_t classes = settings.weights.size();
    groups_.push_back({classes > 1 ? of_union : of_one_class});
    groups_.resize(classes > 1 ? 1 + classes : 1, {of_each_class});

    std::vector<Point<2>> places(samples.size());
    std::ranges::transform(samples, places.begin(), [](auto& one) { return one.site.point(); });
    auto order = in_curve_order(PointView<2>(places.data(), places.size()), Threads());
    std::stable_partition(order.begin(), order.end(), [&](auto& one) { return one.id < fixed; });
    for (const auto& [place, sample] : order) {
        const auto id = particle_of_[sample] = static_cast<Id>(particles_.size());
        particles_.push_back({place});
        groups_[0].members.push_back(id);
        if (classes > 1) {
            groups_[1 + samples[sample].class_id].members.push_back(id);
        }
    }
    std::erase_if(groups_, [](const Group& group) { return group.members.size() < 2; });
    for (Group& group : groups_) {
        group.spacing = std::sqrt(sides_[0] * sides_[1] / group.members.size());
        // Only the shorter way round is measured, so it must have faded by half of a side.
        group.reach = std::min({std::sqrt(32.0) * group.kernel.sigma * group.spacing,
                                0.85 * sides_[0], 0.85 * sides_[1]});
        group.kernel.step *= 1 + momentum_; // as the limit of stability grows
    }
}

void GaussianDescent::sweep(std::uint32_t /*number*/, const Watch& watch) {
    report_progress(watch, "refining", 0);
    for (Group& group : groups_) {
        if (drifts_.empty()) {
            list_neighbours(group, watch);
        }
        push_apart(group);
    }
    move();
}

Site GaussianDescent::site(std::size_t sample) const {
    const auto whole = [&](std::size_t axis) {
        const double at = particles_[particle_of_[sample]].at[axis];
        return static_cast<std::uint32_t>(std::min(at, sides_[axis] - 1));
    };
    return {whole(0), whole(1)};
}

/// A pair is listed by its later member, so two fixed points cost nothing however close they are.
void GaussianDescent::list_neighbours(Group& group, const Watch& watch) const {
    const std::vector<Id>& members = group.members;
    std::vector<Point<2>> places(members.size());
    std::ranges::transform(members, places.begin(), [&](Id id) { return particles_[id].at; });
    const auto index = measuring_index(Space<2>::torus({{0, 0}, sides_}));
    index->assign({places.data(), places.size()}, Lifetime::lasting);
    // A pair that is left out can drift only into the faint rim of the bell, and not into the core.
    const double radius = std::max(group.reach, group.kernel.core * group.spacing +
                                                    2 * most_drift * groups_[0].spacing);
    group.neighbours.clear();
    group.ends.clear();
    Answers<Neighbour> found;
    const std::size_t fixed = std::ranges::count_if(members, [&](Id id) { return id < fixed_; });
    for (std::size_t at = fixed; at < members.size(); ++at) {
        index->within({&places[at], 1}, radius, found);
        for (const Neighbour& other : found.items) {
            if (other.id < at) {
                group.neighbours.push_back(members[other.id]);
            }
        }
        group.ends.push_back(group.neighbours.size());
        if (at % 4096 == 0) {
            report_progress(watch, "refining", 0);
        }
    }
}

void GaussianDescent::push_apart(const Group& group) {
    const Kernel kernel = group.kernel;
    const Point<2> sides = sides_;
    const double per_reach2 = 1 / squared(group.reach);
    const double per_core2 = 1 / squared(kernel.core * group.spacing);
    const Id* member = &group.members.back() + 1 - group.ends.size();
    std::size_t pair = 0;
    for (const std::size_t end : group.ends) {
        Particle one = particles_[*member];
        for (; pair < end; ++pair) {
            Particle& other = particles_[group.neighbours[pair]];
            const Point<2> way = {across_edge(one.at[0] - other.at[0], sides[0]),
                                  across_edge(one.at[1] - other.at[1], sides[1])};
            const double apart2 = way[0] * way[0] + way[1] * way[1];
            const double push =
                kernel.step * (bell(apart2 * per_reach2) +
                               kernel.stiffness * positive_part(1 - apart2 * per_core2));
            for (std::size_t axis = 0; axis < 2; ++axis) {
                one.velocity[axis] += push * way[axis];
                other.velocity[axis] -= push * way[axis];
            }
        }
        particles_[*member++] = one;
    }
}

void GaussianDescent::move() {
    const double spacing = groups_[0].spacing;
    drifts_.resize(particles_.size());
    double farthest2 = 0;
    for (std::size_t id = fixed_; id < particles_.size(); ++id) {
        auto& [at, velocity] = particles_[id];
        const double speed = std::sqrt(distance2(velocity, Point<2>{}));
        const double brake = 1 / std::max(speed / (top_speed * spacing), 1.0);
        for (std::size_t axis = 0; axis < 2; ++axis) {
            at[axis] += brake * velocity[axis];
            at[axis] -= sides_[axis] * std::floor(at[axis] / sides_[axis]);
            drifts_[id][axis] += brake * velocity[axis];
            velocity[axis] *= brake * momentum_;
        }
        farthest2 = std::max(farthest2, distance2(drifts_[id], Point<2>{}));
    }
    if (farthest2 > squared(most_drift * spacing)) {
        drifts_.clear();
    }
}

} // namespace bluebench::detail
