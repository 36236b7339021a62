// The one description of the sample job's settings: flags, Python's arguments, the playground's
// controls and the suites' axes are all made from it.

#include "bluebench/catalog/accelerate.hpp"
#include "bluebench/jobs/sample.hpp"
#include "bluebench/messages/values.hpp"

#include <numeric>

namespace bluebench {
namespace {

using Type = Setting::Type;

/// Weights count to six decimals.
constexpr double least_weight = 1e-6;
constexpr double greatest_weight = 1e9;

/// Whole numbers in lowest terms, so that 0.2:0.8 is 1:4.
std::vector<std::uint32_t> lowest_terms(const std::vector<double>& weights) {
    std::int64_t common = 0;
    for (const double weight : weights) {
        common = std::gcd(common, std::llround(weight / least_weight));
    }
    std::vector<std::uint32_t> terms(weights.size());
    std::ranges::transform(weights, terms.begin(), [&](double weight) {
        return std::min<std::int64_t>(std::llround(weight / least_weight) / common, UINT32_MAX);
    });
    if (const Refusal refusal = ClassRules::refusal(terms)) {
        throw InputError(refusal.reason);
    }
    return terms;
}

void add_exclusion(const std::string& text, PlacementRules& rules) {
    const std::vector<std::string> parts = split(text, ':');
    const std::string shape = parts.size() == 2 ? lower_case(parts[0]) : "";
    if (shape == "circle") {
        const std::vector<double> numbers = parse_numbers(parts[1], 3, "x,y,r");
        rules.excluded_circles.push_back({{numbers[0], numbers[1]}, numbers[2]});
    } else if (shape == "box") {
        // Any two opposite corners mean the same box.
        const std::vector<double> numbers = parse_numbers(parts[1], 4, "x0,y0,x1,y1");
        Box<2> box = Box<2>::empty();
        box.include({numbers[0], numbers[1]});
        box.include({numbers[2], numbers[3]});
        rules.excluded_boxes.push_back(box);
    } else {
        throw InputError(concat("'", text, "' is neither circle:x,y,r nor box:x0,y0,x1,y1"));
    }
}

void add_group(std::vector<Setting>& settings, const char* group, std::vector<Setting> members) {
    for (Setting& member : members) {
        member.group = group;
        settings.push_back(std::move(member));
    }
}

std::vector<Setting> point_settings(SampleRequest& request, double most) {
    Setting count = whole_setting("count", request.count, 0, most, "How many points");
    count.usual.clear();
    count.store = [&](const SettingValue& given) {
        request.count = static_cast<std::uint32_t>(given.numbers[0]);
        request.count_is_given = true;
    };
    return {
        count,
        {.name = "min_distance",
         .type = Type::real,
         .help = "Go on until the next point would be nearer than this to another",
         .store = [&](const SettingValue& given) { request.min_distance = given.numbers[0]; },
         .form = "D",
         .lowest = -max_coordinate, // the job says what is wrong with 0 and less
         .highest = max_coordinate},
        whole_setting("seed", request.seed, INT32_MIN, INT32_MAX, "Any signed 32-bit integer"),
        {.name = "ratio",
         .type = Type::real,
         .help = "The weights of 1 to 8 classes, as in 1:4",
         .store = [&](const SettingValue& given) { request.ratio = lowest_terms(given.numbers); },
         .form = "W:W...",
         .usual = "1",
         .lowest = least_weight,
         .highest = greatest_weight,
         .length = Setting::any_length,
         .joiner = ':'}};
}

std::vector<Setting> algorithm_settings(SampleRequest& request, const std::string& samplers) {
    return {
        {.name = "method",
         .type = Type::text,
         .help = "auto, which is the fastest, or " + join_text(method_names, ", "),
         .store = [&](const SettingValue& given) { request.method = find_method(given.text); },
         .form = "NAME",
         .usual = "auto"},
        {.name = "candidates",
         .type = Type::whole,
         .help = "Candidates for each point placed so far",
         .store = [&](const SettingValue& given) { request.candidates = given.numbers[0]; },
         .form = "N",
         .usual = concat(SamplerSettings().candidates),
         .lowest = 1,
         .highest = max_candidates},
        {.name = "sampler",
         .type = Type::text,
         .help = samplers,
         .store = [&](const SettingValue& given) { request.sampler = find_sampler(given.text); },
         .form = "NAME",
         .usual = std::string(name_of(request.sampler))},
    };
}

std::vector<Setting> plane_settings(SampleRequest& request) {
    Setting refine_for = choice_setting("refine_for", request.refine_for, {"spacing", "spectrum"},
                                        "Raise the least distance, or empty the low frequencies");
    refine_for.needs = "refine";
    return {
        {.name = "exclude",
         .type = Type::text,
         .help = "circle:X,Y,R or box:X0,Y0,X1,Y1; may be repeated",
         .store =
             [&](const SettingValue& given) {
                 for (const std::string& shape : split(given.text, '\n')) {
                     add_exclusion(shape, request.rules);
                 }
             },
         .form = "SHAPE",
         .repeats = true},
        {.name = "footprint",
         .type = Type::real,
         .help = "A radius for each class; no two overlap",
         .store = [&](const SettingValue& given) { request.rules.footprints = given.numbers; },
         .form = "R:R...",
         .highest = max_coordinate,
         .length = Setting::any_length,
         .joiner = ':'},
        {.name = "chunk",
         .type = Type::whole,
         .help = "That chunk of an endless world; 0,0 is the region",
         .store =
             [&](const SettingValue& given) {
                 request.chunk = ChunkId{static_cast<std::int32_t>(given.numbers[0]),
                                         static_cast<std::int32_t>(given.numbers[1])};
             },
         .form = "I,J",
         .lowest = -max_chunk,
         .highest = max_chunk,
         .length = 2,
         .parts = "two whole numbers, i,j"},
        whole_setting("refine", request.refine, 0, max_sweeps, "Sweeps of refinement afterwards"),
        refine_for,
    };
}

std::vector<Setting> speed_settings(SampleRequest& request) {
    return {
        {.name = "index",
         .type = Type::text,
         .help = "The fastest unless given; see the command list",
         .store = [&](const SettingValue& given) { request.index = &find_index(given.text); },
         .form = "NAME"},
        {.name = "threads",
         .type = Type::whole,
         .help = "At most this many; all unless given",
         .store = [&](const SettingValue& given) { request.threads = given.numbers[0]; },
         .form = "N",
         .lowest = 1,
         .highest = max_threads},
    };
}

} // namespace

std::vector<Setting> sample_settings(SampleRequest& request) {
    std::vector<Setting> settings;
    add_group(settings, "Points", point_settings(request, max_points));
    add_group(settings, "Where", domain_settings(request.domain, request.wrap));
    add_group(settings, "In the plane", plane_settings(request));
    add_group(settings, "On a mesh",
              {switch_setting("two_sided", request.on_mesh.two_sided,
                              "Points on opposite sides of a thin wall ignore each other")});
    add_group(settings, "Algorithm", algorithm_settings(request, join_text(sampler_names, ", ")));
    add_group(settings, "Speed, which never changes the points", speed_settings(request));
    return settings;
}

std::vector<Setting> thin_settings(SampleRequest& request) {
    std::vector<Setting> settings;
    add_group(settings, "Points", point_settings(request, UINT32_MAX));
    add_group(settings, "Algorithm",
              {switch_setting("farthest", request.farthest,
                              "Exact farthest-point sampling, from the start or the first point")});
    add_group(settings, "Algorithm", algorithm_settings(request, "best-candidate or random"));
    return settings;
}

} // namespace bluebench
