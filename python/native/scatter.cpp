// The scatter job, from a recipe and files as _scatter.py has read them, and the mesh readers.

#include "bluebench/jobs/scatter.hpp"
#include "bluebench/io/meshes/polygons.hpp"
#include "bluebench/io/scatter/recipe_tables.hpp"
#include "settings.hpp"
#include "threads.hpp"

namespace bluebench::python {
namespace {

SettingNode node_of(const py::handle& value) {
    using Kind = SettingNode::Kind;
    SettingNode node;
    if (py::isinstance<py::dict>(value)) {
        node.kind = Kind::table;
        for (const auto& [key, member] : value.cast<py::dict>()) {
            node.items.emplace_back(node_of(member)).key = py::str(key);
        }
    } else if (py::isinstance<py::list>(value)) {
        node.kind = Kind::list;
        for (const py::handle item : value) {
            node.items.push_back(node_of(item));
        }
    } else if (py::isinstance<py::str>(value) || py::isinstance<py::bool_>(value)) {
        node = {Kind::text, py::str(value)};
    } else if (py::isinstance<py::int_>(value) || py::isinstance<py::float_>(value)) {
        node = {Kind::number, py::str(value), value.cast<double>()};
    }
    return node;
}

/// Asks a _Files.
class PythonFiles final : public landscape::RecipeFiles {
public:
    explicit PythonFiles(py::object files) : files_(std::move(files)) {}

    void find(const std::string& name) override { files_.attr("find")(name); }
    bool exists(const std::string& name) const override {
        return files_.attr("exists")(name).cast<bool>();
    }
    bool is_array(const std::string& name) const override {
        return files_.attr("arrays").contains(name);
    }
    std::string bytes(const std::string& name) override {
        return files_.attr("read")(name).cast<std::string>();
    }

    Heightmap heightmap(const std::string& name, bool to_unit_range) override {
        const py::dict read = files_.attr("heightmap")(name, to_unit_range);
        const auto [width, height] = size_of_image(read["levels"]);
        const std::vector<std::uint8_t> holes = vector_of<std::uint8_t>(read["holes"]);
        return {width,
                height,
                vector_of<float>(read["levels"]),
                0,
                1 / read["white"].cast<double>(),
                {holes.begin(), holes.end()}};
    }

    DensityMap density(const std::string& name) override {
        const py::object levels = files_.attr("density")(name);
        const auto [width, height] = size_of_image(levels);
        return {width, height, vector_of<std::uint16_t>(levels)};
    }

    MeshFile mesh(const std::string& name) override {
        MeshFile file;
        file.mesh = mesh_of(files_.attr("mesh")(name));
        return file;
    }

private:
    py::object files_;
};

py::tuple read_mesh(std::string_view bytes, const std::string& name, const std::string& extension) {
    const MeshFile file = with_context(name, [&] {
        const WithoutGil released;
        return detail::triangulated(detail::read_polygons(bytes, extension));
    });
    return py::make_tuple(array_of(file.mesh.vertices), array_of(file.mesh.faces),
                          array_of(file.uvs));
}

py::tuple scatter(const py::dict& recipe, const py::object& python_files,
                  const std::vector<double>& window, int workers) {
    PythonFiles files(python_files);
    const Landscape landscape = landscape::landscape_of({node_of(recipe), ""}, files);
    ScatterOptions options = {.threads = worker_threads(workers)};
    if (!window.empty()) {
        options.window = {{window.at(0), window.at(1)}, {window.at(2), window.at(3)}};
    }
    const ScatterResult result =
        run_without_gil([&](const Watch& watch) { return run_scatter(landscape, watch, options); });

    const std::vector<ScatterInstance>& instances = result.scattered.instances;
    py::dict columns;
    columns["points"] = array_of(instances, &ScatterInstance::position);
    columns["classes"] = array_of(instances, &ScatterInstance::class_id);
    columns["ids"] = array_of(instances, &ScatterInstance::id);
    columns["models"] = array_of(instances, &ScatterInstance::model);
    columns["yaws"] = array_of(instances, &ScatterInstance::yaw);
    columns["scales"] = array_of(instances, &ScatterInstance::scale);
    columns["rotations"] = array_of(instances, &ScatterInstance::rotation);
    py::list names;
    for (const ScatterClass& kind : landscape.classes) {
        names.append(kind.name);
    }
    return py::make_tuple(columns, notes_of(result.notes), names);
}

} // namespace

void bind_scatter(py::module_& module) {
    module.def("read_mesh", &read_mesh);
    module.def("scatter", &scatter);
}

} // namespace bluebench::python
