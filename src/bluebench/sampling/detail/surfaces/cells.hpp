#pragma once

#include "bluebench/sampling/detail/bucket_queue.hpp"
#include "bluebench/sampling/detail/surfaces/cell.hpp"
#include "bluebench/sampling/detail/surfaces/whole_domain.hpp"

namespace bluebench {
namespace detail {

/// How far a surface that stands in for the real one may be from it. Since (d + length)^2 is at
/// most (1 + share) (d^2 + length^2 / share), a slightly weaker point allows for that.
struct Slack {
    double length = 0;
    double share = 1;

    template <std::size_t D> NearPoint<D> applied(NearPoint<D> point, double unit) const {
        if (length > 0) {
            point.height2 += static_cast<float>(squared(length / unit) / share);
            point.closeness *= static_cast<float>(1 + share);
        }
        return point;
    }
};

/// A domain cut into cells for one class. Each waits until the threshold falls to its last known
/// score, and only then is surveyed. They are halved as the points close in, so memory follows the
/// pieces plus the points.
template <class Points> class Cells {
public:
    using Domain = typename Points::Domain;
    static constexpr std::size_t dimensions = Domain::dimensions;
    using Near = NearPoint<dimensions>;

    /// `domain` is that of the points, or stands in for it.
    Cells(const Points& points, std::size_t class_id, const Domain& domain, Slack slack = {})
        : points_(&points), class_id_(class_id), domain_(&domain), slack_(slack) {
        const float clearance = bound_of(points.most_clearance(class_id));
        cells_.reserve(domain.pieces());
        for (std::uint32_t piece = 0; piece < domain.pieces(); ++piece) {
            const auto density = static_cast<float>(domain.most_density(piece, domain.box(piece)));
            if (density >= least_density) {
                cells_.push_back(
                    {domain.box(piece), piece, density, clearance, bound_of(clearance * density)});
            }
        }
    }

    CellFrame<Domain> frame_of(std::uint32_t cell) const { return {*domain_, cells_[cell], unit_}; }

    /// Whether `survey_due` will number the cells afresh at that threshold.
    bool renumbers_at(double threshold) const { return !queue_.reaches(threshold * to_queue_); }

    /// Makes a cell due by that score at the latest.
    void raise(std::uint32_t cell, float score) {
        cells_[cell].score = greater(cells_[cell].score, score);
        queue_.file(cell, score * to_queue_);
    }

    /// Calls `survey(frame, near points, number, cell)` for each cell that may score above the
    /// threshold, which must fall from call to call. Each thread takes a run of cells and one of
    /// the `surveys`, in order. Returns how many cells were due.
    template <class Survey>
    std::size_t survey_due(double threshold, const Threads& threads, std::vector<Survey>& surveys) {
        threshold_ = threshold;
        unit_ = std::sqrt(threshold);
        if (renumbers_at(threshold)) {
            refile();
        }
        queue_.take_due(threshold * to_queue_, due_);
        const std::size_t batches = (due_.size() + batch - 1) / batch;
        const int tasks = threads.tasks_for(batches, batches_per_task);
        threads.share(tasks, batches, [&](int task, std::size_t first, std::size_t last) {
            renew(first * batch, lesser(last * batch, due_.size()),
                  surveys[static_cast<std::size_t>(task)]);
        });
        for (const std::uint32_t number : due_) {
            queue_.file(number, cells_[number].score * to_queue_);
        }
        return due_.size();
    }

private:
    static constexpr double queue_scale = 1e6; // the queue cannot tell bounds under 1 apart
    static constexpr std::size_t queue_buckets = 256;
    static constexpr std::size_t cells_ahead = 8; // to prefetch
    static constexpr std::size_t pieces_ahead = 3;
    static constexpr double most_aspect2 = 4; // of a cell on a face
    static constexpr std::size_t batch = 64;
    static constexpr std::size_t batches_per_task = 2;

    // Shares of the threshold. These were tuned on the bunny, and the time is flat around them.
    static constexpr double small_cell = 0.1; // its half diagonal, as a score
    static constexpr double low_without_query = 0.7;
    static constexpr double low_without_survey = 0.9;

    template <class Survey> void renew(std::size_t first, std::size_t last, Survey& survey) {
        std::vector<Neighbour> found;
        std::vector<Near> nearby;
        WeightedPoint recent = {};
        for (std::size_t at = first; at < last; ++at) {
            // Due cells lie far apart in memory, and so do their pieces.
            prefetch_whole(cells_[due_[lesser(at + cells_ahead, last - 1)]]);
            domain_->prefetch(cells_[due_[lesser(at + pieces_ahead, last - 1)]].piece);
            // No batch learns from another, so the threads change nothing.
            recent.closeness = at % batch == 0 || !domain_->all_repel() ? 0 : recent.closeness;
            Cell<dimensions>& cell = cells_[due_[at]];
            if (cell.score <= threshold_) {
                continue;
            }
            const Point<3> centre = domain_->position({cell.piece, centre_of(cell.box)});
            const double radius = half_diagonal(cell.box) + slack_.length;
            if (is_settled_by_one_point(cell, centre, radius, recent)) {
                continue;
            }
            const CellFrame<Domain> frame = frame_of(due_[at]);
            nearby.clear();
            points_->for_each_neighbour(centre, cell.piece, radius, class_id_, cell.clearance,
                                        found, [&](const WeightedPoint& neighbour) {
                                            frame.for_each_image(neighbour, [&](const Near& point) {
                                                nearby.push_back(slack_.applied(point, unit_));
                                            });
                                        });
            survey(frame, nearby, due_[at], cell);
        }
    }

    /// Faces are often far smaller than the spacing, and then one point bounds them well. Cells
    /// follow a curve, so the `recent` point mostly serves again. This also gives a new cell its
    /// first bound, without which its survey would gather every point.
    bool is_settled_by_one_point(Cell<dimensions>& cell, const Point<3>& centre, double radius,
                                 WeightedPoint& recent) const {
        const double closeness = points_->closeness().most(class_id_);
        const double level = threshold_ / cell.density;
        if (closeness * squared(radius) > small_cell * level && cell.clearance < 2 * level) {
            return false;
        }
        const auto is_under = [&](double share) {
            if (recent.closeness > 0) {
                const Point<3> way = domain_->space().offset(centre, recent.position);
                const double farthest = std::sqrt(dot(way, way)) + radius;
                cell.clearance =
                    lesser(cell.clearance, bound_of(recent.closeness * squared(farthest)));
            }
            return cell.clearance < share * level;
        };
        if (!is_under(low_without_query)) {
            recent = points_->clearance(centre, cell.piece, class_id_, cell.clearance).neighbour;
            if (!is_under(low_without_survey)) {
                return false;
            }
        }
        cell.score = bound_of(cell.clearance * cell.density);
        return true;
    }

    /// Halves the cells that the threshold has outgrown, keeping neighbours together, and starts
    /// the queue afresh.
    void refile() {
        const double widest2 = dimensions * threshold_ / points_->closeness().most(class_id_);
        if (std::any_of(cells_.begin(), cells_.end(),
                        [&](const auto& cell) { return width2(cell) > widest2; })) {
            std::vector<Cell<dimensions>> before;
            before.swap(cells_);
            cells_.reserve(before.size() + before.size() / 2);
            for (const Cell<dimensions>& cell : before) {
                add_cell(cell, widest2);
            }
        }
        to_queue_ = queue_scale / threshold_;
        queue_.reset(threshold_ * to_queue_, queue_buckets);
        for (std::uint32_t number = 0; number < cells_.size(); ++number) {
            queue_.file(number, cells_[number].score * to_queue_);
        }
    }

    /// A narrow cell may be longer, since every cut through a face splits some holes.
    double width2(const Cell<dimensions>& cell) const {
        const double length2 = squared(cell.box.side(cell.box.longest_axis()));
        if (dimensions == 3) {
            return length2 * cell.density;
        }
        const Point<2> span = domain_->span(cell.piece, centre_of(cell.box)[1]);
        const double width = lesser(span[1], cell.box.high[0]) - greater(span[0], cell.box.low[0]);
        return greater(length2 / most_aspect2, width * cell.box.side(1)) * cell.density;
    }

    void add_cell(const Cell<dimensions>& cell, double widest2) {
        if (width2(cell) <= widest2) {
            cells_.push_back(cell);
            return;
        }
        for_each_half(*domain_, cell.piece, cell.box, [&](const Box<dimensions>& half) {
            const auto density = static_cast<float>(domain_->most_density(cell.piece, half));
            if (density >= least_density) {
                const float score = lesser(cell.score, bound_of(cell.clearance * density));
                add_cell({half, cell.piece, density, cell.clearance, score}, widest2);
            }
        });
    }

    const Points* points_;
    std::size_t class_id_;
    const Domain* domain_;
    Slack slack_;
    double threshold_ = 0;
    double unit_ = 0; // its square root
    std::vector<Cell<dimensions>> cells_;
    BucketQueue queue_;
    double to_queue_ = 0;
    std::vector<std::uint32_t> due_; // kept only for its memory
};

} // namespace detail
} // namespace bluebench
