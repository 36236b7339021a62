#include "bluebench/cli/point_flags.hpp"
#include "bluebench/cli/sample_output.hpp"

namespace bluebench::cli {
namespace {

class ThinCommand : public Command {
public:
    explicit ThinCommand(CLI::App& app) {
        app.add_option("cloud", path_, "A point file, or a mesh for its vertices")
            ->type_name("CLOUD")
            ->required();
        add_settings(app, thin_settings(request_));
        add_reading(app, reading_, "The coordinates' columns, by name or number");
        output_.add_flags(app, "z");
    }

    Exit run() override {
        // The start may be rows of the cloud's file, or an earlier output with the usual columns.
        ReadOptions& of_start = output_.start.reading;
        of_start.every_row = reading_.every_row;
        if (of_start.columns.empty()) {
            of_start.columns = reading_.columns;
            of_start.require_columns = false;
        }
        output_.open(request_);
        std::string bytes = read_file(path_, max_point_file_bytes);
        PointFile file = parse_with_notes(bytes, path_, reading_);
        if (!file.rows.empty()) {
            file.cloud.attributes.push_back(
                {"id", Attribute::Type::uint32, {file.rows.begin(), file.rows.end()}});
        }
        request_.domain = std::move(file.cloud);
        if (output_.format() != ".ply" && output_.format() != ".las") { // these copy from the file
            std::string().swap(bytes);
        }
        return output_.run(request_, bytes);
    }

private:
    std::string path_;
    ReadOptions reading_;
    SampleRequest request_{PointCloud()};
    SampleOutput output_;
};

const bool thin_added =
    add_command<ThinCommand>("thin", "Keep an even subset of a point cloud", Group::points);

} // namespace
} // namespace bluebench::cli
