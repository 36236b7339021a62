#pragma once

#include "bluebench/cli/point_flags.hpp"
#include "bluebench/jobs/sample.hpp"

namespace bluebench::cli {

/// --start, and how to read it.
class StartFlags {
public:
    void add(CLI::App& app) {
        add_flag_value(app, "--start", "FILE",
                       "These points stand already; only the new ones are written",
                       [this](const std::string& text) { path_ = text; })
            ->group("Start");
        const auto last_needs_start = [&] {
            app.get_options().back()->needs("--start")->group("Start");
        };
        add_columns(app, "--start-columns", reading.columns,
                    "Its coordinates' columns, by name or number");
        last_needs_start();
        add_decimal_mark(app, "--start-decimal", reading.decimal_mark,
                         "Its decimal mark, where 1,234 is ambiguous");
        last_needs_start();
    }

    /// Call it once the request has its kind of domain.
    void read_into(SampleRequest& request) {
        if (path_) {
            reading.flat = std::holds_alternative<Box<2>>(request.domain);
            reading.read_classes = reading.read_classes && request.ratio.size() > 1;
            bytes_ = read_file(*path_, max_point_file_bytes);
            request.start = parse_with_notes(bytes_, *path_, reading).cloud;
            if (std::holds_alternative<PointCloud>(request.domain) && request.ratio.size() > 1) {
                read_thin_classes(request.start);
            }
        }
    }

    /// Throws the error again with the point's line, which only the reader knows.
    [[noreturn]] void refuse(const StartError& error) const {
        ReadOptions again = reading;
        again.check = [&](std::size_t point) {
            if (point == error.point) {
                throw InputError(with_flags(error.what()));
            }
        };
        parse_point_file(bytes_, path_.value_or(""), again);
        throw InputError(with_flags(error.what()));
    }

    ReadOptions reading{.prefix = "--start-"};

private:
    /// An earlier output has those of the ratio in this column, if its cloud had classes too.
    void read_thin_classes(PointCloud& start) const {
        ReadOptions again = reading;
        again.read_classes = true;
        again.class_column = "thin_class";
        const PointCloud labelled = parse_point_file(bytes_, path_.value_or(""), again).cloud;
        if (!labelled.classes.empty()) {
            Attribute& column = start.attributes.emplace_back(Attribute{again.class_column});
            for (const std::uint32_t label : labelled.classes) {
                column.values.push_back(parse_number(labelled.class_name(label)));
            }
        }
    }

    std::optional<std::string> path_;
    std::string bytes_;
};

} // namespace bluebench::cli
