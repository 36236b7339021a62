#pragma once

// The readers behind points.hpp. Each takes a file's bytes, and throws InputError with the place
// and the cause; the caller adds the file's name.
//
// Nothing is allocated on a header's word, which is why these readers are our own. xtensor
// allocates whatever an NPY header claims, Debian's assimp rounds coordinates to floats, and Debian
// has no LAS library.

#include "bluebench/io/detail/line_error.hpp"
#include "bluebench/io/detail/reading_progress.hpp"
#include "bluebench/io/point_readers/columns.hpp"

namespace bluebench::detail {

/// At least one. Only UTK's .dat holds more.
std::vector<PointFile> read_table(std::string_view text, std::string_view extension,
                                  const ReadOptions& options);
PointFile read_ply(std::string_view bytes, const ReadOptions& options);
PointFile read_las(std::string_view bytes, const ReadOptions& options);
PointFile read_pcd(std::string_view bytes, const ReadOptions& options);
PointFile read_npy(std::string_view bytes, const ReadOptions& options);

/// Throws with the cause alone if the point is not finite or lies outside `options.region`.
/// A flat cloud ignores the z.
void add_point(PointCloud& cloud, const Point<3>& point, const ReadOptions& options);

/// Takes the rows of a file in turn. In a scan, a NaN means that the beam had no return.
class ScanRows {
public:
    ScanRows(const Columns& columns, const ReadOptions& options, bool skips_nan = true)
        : file(columns.empty_file()), options_(options), skips_nan_(skips_nan) {}

    /// False if the point is left out. Otherwise as `add_point`.
    bool add(const Point<3>& point);
    std::size_t rows() const { return rows_; }
    /// With a note, if any point was left out.
    PointFile finish();

    PointFile file;

private:
    const ReadOptions& options_;
    bool skips_nan_;
    std::size_t rows_ = 0;
};

/// `count` points, where `value(point, column)` reads from bytes that are known to be there.
template <class Value>
PointFile gather_points(std::size_t count, const Columns& columns, const ReadOptions& options,
                        Value value, bool skips_nan = false) {
    ScanRows scan(columns, options, skips_nan);
    scan.file.cloud.coordinates.reserve(count * columns.axes.size());
    for (std::size_t number = 0; number < count; ++number) {
        Point<3> point = {};
        for (std::size_t axis = 0; axis < columns.axes.size(); ++axis) {
            point[axis] = value(number, columns.axes[axis]);
        }
        try {
            scan.add(point);
        } catch (const InputError& error) {
            throw InputError("point " + std::to_string(number + 1) + ": " + error.what());
        }
        report_reading(options.watch, number + 1, number + 1, count);
    }
    return scan.finish();
}

template <class Value>
PointFile gather_scan(std::size_t count, const Columns& columns, const ReadOptions& options,
                      Value value) {
    return gather_points(count, columns, options, value, true);
}

} // namespace bluebench::detail
