#include "bluebench/io/point_readers/columns.hpp"

#include "bluebench/io/detail/line_error.hpp"
#include "bluebench/messages/choice.hpp"

#include <fmt/ranges.h>

namespace bluebench::detail {
namespace {

using Names = std::span<const std::string>;

constexpr std::array<std::array<const char*, 2>, 5> usual_pairs = {
    {{"x", "y"}, {"longitude", "latitude"}, {"lon", "lat"}, {"lng", "lat"}, {"long", "lat"}}};

std::vector<std::size_t> columns_named(Names names, const std::string& name) {
    const std::string key = lower_case(name);
    std::vector<std::size_t> found;
    for (std::size_t column = 0; column < names.size(); ++column) {
        if (column_key(names[column]) == key || lower_case(names[column]) == key) {
            found.push_back(column);
        }
    }
    return found;
}

bool has_pair(Names names, const std::string& x, const std::string& y) {
    return !columns_named(names, x).empty() && !columns_named(names, y).empty();
}

class ColumnChooser {
public:
    ColumnChooser(const ColumnNames& offered, const ReadOptions& options)
        : offered_(offered), names_(offered.names), options_(options) {}

    Columns choose() const {
        Columns columns{chosen_columns()};
        const bool is_chosen = !columns.axes.empty();
        if (!is_chosen) {
            columns.axes = usual_axes();
        }
        if (columns.axes.empty()) {
            throw InputError(fmt::format("it has {}, and no x,y or longitude,latitude; {}",
                                         what_it_has(), way_out()));
        }
        if (columns.axes.size() == 3 && is_class(columns.axes[2])) {
            columns.class_column = columns.axes[2];
            columns.axes.pop_back();
        }
        if (!options_.read_classes) {
            columns.class_column.reset();
        } else if (!columns.class_column || options_.class_column != "class") {
            columns.class_column = find_named(options_.class_column);
        }
        if (options_.flat && columns.axes.size() == 3) {
            throw InputError(fmt::format("its points have a z, and flat ones are needed here; "
                                         "{}columns {} leaves it out",
                                         options_.prefix, flat_names(columns)));
        }
        columns.order_is_assumed = offered_.assumed && !(is_chosen && options_.require_columns);
        if (!is_chosen) {
            note_unused_numbers(columns);
        }
        return columns;
    }

private:
    std::optional<std::size_t> find_named(const std::string& name) const {
        const std::vector<std::size_t> found = columns_named(names_, name);
        if (found.size() > 1) {
            throw InputError(fmt::format("columns {} and {} are both named {}; choose by number "
                                         "with {}columns",
                                         found[0] + 1, found[1] + 1, shown_cell(name),
                                         options_.prefix));
        }
        return found.empty() ? std::nullopt : std::optional(found[0]);
    }

    /// The columns with these names or numbers, up to the first that is missing.
    std::vector<std::size_t> find_all(const std::vector<std::string>& wanted) const {
        std::vector<std::size_t> found;
        for (const std::string& name : wanted) {
            const std::size_t column =
                is_digits(name) ? std::stoul(name) - 1 : find_named(name).value_or(SIZE_MAX);
            if (column >= names_.size()) {
                break;
            }
            found.push_back(column);
        }
        if (options_.longitude_first && found.size() >= 2 && mentions(found[0], "lat") &&
            !mentions(found[1], "lat") &&
            (mentions(found[1], "lon") || mentions(found[1], "lng"))) {
            std::swap(found[0], found[1]);
        }
        return found;
    }

    std::vector<std::size_t> usual_axes() const {
        std::vector<std::size_t> axes;
        for (const auto& [x, y] : usual_pairs) {
            if (!has_pair(names_, x, y)) {
                continue;
            }
            if (!axes.empty()) {
                throw InputError(fmt::format("both {} and {},{} could be the coordinates; {}",
                                             flat_names({axes}), x, y, way_out()));
            }
            axes = find_all({x, y, "z"});
        }
        return axes;
    }

    /// None if none were asked for, or if they were meant for another file and this one lacks them.
    std::vector<std::size_t> chosen_columns() const {
        const std::vector<std::string>& wanted = options_.columns;
        std::vector<std::size_t> found = find_all(wanted);
        const bool has_all = found.size() == wanted.size();
        if (!has_all && options_.require_columns) {
            throw InputError(fmt::format("it has no column {}, as {}columns asks; it has {}",
                                         shown_cell(wanted[found.size()]), options_.prefix,
                                         what_it_has()));
        }
        // Another file's numbers, or some of its names, must not override this file's own header.
        const bool is_doubtful = column_numbers(options_).empty() ? !has_all : has_all;
        if (!options_.require_columns && is_doubtful && found.size() >= 2) {
            const std::vector<std::size_t> own = usual_axes();
            if (own.size() > (offered_.assumed ? 2 : 0) &&
                (own[0] != found[0] || own[1] != found[1])) {
                throw InputError(fmt::format("it names other coordinates than columns {}; {}",
                                             fmt::join(wanted, ","), way_out()));
            }
        }
        found.resize(has_all ? found.size() : 0);
        return found;
    }

    bool is_class(std::size_t third) const {
        const std::string key = column_key(names_[third]);
        return key != "z" && (options_.flat || key == "class" || content(third) == Content::words);
    }

    /// A height is as often a tree's as the ground's, so only a column named z is taken unasked.
    void note_unused_numbers(Columns& columns) const {
        constexpr std::size_t most_listed = 20;
        std::vector<std::string> unused;
        for (std::size_t column = 0; column < names_.size(); ++column) {
            const std::string key = column_key(names_[column]);
            if (content(column) == Content::numbers && key != "class" && key != "thin_class" &&
                std::ranges::count(columns.axes, column) == 0) {
                const std::string& name = names_[column];
                unused.push_back(name.empty() ? std::to_string(column + 1) : shown_cell(name));
            }
        }
        if (unused.size() > most_listed) {
            unused[most_listed] = fmt::format("and {} more", unused.size() - most_listed);
            unused.resize(most_listed + 1);
        }
        if (!unused.empty()) {
            std::string note =
                fmt::format(fmt::runtime(unused.size() == 1 ? "the column {} is left out"
                                                            : "the columns {} are left out"),
                            fmt::join(unused, ", "));
            if (columns.axes.size() == 2 && !options_.flat) {
                note += fmt::format(
                    ", and the points are flat; if one is the z, name it third after {}columns {}",
                    options_.prefix, flat_names(columns));
            }
            columns.notes.push_back(note);
        }
    }

    Content content(std::size_t column) const {
        return offered_.content.empty() ? Content::numbers : offered_.content[column];
    }
    bool mentions(std::size_t column, const char* part) const {
        return lower_case(names_[column]).find(part) != std::string::npos;
    }
    std::string flat_names(const Columns& columns) const {
        const auto name = [&](std::size_t column) {
            return names_[column].empty() ? std::to_string(column + 1) : column_key(names_[column]);
        };
        return name(columns.axes[0]) + "," + name(columns.axes[1]);
    }
    std::string what_it_has() const {
        return offered_.assumed
                   ? fmt::format("{} columns without names", names_.size())
                   : "the columns " + shown_cell(fmt::to_string(fmt::join(names_, ",")));
    }
    std::string way_out() const { return "choose with " + options_.prefix + "columns"; }

    const ColumnNames& offered_;
    Names names_;
    const ReadOptions& options_;
};

} // namespace

PointFile Columns::empty_file() const {
    return {.cloud = {axes.size()},
            .notes = notes,
            .y_before_x = axes[1] < axes[0],
            .order_is_assumed = order_is_assumed};
}

Columns choose_columns(const ColumnNames& offered, const ReadOptions& options) {
    return ColumnChooser(offered, options).choose();
}

bool names_coordinates(Names names, const ReadOptions& options) {
    const std::vector<std::string>& chosen = options.columns;
    const bool by_name = !chosen.empty() && column_numbers(options).empty();
    return (by_name && has_pair(names, chosen[0], chosen[1])) ||
           std::ranges::any_of(usual_pairs,
                               [&](const auto& pair) { return has_pair(names, pair[0], pair[1]); });
}

std::string column_key(std::string_view name) {
    if (name.ends_with(')') || name.ends_with(']')) {
        name = name.substr(0, name.find_first_of("(["));
    }
    name.remove_prefix(std::min(name.find_first_not_of("#/ "), name.size()));
    return lower_case(name.substr(0, name.find_last_not_of(' ') + 1));
}

std::vector<std::size_t> column_numbers(const ReadOptions& options) {
    std::vector<std::size_t> numbers;
    if (std::ranges::all_of(options.columns, is_digits)) {
        for (const std::string& column : options.columns) {
            numbers.push_back(std::stoul(column) - 1);
        }
    }
    return numbers;
}

bool is_digits(std::string_view text) {
    constexpr std::size_t most_digits = 9; // so that it fits any integer
    return !text.empty() && text.size() <= most_digits &&
           text.find_first_not_of("0123456789") == text.npos;
}

} // namespace bluebench::detail
