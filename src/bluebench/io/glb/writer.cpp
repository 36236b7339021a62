#include "bluebench/io/glb.hpp"

#include "bluebench/io/meshes/gltf.hpp"
#include "bluebench/io/meshes/model.hpp"

#include <cfloat>
#include <sstream>

namespace bluebench::scenes {
namespace {

constexpr int glb_version = 2;

using JsonObject = tinygltf::Value::Object;

Vector to_gltf(const Vector& way) { return {way.x, way.z, -way.y}; }

/// As x, y, z and w. The validator refuses a part that rounding has put past 1.
glm::dvec4 to_gltf(const Rotation& turn) {
    return glm::clamp(glm::dvec4(turn.x, turn.z, -turn.y, turn.w), -1.0, 1.0);
}

void place_node(tinygltf::Node& node, const Vector& position, const Rotation& turn,
                const Vector& size) {
    const Vector place = to_gltf(position);
    const glm::dvec4 parts = to_gltf(turn);
    node.translation = {place.x, place.y, place.z};
    node.rotation = {parts.x, parts.y, parts.z, parts.w};
    node.scale = {size.x, size.z, size.y};
}

/// What the floats of the backdrop, the groups and the dots are measured from: the origin, or their
/// own corner if they lie farther from it than they are wide.
Vector offset_of(const Scene& scene) {
    Box<3> box = scene.backdrop.bounds();
    for (const Vector& position : scene.dots.positions) {
        box.include(point_of(position));
    }
    const Vector low = vector_of(box.low);
    const Vector gaps = glm::max(low, -vector_of(box.high));
    const double width = box.side(box.longest_axis());
    if (width > FLT_MAX / 2) {
        throw InputError("the 32-bit floats of .glb cannot hold these points; write .ply");
    }
    return width >= 0 && std::max({gaps.x, gaps.y, gaps.z}) > width ? low : Vector(0);
}

/// glTF's v runs downwards. A vertex is copied for each further place that it has in the texture.
std::vector<glm::vec2> map_texture(const Backdrop& backdrop, Triangles& triangles) {
    const Box<2>& box = backdrop.mapped;
    std::vector<glm::vec2> uvs;
    uvs.reserve(backdrop.mesh.vertices.size());
    for (const Point<3>& at : backdrop.mesh.vertices) {
        uvs.emplace_back((at[0] - box.low[0]) / std::max(box.side(0), DBL_MIN),
                         (box.high[1] - at[1]) / std::max(box.side(1), DBL_MIN));
    }
    std::vector<bool> is_mapped(uvs.size());
    for (std::size_t corner = 0; corner < backdrop.corner_uvs.size(); ++corner) {
        const auto [u, v] = backdrop.corner_uvs[corner];
        const glm::vec2 uv = std::isfinite(u + v) ? glm::vec2(u, 1 - v) : glm::vec2(0);
        std::uint32_t& vertex = triangles.corners[corner];
        if (!is_mapped[vertex]) {
            is_mapped[vertex] = true;
            uvs[vertex] = uv;
        } else if (uvs[vertex] != uv) {
            triangles.positions.push_back(triangles.positions[vertex]);
            vertex = static_cast<std::uint32_t>(uvs.size());
            uvs.push_back(uv);
        }
    }
    return uvs;
}

/// The instances of one part, as one.
struct MergedPart {
    Triangles triangles;
    std::vector<glm::vec3> colours; // linear, for each vertex
    Colour brightest = {1, 1, 1};   // in each channel

    void add(const Instance& instance, const Triangles& shape) {
        const auto first = static_cast<std::uint32_t>(colours.size());
        const auto upright = [](const glm::vec3& way) { return Vector(way.x, -way.z, way.y); };
        for (std::size_t vertex = 0; vertex < shape.positions.size(); ++vertex) {
            triangles.positions.emplace_back(
                to_gltf(instance.position +
                        instance.turn * (upright(shape.positions[vertex]) * instance.size)));
            triangles.normals.emplace_back(to_gltf(
                instance.turn * glm::normalize(upright(shape.normals[vertex]) / instance.size)));
        }
        colours.resize(triangles.positions.size(), to_linear(instance.colour));
        for (const std::uint32_t corner : shape.corners) {
            triangles.corners.push_back(first + corner);
        }
        for (std::size_t channel = 0; channel < 3; ++channel) {
            brightest[channel] = std::max(brightest[channel], instance.colour[channel]);
        }
    }
};

class GlbWriter {
public:
    explicit GlbWriter(const Scene& scene) : offset_(offset_of(scene)) {
        file_.asset.generator = "BlueBench";
        file_.asset.extras =
            tinygltf::Value(JsonObject{{"bluebench", tinygltf::Value(glb_version)}});
        file_.defaultScene = 0;
        file_.scenes.emplace_back().name =
            scene.byline.empty() ? scene.title : scene.title + ", " + scene.byline;
    }

    void add_backdrop(const Backdrop& backdrop) {
        Triangles triangles = {from_offset(backdrop.mesh.vertices, vector_of), {}, {}};
        for (const Face& face : backdrop.mesh.faces) {
            triangles.corners.insert(triangles.corners.end(), face.begin(), face.end());
        }
        if (backdrop.is_smooth) {
            for (const Vector& normal : backdrop.vertex_normals()) {
                triangles.normals.emplace_back(to_gltf(normal));
            }
        }
        const std::vector<glm::vec2> uvs = map_texture(backdrop, triangles);
        tinygltf::Primitive primitive = add_triangles(file_, triangles);
        primitive.attributes["TEXCOORD_0"] =
            add_rows(file_, as_bytes(std::span(uvs)), 2, TINYGLTF_TARGET_ARRAY_BUFFER);
        add_offset_node("Ground",
                        add_mesh("Ground", {painted(primitive, backdrop.colour, "Ground")}));
        file_.materials.back().doubleSided = true;
    }

    void add_instances(const std::vector<Instance>& instances) {
        std::map<Shape, tinygltf::Primitive> shapes;
        std::map<std::tuple<Shape, Colour, std::string_view>, int> meshes;
        file_.nodes.reserve(instances.size());
        for (const auto& [shape, colour, position, size, turn, part] : instances) {
            if (!shapes.contains(shape)) {
                shapes[shape] = add_triangles(file_, triangles_of(shape));
            }
            const char* name =
                *part != '\0' ? part : shape_names.at(static_cast<std::size_t>(shape));
            const auto [mesh, is_new] = meshes.try_emplace({shape, colour, name});
            if (is_new) {
                mesh->second = add_mesh(name, {painted(shapes[shape], colour, name)});
            }
            place_node(add_node(part, mesh->second), position, turn, size);
        }
    }

    void add_merged(const std::vector<Instance>& instances, const std::string& name,
                    const ModelSettings& settings) {
        std::map<Shape, Triangles> shapes;
        std::map<std::string, MergedPart> parts;
        for (const Instance& instance : instances) {
            if (!shapes.contains(instance.shape)) {
                shapes[instance.shape] = triangles_of(instance.shape, settings.sides);
            }
            parts[instance.part].add(instance, shapes[instance.shape]);
        }
        Box<3> box = Box<3>::empty();
        for (const auto& [part_name, part] : parts) {
            for (const glm::vec3& position : part.triangles.positions) {
                box.include(point_of(position));
            }
        }
        const float scale = settings.height > 0 ? settings.height / box.side(1) : 1;
        std::vector<tinygltf::Primitive> primitives;
        for (auto& [part_name, part] : parts) {
            const glm::vec3 brightest = to_linear(part.brightest);
            for (std::size_t vertex = 0; vertex < part.colours.size(); ++vertex) {
                part.triangles.positions[vertex] *= scale;
                part.colours[vertex] /= brightest;
            }
            primitives.push_back(
                painted(add_triangles(file_, part.triangles), part.brightest, part_name));
            primitives.back().attributes["COLOR_0"] =
                add_rows(file_, as_bytes(std::span(part.colours)), 3, TINYGLTF_TARGET_ARRAY_BUFFER);
            file_.materials.back().doubleSided = true;
        }
        add_node(name, add_mesh(name, primitives));
    }

    void add_instanced_group(const Group& group) {
        // Required, or a reader that lacks it would show one of each group and say nothing.
        for (std::vector<std::string>* names : {&file_.extensionsUsed, &file_.extensionsRequired}) {
            if (std::ranges::count(*names, gltf_instancing) == 0) {
                names->emplace_back(gltf_instancing);
            }
        }
        std::vector<glm::vec4> turns;
        std::vector<glm::vec3> sizes;
        std::vector<std::uint64_t> ids;
        for (const Pose& pose : group.poses) {
            turns.emplace_back(to_gltf(pose.turn));
            sizes.emplace_back(static_cast<float>(pose.scale));
            ids.push_back(pose.id);
        }
        // glTF has no wider whole numbers for attributes. Four of them are as long as two floats.
        const int id_rows = add_rows(file_, as_bytes(std::span(ids)), 2, 0);
        file_.accessors.back().type = TINYGLTF_TYPE_VEC4;
        file_.accessors.back().componentType = TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT;
        const auto accessor = [&](const auto& rows) {
            return tinygltf::Value(add_rows(file_, as_bytes(std::span(rows)), rows[0].length(), 0));
        };
        const JsonObject attributes = {
            {"TRANSLATION", accessor(from_offset(group.poses, &Pose::position))},
            {"ROTATION", accessor(turns)},
            {"SCALE", accessor(sizes)},
            {"_ID", tinygltf::Value(id_rows)}};
        add_offset_node(group.name, add_mesh_of(group)).extensions[gltf_instancing] =
            tinygltf::Value(JsonObject{{"attributes", tinygltf::Value(attributes)}});
    }

    void add_plain_group(const Group& group) {
        const int mesh = add_mesh_of(group);
        std::optional<std::size_t> parent;
        if (offset_ != Vector(0)) {
            parent = file_.nodes.size();
            add_offset_node(group.name, -1);
        }
        for (std::size_t number = 0; number < group.poses.size(); ++number) {
            const Pose& pose = group.poses[number];
            place_node(add_node(group.name + '_' + std::to_string(number), mesh, parent),
                       pose.position - offset_, pose.turn, Vector(pose.scale));
        }
    }

    void add_dots(const Dots& dots) {
        Triangles points = {
            from_offset(dots.positions, [](const Vector& at) { return at; }), {}, {}};
        for (const Vector& normal : dots.normals) {
            points.normals.emplace_back(to_gltf(normal));
        }
        tinygltf::Primitive primitive = add_triangles(file_, points);
        if (!dots.colours.empty()) {
            std::vector<glm::vec3> colours(dots.colours.size());
            std::ranges::transform(dots.colours, colours.begin(),
                                   [](Colour colour) { return glm::vec3(to_linear(colour)); });
            primitive.attributes["COLOR_0"] =
                add_rows(file_, as_bytes(std::span(colours)), 3, TINYGLTF_TARGET_ARRAY_BUFFER);
        }
        add_offset_node("points", add_mesh("", {primitive}));
    }

    std::string finish() {
        if (file_.nodes.empty()) {
            add_node("Empty", -1); // tinygltf writes an empty list or node as glTF forbids
        }
        tinygltf::TinyGLTF writer;
        writer.SetImageWriter(nullptr, nullptr); // images are in the buffer already
        std::ostringstream bytes;
        if (!writer.WriteGltfSceneToStream(&file_, bytes, false, true) ||
            std::streamoff(bytes.tellp()) > UINT32_MAX) {
            throw std::runtime_error("cannot encode the glTF file, whose limit is 4 GB");
        }
        return std::move(bytes).str();
    }

private:
    template <class Item, class Position>
    std::vector<glm::vec3> from_offset(const std::vector<Item>& items, Position position) const {
        std::vector<glm::vec3> places(items.size());
        std::ranges::transform(items, places.begin(), [&](const Item& item) {
            return glm::vec3(to_gltf(std::invoke(position, item) - offset_));
        });
        return places;
    }

    tinygltf::Primitive painted(tinygltf::Primitive primitive, Colour colour,
                                const std::string& name) {
        primitive.material = static_cast<int>(file_.materials.size());
        const Vector linear = to_linear(colour);
        file_.materials.emplace_back().name = name;
        auto& surface = file_.materials.back().pbrMetallicRoughness;
        surface.baseColorFactor = {linear.x, linear.y, linear.z, 1};
        surface.metallicFactor = 0;
        surface.roughnessFactor = 0.8;
        return primitive;
    }

    int add_mesh(const std::string& name, std::vector<tinygltf::Primitive> primitives) {
        file_.meshes.emplace_back().name = name;
        file_.meshes.back().primitives = std::move(primitives);
        return static_cast<int>(file_.meshes.size()) - 1;
    }

    int add_mesh_of(const Group& group) {
        const int mesh = add_mesh(group.name, add_primitives_of(group));
        file_.meshes.back().extras = tinygltf::Value(
            JsonObject{{"class", tinygltf::Value(group.class_name)},
                       {"model", tinygltf::Value(static_cast<int>(group.model_number))}});
        return mesh;
    }

    std::vector<tinygltf::Primitive> add_primitives_of(const Group& group) {
        if (const Model* model = group.model.get()) {
            if (!models_.contains(model)) {
                models_[model] = add_model(file_, *model);
            }
            return models_[model];
        }
        const Instance& shape = group.shape;
        Triangles triangles = triangles_of(shape.shape);
        const glm::vec3 size(shape.size.x, shape.size.z, shape.size.y);
        for (std::size_t vertex = 0; vertex < triangles.positions.size(); ++vertex) {
            triangles.positions[vertex] =
                triangles.positions[vertex] * size + glm::vec3(to_gltf(shape.position));
            triangles.normals[vertex] = glm::normalize(triangles.normals[vertex] / size);
        }
        return {painted(add_triangles(file_, triangles), shape.colour, group.name)};
    }

    tinygltf::Node& add_node(const std::string& name, int mesh,
                             std::optional<std::size_t> parent = {}) {
        (parent ? file_.nodes[*parent].children : file_.scenes[0].nodes)
            .push_back(static_cast<int>(file_.nodes.size()));
        tinygltf::Node& node = file_.nodes.emplace_back();
        node.name = name;
        node.mesh = mesh;
        return node;
    }

    tinygltf::Node& add_offset_node(const std::string& name, int mesh) {
        tinygltf::Node& node = add_node(name, mesh);
        const Vector place = to_gltf(offset_) + 0.0; // with no minus zero
        node.translation = {place.x, place.y, place.z};
        return node;
    }

    Vector offset_;
    tinygltf::Model file_;
    std::map<const Model*, std::vector<tinygltf::Primitive>> models_;
};

} // namespace

std::string encode_glb(const Scene& scene, bool plain_nodes) {
    GlbWriter writer(scene);
    if (!scene.backdrop.mesh.faces.empty()) {
        writer.add_backdrop(scene.backdrop);
    }
    writer.add_instances(scene.instances);
    for (const Group& group : scene.groups) {
        if (!group.poses.empty()) {
            plain_nodes ? writer.add_plain_group(group) : writer.add_instanced_group(group);
        }
    }
    if (!scene.dots.positions.empty()) {
        writer.add_dots(scene.dots);
    }
    return writer.finish();
}

std::string encode_model_glb(const Scene& scene, const std::string& name,
                             const ModelSettings& settings) {
    GlbWriter writer(scene);
    writer.add_merged(scene.instances, name, settings);
    return writer.finish();
}

} // namespace bluebench::scenes
