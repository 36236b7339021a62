#include "bluebench/catalog/accelerate.hpp"
#include "bluebench/cli/mesh_flags.hpp"
#include "bluebench/cli/sample_output.hpp"

namespace bluebench::cli {
namespace {

class SampleCommand : public Command {
public:
    explicit SampleCommand(CLI::App& app) {
        add_load(app);
        add_settings(app, sample_settings(request_));
        mesh_.add(app, "Sample the surface of an OBJ, PLY, STL, OFF or glTF mesh");
        add_flag_value(
            app, "--density", "IMAGE",
            "Over a rectangle, or as a mesh's texture: white is full, black is empty",
            [this](const std::string& path) { request_.rules.density = read_density(path); })
            ->group("Where");
        app.add_flag("--vertex-colours,--vertex-colors", vertex_colours_,
                     "Take the density from the mesh's vertex colours")
            ->needs("--mesh")
            ->group("On a mesh");
        output_.add_flags(app, "y on a mesh");
        add_every_row(app, output_.start.reading);
        app.get_options().back()->needs("--start")->group("Start");
    }

    Exit run() override {
        request_.accelerator = accelerator();
        if (mesh_.path) {
            request_.domain = Mesh(); // so that the flags are checked before a large file is read
        }
        output_.open(request_);
        if (mesh_.path) {
            take_mesh(*mesh_.path);
        }
        return output_.run(request_);
    }

private:
    void take_mesh(const std::string& path) {
        MeshFile file = read_mesh(path, mesh_.allowed);
        if (vertex_colours_) {
            if (file.brightness.empty()) {
                throw InputError("--vertex-colours: " + path + " has none");
            }
            request_.on_mesh.density.vertices = std::move(file.brightness);
        }
        if (!request_.rules.density.empty()) {
            if (file.uvs.empty()) {
                throw InputError("--density: " + path + " has no texture coordinates");
            }
            DensityMap picture = std::exchange(request_.rules.density, {});
            request_.on_mesh.density.texture = std::move(picture.levels);
            request_.on_mesh.density.texture_width = picture.width;
            request_.on_mesh.density.uvs = std::move(file.uvs);
        }
        request_.domain = std::move(file.mesh);
    }

    SampleRequest request_;
    MeshFlags mesh_;
    bool vertex_colours_ = false;
    SampleOutput output_;
};

const bool sample_added = add_command<SampleCommand>(
    "sample", "Place blue-noise points in the plane, in a volume or on a mesh", Group::points);

} // namespace
} // namespace bluebench::cli
