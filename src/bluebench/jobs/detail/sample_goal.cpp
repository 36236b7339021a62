#include "bluebench/jobs/detail/sample_goal.hpp"

#include "bluebench/messages/refuse.hpp"

namespace bluebench::detail {
namespace {

/// How many points a stream can give after those of the start. Refuses a count above that.
std::uint32_t room_for(std::uint32_t count, const SampleRequest& request) {
    const SamplerSettings settings = request.sampler_settings();
    const std::size_t standing = request.start.size();
    refuse_if(standing + count > settings.capacity(), count > 0 ? "count" : "start",
              concat("with `candidates` ", settings.candidates, " the limit is ",
                     settings.capacity(), " points", standing > 0 ? ", `start` included" : ""));
    return settings.capacity() - static_cast<std::uint32_t>(standing);
}

} // namespace

/// Points along a unit of each axis when the least distance is reached, as measured for one class.
double Goal::per_length(const SampleRequest& request, std::size_t dimensions) {
    return request.min_distance ? (dimensions == 2 ? 0.81 : 0.85) / *request.min_distance : 0;
}

Goal Goal::of(double fitting, const SampleRequest& request) {
    const std::uint32_t room = room_for(request.count, request);
    const std::size_t capacity = room + request.start.size();
    refuse_if(!request.has_count() && fitting > static_cast<double>(capacity), "min_distance",
              concat("it is so small that it would pass the limit of ", capacity, " points"));
    const std::uint32_t most = request.has_count() ? request.count : room;
    return {most,
            request.min_distance && fitting < most ? static_cast<std::uint32_t>(fitting) : most};
}

Goal Goal::on_area(double area, const SampleRequest& request) {
    return of(area > 0 ? squared(per_length(request, 2) * std::sqrt(area)) : 0, request);
}

Goal Goal::in_cloud(std::uint32_t size, const SampleRequest& request) {
    // A cloud gives all that it has, and only a run can tell how many a distance leaves.
    const std::uint32_t count = request.has_count() ? std::min(request.count, size) : size;
    const std::uint32_t most = std::min(count, room_for(request.min_distance ? 0 : count, request));
    return {most, most};
}

void Goal::report(const Watch& watch, const SamplerSettings& settings, std::uint32_t made) const {
    const bool quadratic = !traits_of(settings.method).near_linear() && settings.candidates > 0;
    // The first points of a large domain are slow, and later ones too quick to report singly.
    if (watch && (quadratic || made < 4096 || made % 64 == 0) &&
        !watch({.points = expected,
                .part = made / std::max<double>(expected, made + 1),
                .growth = quadratic ? 2.0 : 1.0})) {
        throw Cancelled();
    }
}

void check_points(const PointCloud& points, std::string_view setting) {
    refuse_if((points.dimensions != 2 && points.dimensions != 3) ||
                  !std::ranges::all_of(points.coordinates, [](double at) { return is_legal(at); }),
              setting, "a point needs two or three coordinates, finite and within 1e150");
    refuse_if(points.size() > max_id, setting, "it is over the limit of 2^31 points");
    const auto fits = [&](const Attribute& each) { return each.values.size() == points.size(); };
    refuse_if((!points.classes.empty() && points.classes.size() != points.size()) ||
                  !std::ranges::all_of(points.attributes, fits),
              setting, "its classes and attributes need one value for each point");
}

Start::Start(const SampleRequest& request, const Box<3>& bounds, double slack, const char* place,
             bool by_label)
    : points_(request.start), bounds_(bounds), place_(place), classes_(points_.size()) {
    refuse_if(size() > 0 && points_.dimensions == 2 && bounds.side(2) > 0, "start",
              "its points have no z");
    const ClassRules rules(request.ratio);
    const bool has_classes = size() > 0 && rules.count() > 1;
    const Attribute* const of_thinning = points_.attribute("thin_class");
    if (has_classes && of_thinning != nullptr) {
        std::ranges::transform(of_thinning->values, classes_.begin(), [&](double number) {
            refuse_if(!(number >= 0 && number < static_cast<double>(rules.count())), "start",
                      "its thin_class names a class that `ratio` does not have");
            return static_cast<std::uint32_t>(number);
        });
    } else if (has_classes && by_label && !points_.classes.empty()) {
        classes_ = classes_by_label(rules.count());
    } else {
        takes_turns_ = has_classes;
    }
    for (std::size_t number = 0; number < size(); ++number) {
        if (distance2_to_box(position(number), bounds) > squared(slack)) {
            refuse_point(number);
        }
        if (takes_turns_) {
            classes_[number] = static_cast<std::uint32_t>(rules.next(counts_));
        }
        ++counts_[classes_[number]];
    }
}

std::vector<std::uint32_t> Start::classes_by_label(std::size_t in_ratio) {
    std::vector<std::uint32_t> numbers = points_.classes;
    for (std::uint32_t& number : numbers) {
        const std::string name = points_.class_name(number);
        number = static_cast<std::uint32_t>(name.size() == 1 ? name[0] - '0' : -1);
        if (number >= in_ratio) {
            refuse_if(points_.class_count() != in_ratio ||
                          std::ranges::max(points_.classes) >= in_ratio,
                      "start",
                      concat("it has the class '", verbatim(name), "', and `ratio` has ", in_ratio,
                             " classes; number them from 0, or use exactly that many names"));
            has_own_names_ = true;
            return points_.classes;
        }
    }
    return numbers;
}

Point<3> Start::inside(std::size_t number) const {
    Point<3> at = position(number);
    for (std::size_t axis = 0; axis < 3; ++axis) {
        at[axis] = std::clamp(at[axis], bounds_.low[axis], bounds_.high[axis]);
    }
    return at;
}

void Start::refuse_point(std::size_t number) const {
    const std::span<const double> at(&points_.coordinates[number * points_.dimensions],
                                     points_.dimensions);
    throw StartError(concat("`start`: the point (", join_text(at, ", "), ") is ", place_), number);
}

void Start::annotate(SampleResult& result) const {
    if (takes_turns_) {
        result.notes.emplace_back("the points of `start` do not say which class of `ratio` they "
                                  "are, so they were taken to come in turns, as new points do");
    } else if (has_own_names_) {
        result.points.class_names = points_.class_names;
        result.notes.push_back(concat("the classes of `ratio` were taken to be, in order, ",
                                      verbatim(join_text(points_.class_names, ", "))));
    }
}

void note_early_end(SampleResult& result, const SampleRequest& request, const char* verb,
                    const char* cause) {
    const std::size_t made = result.points.size();
    if (made < request.count) {
        result.notes.push_back(
            concat(verb, " ", made, " of ", request.count, ": ",
                   cause != nullptr ? cause : "the next would be nearer than `min_distance`"));
    } else if (!request.has_count() && cause != nullptr &&
               std::string_view(cause) == stream_is_full) {
        result.notes.push_back(
            concat(verb, " ", made, " and stopped short of `min_distance`: ", cause));
    }
}

} // namespace bluebench::detail
