#include "bluebench/jobs/query.hpp"
#include "bluebench/catalog/accelerate.hpp"
#include "bluebench/cli/console.hpp"
#include "bluebench/cli/point_flags.hpp"
#include "bluebench/io/match_table.hpp"

#include <fmt/format.h>

namespace bluebench::cli {
namespace {

/// A table under one of these names would open in no program.
void require_table_name(const std::string& path) {
    const std::string extension = extension_of(path);
    for (const char* other : {".npy", ".ply", ".las", ".pcd", ".glb", ".json", ".xlsx"}) {
        if (extension == other) {
            throw InputError(
                fmt::format("the answers are CSV, so name a .csv and not a {}", other));
        }
    }
}

class QueryCommand : public Command {
public:
    explicit QueryCommand(CLI::App& app) : app_(app) {
        app.add_option("points", points_path_,
                       "The points to index: CSV, XYZ, PLY, LAS, PCD or NPY")
            ->type_name("FILE")
            ->required();
        app.add_option(
               "queries", queries_path_,
               "The places to search from; without it, every point finds its own neighbours")
            ->type_name("FILE");
        add_flag_value(
            app, "--nearest", "N", "Find this many nearest points",
            [this](const std::string& text) { settings_.nearest = parse_whole(text, 0, max_id); });
        add_flag_value(app, "--radius", "R", "Find the points at this distance or less",
                       [this](const std::string& text) { settings_.radius = parse_number(text); });
        add_output(app, output_, "Write here, not to standard output");
        add_index(app, settings_.index);
        add_whole(app, "--threads", settings_.threads, 1, max_threads,
                  "The answers do not depend on it");
        add_space(app);
        add_columns(app, "--columns", reading_.columns,
                    "The coordinates' columns, by name or number; x,y leaves out a z");
        add_columns(app, "--query-columns", query_reading_.columns,
                    "The same, where the queries' differ");
        add_decimal_mark(app, "--decimal", reading_.decimal_mark,
                         "The points' decimal mark, where 1,234 is ambiguous");
        add_decimal_mark(app, "--query-decimal", query_reading_.decimal_mark,
                         "The same for the queries");
        add_every_row(app, reading_);
    }

    Exit run() override {
        require_valid(settings_);
        require_table_name(output_);
        OutputFile file(output_);
        if (query_reading_.columns.empty()) {
            query_reading_.columns = reading_.columns;
            query_reading_.require_columns = false;
        }
        query_reading_.every_row = reading_.every_row;
        const PointFile points = read(points_path_, reading_);
        const bool has_queries = app_.count("queries") > 0;
        const PointFile queries = has_queries ? read(queries_path_, query_reading_) : PointFile();
        require_same_axis_order(points, queries, reading_.prefix, query_reading_.prefix);
        try {
            tell(write_matches(points, has_queries ? queries : points, settings_, file,
                               console_watch()));
        } catch (const DimensionError& error) {
            throw InputError(fmt::format(
                "{}{}{}: {}; --columns {} leaves out a z", points_path_, has_queries ? " and " : "",
                queries_path_, with_flags(error.what()), settings_.sphere ? "LON,LAT" : "x,y"));
        }
        file.commit();
        return Exit::done;
    }

private:
    void add_space(CLI::App& app) {
        add_flag_value(app, "--region", "X0,Y0[,Z0],X1,Y1[,Z1]",
                       "What wrapped axes fold into; 0 to 1 unless given",
                       [this](const std::string& text) {
                           for (const std::string& part : split(text, ',')) {
                               settings_.region.push_back(parse_number(part));
                           }
                       });
        add_flag_value(app, "--wrap", "AXES", "The axes that wrap around: any of xyz, or none",
                       [this](const std::string& text) { settings_.wraps = parse_axes(text); })
            ->default_str("none");
        app.add_flag("--sphere", settings_.sphere,
                     "Points are longitude and latitude, and distances are metres on the globe");
    }

    PointFile read(const std::string& path, ReadOptions options) const {
        options.longitude_first = settings_.sphere;
        options.read_classes = false;
        PointFile file =
            parse_with_notes(read_file(path, max_point_file_bytes), path, std::move(options));
        if (file.cloud.size() == 0) {
            fmt::print(stderr, "bluebench: {} holds no points\n", path);
        }
        return file;
    }

    const CLI::App& app_;
    std::string points_path_;
    std::string queries_path_;
    std::string output_;
    QuerySettings settings_{.threads = static_cast<std::uint32_t>(available_threads())};
    ReadOptions reading_;
    ReadOptions query_reading_{.prefix = "--query-"};
};

const bool query_added = add_command<QueryCommand>(
    "query", "Find the nearest points, or those within a radius", Group::points);

} // namespace
} // namespace bluebench::cli
