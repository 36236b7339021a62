#include "bluebench/jobs/query.hpp"

#include "bluebench/jobs/detail/globe.hpp"
#include "bluebench/jobs/domain.hpp"
#include "bluebench/messages/cancel.hpp"
#include "bluebench/messages/refuse.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>

namespace bluebench {
namespace {

void require_usable(const PointCloud& cloud, const char* noun, bool sphere) {
    if (cloud.dimensions < 2 || cloud.dimensions > 3 ||
        cloud.coordinates.size() % cloud.dimensions != 0 ||
        cloud.size() > std::size_t{max_id} + 1) {
        throw SettingError(fmt::format("the {} must be at most 2^31 rows of 2 or 3 numbers", noun));
    }
    if (sphere && cloud.dimensions == 3) {
        throw DimensionError(
            fmt::format("`sphere` takes longitude and latitude, but the {} have a z too", noun));
    }
    for (std::size_t at = 0; at < cloud.coordinates.size(); ++at) {
        const double value = cloud.coordinates[at];
        if (!is_legal(value)) {
            throw SettingError(
                fmt::format("id {} of the {}: {} is not a finite number within 1e150",
                            at / cloud.dimensions, noun, value));
        }
        if (sphere && at % 2 == 1 && std::fabs(value) > 90) {
            throw SettingError(
                fmt::format("`sphere`: id {} of the {} has the latitude {}, outside "
                            "-90 to 90; degrees are needed, with the longitude first",
                            at / 2, noun, value));
        }
    }
}

/// An empty cloud goes with any other, and with any settings.
std::size_t common_dimensions(const PointCloud& points, const PointCloud& queries,
                              const QuerySettings& settings) {
    if (points.size() > 0 && queries.size() > 0 && points.dimensions != queries.dimensions) {
        throw DimensionError(fmt::format("the points are {}D, but the queries are {}D",
                                         points.dimensions, queries.dimensions));
    }
    const std::size_t dimensions = (points.size() > 0 ? points : queries).dimensions;
    if (points.size() + queries.size() == 0) {
        return dimensions;
    }
    if (!settings.region.empty() && settings.region.size() != 2 * dimensions) {
        throw SettingError(fmt::format("`region`: the points are {}D, so it is {}", dimensions,
                                       dimensions == 2 ? "x0,y0,x1,y1" : "x0,y0,z0,x1,y1,z1"));
    }
    if (settings.wraps[2] && dimensions == 2) {
        throw SettingError("`wrap`: the points have no z");
    }
    return dimensions;
}

/// Whether it wraps into the unit region from so far off that another must have been meant.
bool misses_its_region(const PointCloud& cloud, const QuerySettings& settings) {
    for (std::size_t axis = 0; axis < cloud.dimensions && settings.region.empty(); ++axis) {
        for (std::size_t at = axis; settings.wraps[axis] && at < cloud.coordinates.size();
             at += cloud.dimensions) {
            if (std::fabs(cloud.coordinates[at] - 0.5) > 1.5) {
                return true;
            }
        }
    }
    return false;
}

/// One index over the points, and how its neighbours become matches.
template <std::size_t D> class QuerySearch {
public:
    /// On the sphere, the points and the queries are unit vectors.
    QuerySearch(std::span<const Point<D>> points, std::span<const Point<D>> queries,
                const QuerySettings& settings)
        : points_(points), queries_(queries), settings_(settings) {
        const IndexKind& kind = index_for_queries(settings, queries.size());
        index_ =
            kind.index<D>(space(), {}, Counting::off,
                          {.threads = kind.abilities.has(Ability::threads) ? settings.threads : 1});
        index_->assign(points, Lifetime::lasting);
        if (kind.abilities.has(Ability::threads) && kind.module_path.empty()) {
            threads_ = std_threads(static_cast<int>(settings.threads));
        }
    }

    /// Batches grow while they are quick, so that the watch is heard often even if queries are
    /// slow.
    void run(const TakeMatches& take, const Watch& watch) const {
        using Clock = std::chrono::steady_clock;
        constexpr std::chrono::milliseconds quick(50);
        Answers<Neighbour> found;
        Answers<Match> matches;
        for (std::size_t first = 0, batch = 1; first < queries_.size();) {
            const auto some = queries_.subspan(first, std::min(batch, queries_.size() - first));
            const Clock::time_point start = Clock::now();
            matches.items.clear();
            matches.ends.clear();
            if (settings_.radius) {
                match_within(some, *settings_.radius, matches);
            } else {
                index_->nearest(some, settings_.nearest.value_or(0), found, Batch::whole);
                for (std::size_t query = 0; query < some.size(); ++query) {
                    match(some[query], found[query], matches);
                }
            }
            const bool was_quick = Clock::now() - start < quick;
            take(first, matches);
            first += matches.size();
            report_progress(watch, "querying", static_cast<double>(first) / queries_.size());
            batch = was_quick ? std::min(2 * batch, largest_batch()) : (batch + 1) / 2;
        }
    }

private:
    Space<D> space() const {
        if (settings_.region.size() == 2 * D) {
            return space_of(std::get<Box<D>>(region_between(settings_.region)), settings_.wraps);
        }
        Box<D> region = Box<D>::unit();
        region.low.fill(settings_.sphere ? -1 : 0);
        return space_of(region, settings_.wraps);
    }

    std::size_t largest_batch() const {
        return 1 + most_matches / (std::min(settings_.nearest.value_or(0), points_.size()) + 1);
    }

    /// Answers the first queries, or all. Any one may find every point, so the threads take them
    /// singly and in order, until each has its share of `most_matches`.
    void match_within(std::span<const Point<D>> some, double radius,
                      Answers<Match>& matches) const {
        // A native entry compares squares, and could lose a point on the rim to rounding.
        const Radius reach = settings_.sphere ? chord_covering(radius) : (1 + 1e-12) * radius;
        const int tasks = threads_.tasks_for(some.size(), 16);
        std::vector<Answers<Match>> of_task(tasks);
        std::vector<std::pair<int, std::size_t>> places(some.size());
        std::atomic<std::size_t> next = 0;
        threads_.run(tasks, [&](int task) {
            Answers<Neighbour> found;
            Answers<Match> own;
            for (std::size_t query = 0;
                 own.items.size() < most_matches / tasks && (query = next++) < some.size();) {
                places[query] = {task, own.size()};
                index_->within(some.subspan(query, 1), reach, found);
                match(some[query], found.items, own);
            }
            of_task[task] = std::move(own);
        });
        places.resize(std::min(next.load(), some.size()));
        for (const auto& [task, number] : places) {
            const std::span<const Match> answer = of_task[task][number];
            matches.items.insert(matches.items.end(), answer.begin(), answer.end());
            matches.ends.push_back(matches.items.size());
        }
    }

    double distance(const Point<D>& query, const Neighbour& neighbour) const {
        if constexpr (D == 3) {
            if (settings_.sphere) {
                return globe_distance(query, points_[neighbour.id]);
            }
        }
        return neighbour.distance();
    }

    /// Appends one query's answer.
    void match(const Point<D>& query, std::span<const Neighbour> found,
               Answers<Match>& matches) const {
        const auto start = std::ssize(matches.items);
        for (const Neighbour& neighbour : found) {
            const Match next{neighbour.id, distance(query, neighbour)};
            // The search reached a little too far.
            if (next.distance <= settings_.radius.value_or(next.distance)) {
                matches.items.push_back(next);
            }
        }
        // By the distance as given out: two squares can share a root.
        std::sort(matches.items.begin() + start, matches.items.end(),
                  [](const Match& a, const Match& b) {
                      return std::pair(a.distance, a.id) < std::pair(b.distance, b.id);
                  });
        matches.ends.push_back(matches.items.size());
    }

    static constexpr std::size_t most_matches = 1 << 19; // in a batch, but for its last queries

    std::span<const Point<D>> points_;
    std::span<const Point<D>> queries_;
    const QuerySettings& settings_;
    std::unique_ptr<AnyIndex<D>> index_;
    Threads threads_;
};

std::vector<Point<3>> globe_vectors(const PointCloud& places) {
    std::vector<Point<3>> vectors(places.size());
    std::ranges::transform(places.points<2>(), vectors.begin(), globe_vector);
    return vectors;
}

} // namespace

void require_valid(const QuerySettings& settings) {
    if (settings.nearest.has_value() == settings.radius.has_value()) {
        throw SettingError(settings.nearest ? "`nearest` excludes `radius`"
                                            : "one of `nearest` K and `radius` R is needed");
    }
    if (const double radius = settings.radius.value_or(0); !(radius >= 0)) {
        throw SettingError(
            fmt::format("`radius`: '{}' is {}", radius, radius < 0 ? "negative" : "not a number"));
    }
    if (settings.sphere && (!settings.region.empty() || settings.wraps != std::array<bool, 3>{})) {
        throw SettingError("`sphere` excludes `region` and `wrap`: the globe has no edge");
    }
    refuse_if(!std::ranges::all_of(settings.region, [](double at) { return is_legal(at); }),
              "region", "its corners must be finite and within 1e150");
    try {
        if (!settings.region.empty()) {
            region_between(settings.region);
        }
    } catch (const InputError& error) {
        refuse_if(true, "region", error.what());
    }
}

const IndexKind& index_for_queries(const QuerySettings& settings, std::size_t query_count) {
    // The k-d tree has no slow shape of data, but a few scans cost less than building it.
    constexpr std::size_t handful = 8;
    return settings.index != nullptr ? *settings.index
                                     : find_index(query_count <= handful ? "linear" : "kdtree");
}

std::vector<std::string> answer_queries(const PointCloud& points, const PointCloud& queries,
                                        const QuerySettings& settings, const TakeMatches& take,
                                        const Watch& watch) {
    require_valid(settings);
    std::vector<std::string> notes;
    for (const auto& [cloud, noun] : {std::pair(&points, "points"), {&queries, "queries"}}) {
        require_usable(*cloud, noun, settings.sphere);
        if (misses_its_region(*cloud, settings)) {
            notes.push_back(fmt::format("the {} reach far outside the unit {}, and wrap into it; "
                                        "`region` sets another",
                                        noun, cloud->dimensions == 2 ? "square" : "cube"));
        }
    }
    const std::size_t dimensions = common_dimensions(points, queries, settings);
    report_progress(watch, "indexing", 0);
    if (settings.sphere) {
        QuerySearch<3>(globe_vectors(points), globe_vectors(queries), settings).run(take, watch);
    } else if (dimensions == 3) {
        QuerySearch<3>(points.points<3>(), queries.points<3>(), settings).run(take, watch);
    } else {
        QuerySearch<2>(points.points<2>(), queries.points<2>(), settings).run(take, watch);
    }
    return notes;
}

} // namespace bluebench
