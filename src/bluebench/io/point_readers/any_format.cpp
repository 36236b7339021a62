#include "bluebench/io/detail/ply_header.hpp"
#include "bluebench/io/mesh.hpp"
#include "bluebench/io/point_readers/formats.hpp"
#include "bluebench/io/point_readers/las.hpp"
#include "bluebench/messages/choice.hpp"

#include <fmt/ranges.h>

#include <set>

namespace bluebench {
namespace detail {
namespace {

bool is_one_of(std::string_view extension, std::initializer_list<std::string_view> extensions) {
    return std::ranges::count(extensions, extension) > 0;
}

/// PSA's pairs of floats.
PointFile read_rps(std::string_view bytes, const ReadOptions& options) {
    constexpr std::size_t point_size = 2 * sizeof(float);
    if (bytes.size() % point_size != 0) {
        throw InputError(fmt::format("point {}: the file is truncated, with {} of its 8 bytes",
                                     bytes.size() / point_size + 1, bytes.size() % point_size));
    }
    return gather_points(bytes.size() / point_size, choose_columns({{"x", "y"}}, options), options,
                         [&](std::size_t point, std::size_t axis) {
                             return number_at<float>(&bytes[point_size * point + 4 * axis]);
                         });
}

/// KITTI's scans, which have no header: x, y, z and reflectance as floats.
PointFile read_kitti(std::string_view bytes, const ReadOptions& options) {
    constexpr std::size_t point_size = 4 * sizeof(float);
    if (bytes.size() % point_size != 0) {
        throw InputError(
            fmt::format("it is cut short, or not in KITTI's form: {} bytes are no whole "
                        "number of points of four floats",
                        bytes.size()));
    }
    return gather_scan(bytes.size() / point_size, choose_columns({{"x", "y", "z"}}, options),
                       options, [&](std::size_t point, std::size_t axis) {
                           return number_at<float>(&bytes[point_size * point + 4 * axis]);
                       });
}

PointFile read_vertices(std::string_view bytes, const std::filesystem::path& path,
                        const ReadOptions& options) {
    std::vector<Point<3>> vertices = read_mesh_vertices(bytes, path);
    // These formats repeat a vertex for each face, normal or texture that meets there.
    if (is_one_of(extension_of(path), {".stl", ".gltf", ".glb"})) {
        std::set<Point<3>> seen;
        std::erase_if(vertices,
                      [&](const Point<3>& vertex) { return !seen.insert(vertex).second; });
    }
    return gather_points(
        vertices.size(), choose_columns({{"x", "y", "z"}}, options), options,
        [&](std::size_t vertex, std::size_t axis) { return vertices[vertex][axis]; });
}

/// Names the formats that would otherwise be taken for text, each with a way to convert it.
void refuse_other_formats(std::string_view bytes, std::string_view extension) {
    const char* const scan = extension == ".e57" || bytes.starts_with("ASTM-E57") ? "E57"
                             : extension == ".ptx"                                ? "PTX"
                                                                                  : nullptr;
    if (scan != nullptr) {
        throw InputError(fmt::format(
            "it is {}, which is not read; convert it with 'pdal translate in.{} out.ply'", scan,
            lower_case(scan)));
    }
    if (bytes.starts_with("\x1F\x8B")) {
        throw InputError("it is compressed; unpack it with gunzip");
    }
    if (extension == ".npz") {
        throw InputError("it is an archive of arrays; unzip it, and name one .npy file");
    }
    if (is_one_of(extension, {".tif", ".tiff", ".exr", ".hgt"})) {
        throw InputError(fmt::format("it is a {0} raster, which is not read as points; convert it "
                                     "with 'gdal_translate -of XYZ in{0} out.xyz'",
                                     extension));
    }
    if (is_one_of(extension, {".ply", ".las", ".laz", ".npy"})) {
        throw InputError(fmt::format("it does not start as a {} file must", extension));
    }
    if (const std::size_t zero = bytes.find('\0'); zero != bytes.npos) {
        throw InputError(fmt::format(
            "byte {} is zero, so this is binary or UTF-16; save it as CSV in UTF-8", zero));
    }
}

std::vector<PointFile> one_set(PointFile file) {
    std::vector<PointFile> sets;
    sets.push_back(std::move(file));
    return sets;
}

/// By a file's first bytes where its format has a signature, so that pipes work too.
std::vector<PointFile> parse_any_format(std::string_view bytes, const std::filesystem::path& path,
                                        const ReadOptions& options) {
    const std::string extension = extension_of(path);
    const std::string_view text = bytes.substr(bytes.starts_with("\uFEFF") ? 3 : 0);
    if (extension == ".rps") {
        return one_set(read_rps(bytes, options));
    }
    if (starts_as_ply(text)) {
        return one_set(read_ply(text, options));
    }
    if (starts_as_las(bytes)) {
        return one_set(read_las(bytes, options));
    }
    if (bytes.starts_with("\x93NUMPY")) {
        return one_set(read_npy(bytes, options));
    }
    if (extension == ".pcd" || text.starts_with("# .PCD")) {
        return one_set(read_pcd(text, options));
    }
    if (extension == ".bin") {
        return one_set(read_kitti(bytes, options));
    }
    if (is_one_of(extension, {".obj", ".off", ".stl", ".gltf", ".glb"})) {
        return one_set(read_vertices(bytes, path, options));
    }
    refuse_other_formats(text, extension);
    return read_table(text, extension, options);
}

std::vector<PointFile> parse_point_sets(std::string_view bytes, const std::filesystem::path& path,
                                        const ReadOptions& options) {
    if (options.columns.size() == 1 || options.columns.size() > 3) {
        throw InputError(
            fmt::format("{}columns: name the x and y columns, and perhaps the {} column",
                        options.prefix, options.flat ? "class" : "z"));
    }
    return with_context(path, [&] { return parse_any_format(bytes, path, options); });
}

} // namespace

void add_point(PointCloud& cloud, const Point<3>& point, const ReadOptions& options) {
    const std::span<const double> coordinates(point.data(), cloud.dimensions);
    if (!is_legal(point)) {
        throw InputError(
            fmt::format("({}) is not finite or lies beyond 1e150", fmt::join(coordinates, ", ")));
    }
    if (const auto& region = options.region; region && !region->contains({point[0], point[1]})) {
        throw InputError(fmt::format("the point ({}, {}) is outside the region {},{},{},{}; give "
                                     "the right one with --region",
                                     point[0], point[1], region->low[0], region->low[1],
                                     region->high[0], region->high[1]));
    }
    if (options.check) {
        options.check(cloud.size());
    }
    for (const double coordinate : coordinates) {
        cloud.coordinates.push_back(coordinate);
    }
}

bool ScanRows::add(const Point<3>& point) {
    const std::size_t row = rows_++;
    if (skips_nan_ && std::ranges::any_of(point, [](double value) { return std::isnan(value); })) {
        return false;
    }
    add_point(file.cloud, point, options_);
    if (row >= file.cloud.size()) {
        for (auto earlier = static_cast<std::uint32_t>(file.rows.size());
             earlier + 1 < file.cloud.size(); ++earlier) {
            file.rows.push_back(earlier);
        }
        file.rows.push_back(static_cast<std::uint32_t>(row));
    }
    return true;
}

PointFile ScanRows::finish() {
    if (file.cloud.size() < rows_) {
        file.notes.push_back(fmt::format("{} of its {} points are NaN, which means no return, and "
                                         "are left out; ids still count them",
                                         rows_ - file.cloud.size(), rows_));
    }
    return std::move(file);
}

} // namespace detail

PointFile parse_point_file(std::string_view bytes, const std::filesystem::path& path,
                           const ReadOptions& options) {
    std::vector<PointFile> sets = detail::parse_point_sets(bytes, path, options);
    if (sets.size() > 1) {
        throw InputError(fmt::format("{}: it holds {} point sets, and one is needed", path.string(),
                                     sets.size()));
    }
    return std::move(sets.front());
}

PointFile read_point_file(const std::filesystem::path& path, const ReadOptions& options) {
    return parse_point_file(read_file(path, max_point_file_bytes), path, options);
}

std::vector<PointFile> read_point_sets(const std::filesystem::path& path,
                                       const ReadOptions& options) {
    return detail::parse_point_sets(read_file(path, max_point_file_bytes), path, options);
}

void require_same_axis_order(const PointFile& points, const PointFile& queries,
                             const std::string& points_prefix, const std::string& queries_prefix) {
    const bool in_doubt = points.order_is_assumed || queries.order_is_assumed;
    if (in_doubt && points.y_before_x != queries.y_before_x && points.cloud.size() > 0 &&
        queries.cloud.size() > 0) {
        const bool of_queries = queries.order_is_assumed;
        throw InputError(fmt::format(
            "the {0} have no header, and the {1} put y or latitude first, so their order is in "
            "doubt; give the {0} a header, or number their x or longitude, then y, with {2}columns",
            of_queries ? "queries" : "points", of_queries ? "points" : "queries",
            of_queries ? queries_prefix : points_prefix));
    }
}

} // namespace bluebench
