#pragma once

// The one reader of point files (docs/point-files.md).

#include "bluebench/analysis/point_cloud.hpp"
#include "bluebench/io/files.hpp"
#include "bluebench/sampling/watch.hpp"

#include <optional>
#include <vector>

namespace bluebench {

struct ReadOptions {
    /// The x, the y and perhaps the z or the class, by name or by number from 1. Empty for the
    /// usual names.
    std::vector<std::string> columns = {};
    std::optional<char> decimal_mark = {}; ///< '.' or ','. Needed only where 1,234 is ambiguous.
    std::optional<Box<2>> region = {};     ///< A point outside it is refused.
    bool flat = false; ///< A z is refused unless `columns` leaves it out, and a third is the class.
    bool read_classes = true;
    std::string class_column = "class"; ///< Any other name also overrules a third of `columns`.
    bool every_row = false;             ///< Takes a row that looks like a summary as a point.
    bool require_columns = true; ///< If false, a file without `columns` may have the usual ones.
    std::string prefix = "--"; ///< Goes before `columns` and `decimal` where a message names them.
    bool longitude_first = false; ///< Swaps `columns` that are named as latitude, then longitude.
    Watch watch = {};
    /// Sees each point's number. If it throws InputError, the reader adds the point's place.
    std::function<void(std::size_t)> check = {};
};

/// A set of points, and what became of the file on the way.
struct PointFile {
    PointCloud cloud = {};
    std::vector<std::uint32_t> rows = {}; ///< Each point's place in the file, if any was left out.
    std::vector<std::string> notes = {};  ///< For the user, such as a column that was left out.
    bool y_before_x = false;
    bool order_is_assumed = false; ///< Neither the file nor the user said which column is x.

    /// The id that users know a point by: its place among the file's points, from 0.
    std::uint32_t row_of(std::size_t point) const {
        return rows.empty() ? static_cast<std::uint32_t>(point) : rows[point];
    }
};

constexpr std::size_t max_point_file_bytes = std::min<std::uint64_t>(4ULL << 30, SIZE_MAX);

/// Reads 2 or 3 dimensions from any format, a mesh's vertices included. Throws InputError that
/// names the file, the place and the cause. The cloud may be empty.
PointFile read_point_file(const std::filesystem::path& path, const ReadOptions& options = {});
/// The same for a file that has been read already.
PointFile parse_point_file(std::string_view bytes, const std::filesystem::path& path,
                           const ReadOptions& options = {});
/// The same for a file that may hold several sets, as UTK's .dat does. Gives at least one.
std::vector<PointFile> read_point_sets(const std::filesystem::path& path,
                                       const ReadOptions& options = {});

/// Throws InputError if one of the two has y first and the other does not say, since they may then
/// have been read in opposite orders. The prefixes are those of their `ReadOptions`.
void require_same_axis_order(const PointFile& points, const PointFile& queries,
                             const std::string& points_prefix, const std::string& queries_prefix);

/// Equal for the spellings of one class, which differ in case, Unicode form or a final full stop.
std::string folded_label(const std::string& label);

} // namespace bluebench
