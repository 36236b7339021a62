// The sample job, and the stream in the plane.

#include "bluebench/jobs/sample.hpp"
#include "bluebench/sampling/stream.hpp"
#include "settings.hpp"

namespace bluebench::python {
namespace {

/// With the attributes under their own names.
py::dict columns_of(const PointCloud& points) {
    py::dict columns;
    columns["points"] =
        array_of(points.coordinates).attr("reshape")(points.size(), points.dimensions);
    columns["classes"] = array_of(points.classes);
    for (const auto& [name, type, values] : points.attributes) {
        const auto whole = [](double value) { return static_cast<std::int64_t>(value); };
        columns[py::str(name)] =
            type == Attribute::Type::float64 ? array_of(values) : array_of(values, whole);
    }
    return columns;
}

py::tuple answer_to(SampleRequest& request, const py::dict& arrays) {
    if (is_given(arrays, "start")) {
        request.start = cloud_from(arrays["start"].cast<py::dict>());
    }
    const auto run = [&](const Watch& watch) {
        try {
            return run_sample(request, watch);
        } catch (const StartError& error) {
            throw SettingError(concat(error.what(), "; it is row ", error.point));
        }
    };
    const SampleResult result = run_without_gil(run, faster_way(request));
    return py::make_tuple(columns_of(result.points), notes_of(result.notes));
}

py::tuple sample(const py::dict& settings, const py::dict& arrays) {
    SampleRequest request;
    store(settings, sample_settings(request));
    if (is_given(arrays, "faces")) {
        request.domain = mesh_of(arrays);
    }
    read_array(arrays, "circles", request.rules.excluded_circles);
    read_array(arrays, "boxes", request.rules.excluded_boxes);
    read_density(arrays, request.rules.density);
    read_array(arrays, "vertex_density", request.on_mesh.density.vertices);
    read_array(arrays, "face_density", request.on_mesh.density.faces);
    read_array(arrays, "uvs", request.on_mesh.density.uvs);
    return answer_to(request, arrays);
}

py::tuple thin(const py::dict& settings, const py::dict& arrays) {
    SampleRequest request{cloud_from(arrays)};
    store(settings, thin_settings(request));
    return answer_to(request, arrays);
}

/// One thread at a time may use it; _stream.py sees to that.
class PlaneStream {
public:
    explicit PlaneStream(const py::dict& settings)
        : request_(request_of(settings)), stream_(request_.sampler_settings()) {}

    std::string_view method() const { return name_of(stream_.settings().method); }

    /// The points from `first` on. Those made before a Ctrl-C wait for the next call.
    py::dict points(std::uint32_t first, std::uint32_t count) {
        request_.count = std::min<std::uint64_t>(std::uint64_t{first} + count, UINT32_MAX);
        check_sample(request_);
        PointCloud points;
        {
            WithoutGil released;
            while (stream_.size() < request_.count) {
                stream_.next();
                released.check_signals();
            }
            for (std::uint32_t number = first; number < request_.count; ++number) {
                points.add(stream_[number].position);
                points.classes.push_back(stream_[number].class_id);
            }
        }
        return columns_of(points);
    }

    /// x, y and class on the lattice, for `resume`.
    py::object placed() const {
        std::vector<std::uint32_t> numbers;
        for (std::uint32_t number = 0; number < stream_.size(); ++number) {
            const Sample sample = stream_[number];
            numbers.insert(numbers.end(), {sample.site.x, sample.site.y, sample.class_id});
        }
        return array_of(numbers);
    }

    /// Should a later release draw other points, the stream still goes on among the saved ones.
    void resume(const py::buffer& placed) {
        const auto saved = vector_of<SavedPoint>(placed);
        if (!traits_of(stream_.settings().method).resumes_by_placing && draws_again(saved)) {
            return;
        }
        stream_ = Stream<>(request_.sampler_settings());
        for (const auto& [x, y, class_id] : saved) {
            if (!stream_.place({x, y}, class_id)) {
                throw py::value_error("the saved stream's points do not suit its settings");
            }
        }
    }

private:
    using SavedPoint = std::array<std::uint32_t, 3>;

    bool draws_again(const std::vector<SavedPoint>& saved) {
        WithoutGil released;
        return saved.size() <= stream_.settings().capacity() &&
               std::ranges::all_of(saved, [&](const SavedPoint& point) {
                   released.check_signals();
                   return stream_.next().site == Site{point[0], point[1]};
               });
    }

    static SampleRequest request_of(const py::dict& settings) {
        SampleRequest request;
        store(settings, sample_settings(request));
        check_sample(request);
        return request;
    }

    SampleRequest request_;
    Stream<> stream_;
};

} // namespace

void bind_sample(py::module_& module) {
    module.def("sample", &sample);
    module.def("thin", &thin);
    py::class_<PlaneStream>(module, "Stream")
        .def(py::init<const py::dict&>())
        .def("method", &PlaneStream::method)
        .def("points", &PlaneStream::points)
        .def("placed", &PlaneStream::placed)
        .def("resume", &PlaneStream::resume);
}

} // namespace bluebench::python
