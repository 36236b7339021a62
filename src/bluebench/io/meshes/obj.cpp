// Wavefront OBJ: "v x y z", perhaps with a colour, "vt u v", and "f" with a "v/vt/vn" for each
// corner. No other line has a bearing on the surface, so no material library is needed.
// tinyobjloader will not do: pip builds this file with no library, and it reads a damaged number as
// 0, drops a face that is cut short, and refuses corners such as "1/0/1".

#include "bluebench/io/detail/text_lines.hpp"
#include "bluebench/io/meshes/polygons.hpp"

#include <utility>

namespace bluebench::detail {
namespace {

class ObjReader {
public:
    /// A backslash continues a line.
    void take(LineWords words) {
        if (!words.back().ends_with('\\') && begun_.empty()) {
            take_whole(words);
            return;
        }
        begun_.insert(begun_.end(), words.begin(), words.end());
        if (begun_.back().ends_with('\\')) {
            begun_.back().remove_suffix(1);
            begun_.resize(begun_.size() - (begun_.back().empty() ? 1 : 0));
        } else {
            take_whole(std::exchange(begun_, {}));
        }
    }

    Polygons finish() {
        if (!begun_.empty()) {
            take_whole(begun_);
        }
        for (std::size_t corner = 0; corner < corner_uvs_.size(); ++corner) {
            if (const auto uv = static_cast<std::uint64_t>(corner_uvs_[corner]); uv < uvs_.size()) {
                polygons_.uvs.resize(corner_uvs_.size());
                polygons_.uvs[corner] = uvs_[uv];
            }
        }
        polygons_.first_vertex = 1;
        return std::move(polygons_);
    }

private:
    void take_whole(LineWords words) {
        const LineWords values = words.subspan(1);
        if (words[0] == "v") {
            polygons_.vertices.push_back(parse_vertex(values));
            if (values.size() >= 6) {
                polygons_.colour_last_vertex(parse_vertex(values.subspan(3)));
            }
        } else if (words[0] == "vt") {
            uvs_.push_back({uv_at(values, 0), uv_at(values, 1)});
        } else if (words[0] == "f") {
            take_face(values);
        }
    }

    /// Exporters write "nan" where a face has no mapping. That matters only if a texture is used.
    static float uv_at(LineWords values, std::size_t axis) {
        try {
            return axis < values.size() ? static_cast<float>(parse_number(values[axis])) : 0;
        } catch (const InputError&) {
            return NAN;
        }
    }

    /// From 0. In the file they count from 1, or back from the latest one; 0 or nothing is none.
    static std::int64_t number_in(std::string_view text, std::size_t count) {
        const std::int64_t number =
            text.empty() ? 0 : parse_whole(text, -std::int64_t{UINT32_MAX}, UINT32_MAX);
        return number + (number < 0 ? static_cast<std::int64_t>(count) : -1);
    }

    void take_face(LineWords corners) {
        if (corners.size() < 3) {
            throw InputError("a face needs three corners");
        }
        polygons_.sizes.push_back(static_cast<std::uint32_t>(corners.size()));
        for (std::string_view corner : corners) {
            const std::size_t slash = corner.find('/');
            polygons_.corners.push_back(
                number_in(corner.substr(0, slash), polygons_.vertices.size()));
            if (slash != corner.npos) {
                corner.remove_prefix(slash + 1);
                corner_uvs_.resize(polygons_.corners.size(), -1);
                corner_uvs_.back() = number_in(corner.substr(0, corner.find('/')), uvs_.size());
            }
        }
    }

    Polygons polygons_;
    std::vector<std::array<float, 2>> uvs_;
    std::vector<std::int64_t> corner_uvs_;
    std::vector<std::string_view> begun_; // the words of a line that goes on
};

} // namespace

Polygons read_obj_mesh(std::string_view text) {
    ObjReader reader;
    for_each_line(text, [&](LineWords words) { reader.take(words); });
    return reader.finish();
}

} // namespace bluebench::detail
