#include "bluebench/experiments/loader/input_files.hpp"

#include "bluebench/experiments/workloads/inputs/inputs.hpp"
#include "bluebench/io/mesh.hpp"
#include "bluebench/io/points.hpp"
#include "bluebench/io/values.hpp"

#include <fmt/ranges.h>

namespace bluebench::experiments {
namespace {

void require_float32_range(const Case& subject, const PointCloud& cloud,
                           const SettingTable& block) {
    // Squared distances must fit too, from far queries as well.
    constexpr double largest = 1e17;
    if (subject.index_options().scalar == Scalar::float32 &&
        std::ranges::any_of(cloud.coordinates,
                            [](double value) { return std::fabs(value) > largest; })) {
        throw block.complaint("scalar",
                              "float32 cannot measure distances between coordinates beyond 1e17");
    }
}

std::filesystem::path find_input(const std::string& key, const std::string& name,
                                 const InputFiles::Block& block) {
    for (const std::filesystem::path& folder : {block.folder, data_folder()}) {
        if (std::error_code unknown; exists(folder / name, unknown)) {
            return folder / name;
        }
    }
    std::string advice = "files are found from the suite's folder, and then in BLUEBENCH_DATA";
    if (key == "input") {
        advice = fmt::format("an input is a point file or one of {}; {}",
                             fmt::join(generated_inputs, ", "), advice);
    }
    throw block.complaint(key,
                          fmt::format("there is no file {}; {}", (block.folder / name).string(),
                                      block.missing_input.empty() ? advice : block.missing_input));
}

} // namespace

std::filesystem::path data_folder() {
    const char* named = std::getenv("BLUEBENCH_DATA");
    return named != nullptr ? named : "out/data";
}

void InputFiles::attach(Case& subject, const Block& block) {
    const std::string input = subject.text("input");
    if (input == simulated_input) {
        subject.axes.emplace("n", "1000000");
    }
    if (input == simulated_input && !block.has("dimensions")) {
        subject.axes["dimensions"] = "3";
    }
    const bool has_points =
        subject.axes.contains("input") && std::ranges::count(generated_inputs, input) == 0;
    if (has_points) {
        attach_points(subject, block);
    }
    if (subject.axes.contains("query_file")) {
        if (has_points) {
            const PointFile& points = *open("input", input, block).read;
            const PointFile& queries = *open("query_file", subject.text("query_file"), block).read;
            block.with_context("query_file",
                               [&] { require_same_axis_order(points, queries, "", ""); });
        }
        attach_queries(subject, block);
    }
    if (subject.axes.contains("mesh") && subject.text("mesh") != generated_mesh) {
        attach_mesh(subject, block);
    }
}

void InputFiles::attach_points(Case& subject, const Block& block) {
    File& file = open("input", subject.text("input"), block);
    if (!block.has("dimensions")) {
        subject.axes["dimensions"] = std::to_string(file.cloud->dimensions);
    }
    if (subject.count("dimensions") > file.cloud->dimensions) {
        throw block.complaint(
            "dimensions", fmt::format("without a z, as in {}, a point file has two", file.name));
    }
    require_float32_range(subject, *file.cloud, block);
    if (subject.count("dimensions") == 3) {
        subject.file_cloud = file.cloud;
    } else {
        if (!file.flat_points) {
            file.flat_points =
                std::make_shared<const std::vector<Point<2>>>(points_of<2>(*file.cloud));
        }
        subject.file_points = file.flat_points;
    }
    subject.axes["input"] = file.name;
    cap(subject, "n", file, block);
}

void InputFiles::attach_queries(Case& subject, const Block& block) {
    const File& file = open("query_file", subject.text("query_file"), block);
    const std::size_t dimensions = subject.count("dimensions");
    if (file.cloud->dimensions < dimensions ||
        (file.cloud->dimensions > dimensions && !block.has("dimensions"))) {
        throw block.complaint("query_file",
                              fmt::format("{} is {}D, but the points are {}D", file.name,
                                          file.cloud->dimensions, dimensions));
    }
    if (block.has("queries_near")) {
        throw block.complaint("queries_near", "the queries come from query_file");
    }
    require_float32_range(subject, *file.cloud, block);
    subject.query_cloud = file.cloud;
    subject.axes["query_file"] = file.name;
    subject.axes.erase("queries_near");
    cap(subject, "queries", file, block);
}

void InputFiles::attach_mesh(Case& subject, const Block& block) {
    const std::filesystem::path path = find_input("mesh", subject.text("mesh"), block);
    std::shared_ptr<const Mesh>& mesh = meshes_[path];
    subject.axes["mesh"] = path.filename().string();
    if (!mesh) {
        mesh = std::make_shared<const Mesh>(
            block.with_context("mesh", [&] { return read_mesh(path).mesh; }));
        Digest digest;
        for (std::size_t face = 0; face < mesh->faces.size(); ++face) {
            for (const Point<3>& corner : mesh->corners(face)) {
                std::ranges::for_each(corner, [&](double at) { digest.add_number(at); });
            }
        }
        record("mesh", "faces of " + subject.text("mesh"), digest, block);
    }
    subject.mesh = mesh;
}

void InputFiles::record(const std::string& key, const std::string& name, const Digest& digest,
                        const SettingTable& block) {
    const std::string hash = fmt::format("{:016x}", digest.value());
    if (suite_.inputs.emplace(name, hash).first->second != hash ||
        std::ranges::count(generated_inputs, name) > 0) {
        throw block.complaint(key,
                              fmt::format("two different inputs are called {}; rename one", name));
    }
}

void InputFiles::cap(Case& subject, const std::string& axis, const File& file,
                     const SettingTable& block) {
    const std::size_t rows = file.cloud->size();
    const std::size_t wanted = block.has(axis) ? subject.count(axis) : rows;
    const std::size_t given = std::min({wanted, rows, std::size_t{max_points}});
    subject.axes[axis] = std::to_string(given);
    const std::string note =
        given == rows
            ? fmt::format("{} = {} is more than the {} rows of {}, so {} are used", axis, wanted,
                          rows, file.name, rows)
            : fmt::format("{} has {} rows, and a case takes at most {}", file.name, rows, given);
    if (given < wanted && std::ranges::count(suite_.notes, note) == 0) {
        suite_.notes.push_back(note);
    }
}

InputFiles::File& InputFiles::open(const std::string& key, const std::string& name,
                                   const Block& block) {
    const std::filesystem::path path = find_input(key, name, block);
    ReadOptions reading{.columns = block.texts("columns"),
                        .read_classes = false,
                        .every_row = block.text("every_row") == "true",
                        .require_columns = key == "input",
                        .prefix = ""};
    if (block.has("decimal")) {
        const std::string mark = block.text("decimal");
        reading.decimal_mark =
            block.with_context("decimal", [&] { return parse_decimal_mark(mark); });
    }
    File& file = files_[{path, reading.columns, reading.decimal_mark}];
    if (file.cloud) {
        return file;
    }
    file.name = path.filename().string();
    const auto read = std::make_shared<const PointFile>(
        block.with_context(key, [&] { return read_point_file(path, reading); }));
    for (const std::string& note : read->notes) {
        suite_.notes.push_back(file.name + ": " + note);
    }
    file.read = read;
    file.cloud = {read, &read->cloud};
    if (file.cloud->size() == 0) {
        throw block.complaint(key, path.string() + " holds no points");
    }
    Digest digest;
    for (const double coordinate : file.cloud->coordinates) {
        digest.add_number(coordinate);
    }
    record(key, file.name, digest, block);
    return file;
}

} // namespace bluebench::experiments
