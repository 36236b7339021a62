#include "bluebench/jobs/domain.hpp"

#include "bluebench/messages/refuse.hpp"
#include "bluebench/messages/values.hpp"

namespace bluebench {
namespace {

template <std::size_t D> Box<D> box_between(const std::vector<double>& corners) {
    Box<D> box;
    for (std::size_t axis = 0; axis < D; ++axis) {
        box.low[axis] = corners[axis];
        box.high[axis] = corners[D + axis];
        if (box.side(axis) <= 0) {
            throw InputError(concat("'", join_text(corners, ","), "' is empty: ", "xyz"[axis],
                                    "1 must exceed ", "xyz"[axis], "0"));
        }
    }
    return box;
}

} // namespace

Domain region_between(const std::vector<double>& corners) {
    if (corners.size() == 4) {
        return box_between<2>(corners);
    }
    if (corners.size() == 6) {
        return box_between<3>(corners);
    }
    throw InputError(concat("'", join_text(corners, ","),
                            "' is not x0,y0,x1,y1 or x0,y0,z0,x1,y1,z1: 4 or 6 numbers with "
                            "decimal points, between commas"));
}

void check_wrap(const Domain& domain, const Wrap& wrap) {
    if (!wrap || std::holds_alternative<Box<3>>(domain)) {
        return;
    }
    const auto [x, y, z] = *wrap;
    refuse_if(!std::holds_alternative<Box<2>>(domain), "wrap",
              "a mesh or a cloud has no edges to wrap around");
    refuse_if(z && !(x && y), "wrap", "the plane has no z; choose from xy, x, y, none");
}

std::vector<Setting> domain_settings(Domain& domain, Wrap& wrap) {
    return {
        {.name = "region",
         .type = Setting::Type::real,
         .help = "A rectangle, or a box for a volume",
         .store = [&](const SettingValue& given) { domain = region_between(given.numbers); },
         .form = "X0,Y0[,Z0],X1,Y1[,Z1]",
         .usual = "0,0,1,1",
         .lowest = -max_coordinate,
         .highest = max_coordinate,
         .length = Setting::any_length,
         .group = "Where"},
        {.name = "wrap",
         .type = Setting::Type::text,
         .help = "The axes whose edges footprints and measures look across",
         .store =
             [&](const SettingValue& given) {
                 wrap = parse_axes(lower_case(given.text) == "all" ? "xyz" : given.text);
             },
         .form = "AXES|none",
         .usual = "all",
         .group = "Where"},
    };
}

} // namespace bluebench
