#pragma once

// What `sample` and `thin` share: running the job, and writing its points.

#include "bluebench/cli/setting_flags.hpp"
#include "bluebench/cli/start_flags.hpp"
#include "bluebench/io/point_writer.hpp"
#include "bluebench/jobs/sample.hpp"
#include "bluebench/render/point_picture.hpp"

namespace bluebench::cli {

class SampleOutput {
public:
    void add_flags(CLI::App& app, const std::string& usual_up) {
        start.add(app);
        add_output(app, path_, "Write here, not to standard output: " + join_text(formats(), ", "))
            ->group("Output");
        add_flag_value(app, "--up", "y|z", "Which axis is up in a picture of 3D points",
                       [this](const std::string& text) {
                           y_is_up_ = find_choice("axis", text, std::array{"y", "z"}) == 0;
                       })
            ->default_str(usual_up)
            ->group("Output");
    }

    std::string format() const { return extension_of(path_); }

    /// Call it before any long work, so that a bad flag, path or format is refused at once.
    void open(SampleRequest& request) {
        if (!request.count_is_given && !request.min_distance) {
            throw InputError("-n or --min-distance is required");
        }
        check_sample(request);
        if (!format().empty()) {
            with_context("-o", [&] { find_choice("format", format(), formats()); });
        }
        file_ = std::make_unique<OutputFile>(path_);
        start.read_into(request);
    }

    /// `source` is the file that a cloud was read from.
    Exit run(const SampleRequest& request, std::string_view source = {}) {
        const auto* const mesh = std::get_if<Mesh>(&request.domain);
        const auto* const cloud = std::get_if<PointCloud>(&request.domain);
        const bool is_flat = std::holds_alternative<Box<2>>(request.domain) ||
                             (cloud != nullptr && cloud->dimensions == 2);
        const bool is_picture = std::ranges::count(picture_formats, format()) > 0;
        if (y_is_up_ && (is_flat || !is_picture)) {
            throw InputError("--up: only a picture of 3D points takes this");
        }
        if (format() == ".rps" && !is_flat) {
            throw InputError("-o: .rps has no place for a z; write .npy or .txt");
        }
        with_context("-o", [&] { require_source(format(), source); });
        if (format() == ".las" && request.ratio.size() > 1) {
            tell({".las keeps each point's own classification, and has no place for the classes of "
                  "the ratio; .csv and .ply keep both"});
        }
        const bool has_classes =
            request.ratio.size() > 1 || (cloud != nullptr && cloud->class_count() > 1);
        if (has_classes && !keeps_classes(format())) {
            tell({format() + " has no place for classes; .csv and .ply keep them"});
        }

        SampleResult result;
        try {
            result = run_sample(request, console_watch(faster_way(request)));
        } catch (const StartError& error) {
            start.refuse(error);
        }
        const Exit status = result.points.size() < request.count ? Exit::too_few_fit : Exit::done;
        if (is_picture) {
            add_in_grey(request.start, result.points);
            write_picture(*file_, format(), result.points,
                          {result.region, mesh, y_is_up_.value_or(mesh != nullptr)});
        } else {
            write_points(*file_, format(), result.points, {result.region, source});
        }
        file_->commit();
        tell(result.notes);
        return status;
    }

    StartFlags start;

private:
    /// A picture of the new points alone would show holes where the others stand.
    static void add_in_grey(const PointCloud& standing, PointCloud& points) {
        constexpr std::uint32_t grey = 6; // in `class_colour`, unless that many classes take it
        const std::uint32_t class_id = std::max(points.class_count(), grey);
        for (std::size_t number = 0; number < standing.size(); ++number) {
            const Point<3> at = standing.at(number);
            points.classes.resize(points.size());
            points.classes.push_back(class_id);
            points.coordinates.insert(points.coordinates.end(), at.begin(),
                                      at.begin() + points.dimensions);
            points.attributes.clear();
        }
    }

    static std::vector<std::string_view> formats() {
        std::vector<std::string_view> all(point_formats.begin(), point_formats.end());
        all.insert(all.end(), picture_formats.begin(), picture_formats.end());
        return all;
    }

    std::string path_;
    std::optional<bool> y_is_up_;
    std::unique_ptr<OutputFile> file_;
};

} // namespace bluebench::cli
