// Esri's ASCII grid: a header of names and values, and then the heights, row by row from the north.

#include "bluebench/io/detail/text_lines.hpp"
#include "bluebench/io/scatter/elevation.hpp"

#include <cfloat>
#include <map>

namespace bluebench::landscape {
namespace {

/// ArcGIS writes a decimal comma where Windows is set to one.
double parse_grid_number(std::string_view word) {
    if (word.size() >= 3 && lower_case(word.substr(word.size() - 3)) == "nan") {
        return NAN;
    }
    if (std::ranges::count(word, ',') != 1 || word.ends_with(',')) {
        return parse_number(word);
    }
    std::string with_point(word);
    std::ranges::replace(with_point, ',', '.');
    return parse_number(with_point);
}

class EsriGridReader {
public:
    void take(detail::LineWords words) {
        static constexpr std::array<std::string_view, 10> names = {
            "ncols",     "nrows",    "xllcorner", "yllcorner", "xllcenter",
            "yllcenter", "cellsize", "dx",        "dy",        "nodata_value"};
        if (levels_.empty() && std::isalpha(static_cast<unsigned char>(words[0][0])) != 0 &&
            lower_case(words[0]) != "nan") {
            const std::string_view name = names.at(find_choice("header line", words[0], names));
            if (words.size() != 2 || !header_.emplace(name, parse_grid_number(words[1])).second) {
                throw InputError(concat(name, " must be given once, with one number"));
            }
            return;
        }
        for (const std::string_view word : words) {
            levels_.push_back(std::clamp<double>(parse_grid_number(word), -FLT_MAX, FLT_MAX));
        }
    }

    ElevationGrid finish() {
        const double columns = value("ncols");
        ElevationGrid grid = ElevationGrid::sized(columns, value("nrows"));
        const std::size_t cells = std::size_t{grid.map.width} * grid.map.height;
        if (levels_.size() != cells) {
            throw InputError(concat(levels_.size() < cells ? "it is cut short: " : "", "it has ",
                                    levels_.size(), " heights, and its header promises ", cells));
        }
        grid.map.levels = std::move(levels_);
        grid.mark_holes(header_.contains("nodata_value") ? std::optional(value("nodata_value"))
                                                         : std::nullopt);
        const Range x = centres("x", grid.map.width);
        const Range y = centres("y", grid.map.height);
        grid.centres = {{x.low, y.low}, {x.high, y.high}};
        return grid;
    }

private:
    double value(const std::string& name) const {
        if (!header_.contains(name)) {
            throw InputError(concat("its header lacks ", name, ", which an Esri grid needs"));
        }
        return header_.at(name);
    }

    /// Of the first and the last cell along an axis.
    Range centres(const std::string& axis, std::uint32_t cells) const {
        const double side = value(header_.contains("d" + axis) ? "d" + axis : "cellsize");
        const double first = header_.contains(axis + "llcenter")
                                 ? value(axis + "llcenter")
                                 : value(axis + "llcorner") + side / 2;
        if (!(side > 0) || std::isnan(first)) {
            throw InputError("its corner must be a number, and its cellsize above 0");
        }
        return {first, first + side * (cells - 1)};
    }

    std::map<std::string, double> header_;
    std::vector<float> levels_;
};

/// In well-known text, a coordinate system's own unit follows those of its parts.
std::optional<double> last_unit(std::string_view system) {
    const std::size_t comma = system.find(',', system.rfind("unit["));
    if (comma == system.npos) {
        return std::nullopt;
    }
    const std::size_t end = system.find_first_of(",]", comma + 1);
    const double unit = parse_number(split(system.substr(comma, end - comma), ',').back());
    return unit > 0 ? std::optional(unit) : std::nullopt;
}

void read_projection(const std::string& text, ElevationGrid& grid) {
    const auto has = [&](const char* word) { return text.find(word) != text.npos; };
    const std::size_t vertical = std::min({text.find("vertc"), text.find("vert_cs"), text.size()});
    if (has("projc") || has("local_cs")) {
        grid.unit = last_unit(text.substr(0, vertical));
    } else if (has("geogc") && !has("unit[\"grad")) {
        grid.unit = degree_of_arc;
    }
    grid.height_unit = last_unit(text.substr(vertical));
    grid.read_system_name(text);
}

} // namespace

ElevationGrid read_esri_grid(std::string_view text, std::string_view projection) {
    if (text.find('\0') != text.npos) {
        throw InputError("it is not plain text; if it is UTF-16, save it as UTF-8");
    }
    EsriGridReader reader;
    text.remove_prefix(text.starts_with("\xEF\xBB\xBF") ? 3 : 0);
    detail::for_each_line(text, [&](detail::LineWords words) { reader.take(words); });
    ElevationGrid grid = reader.finish();
    if (projection.empty()) {
        grid.assume_unit();
    } else {
        with_context("its .prj", [&] { read_projection(lower_case(projection), grid); });
    }
    return grid;
}

} // namespace bluebench::landscape
