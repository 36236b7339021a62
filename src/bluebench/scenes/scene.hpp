#pragma once

// Scenes are right-handed, with Z up, in metres. The writers convert.

#include "bluebench/catalog/catalog.hpp"
#include "bluebench/messages/cancel.hpp"
#include "bluebench/sampling/mesh.hpp"
#include "bluebench/scenes/colour.hpp"

#include <glm/gtc/quaternion.hpp>

#include <memory>

namespace bluebench::scenes {

using Vector = glm::dvec3;
using Rotation = glm::dquat;

constexpr std::size_t max_instances = 500000;
/// Over all the frames of an animation.
constexpr std::size_t max_animated_instances = 10000000;

/// Each fills a unit cube about its centre. A cylinder's axis, and a cone's tip, is along Z.
enum class Shape : std::uint8_t { cube, sphere, cylinder, cone };
constexpr std::array<const char*, 4> shape_names = {"Cube", "Sphere", "Cylinder", "Cone"};

/// A shape that is sized, then turned, then moved.
struct Instance {
    Shape shape;
    Colour colour;
    Vector position;
    Vector size;
    Rotation turn = {1, 0, 0, 0};
    const char* part = ""; ///< What it is, such as "Stone walls". A glb names its mesh so.
};

/// Text in pictures, centred below a place in the scene.
struct Label {
    std::string text;
    Vector position;
};

struct Model; // io/meshes/model.hpp

struct Pose {
    Vector position;
    Rotation turn;
    double scale;
    std::uint64_t id;
};

/// Many copies of one thing, such as the trees of a landscape.
struct Group {
    std::string name;
    std::string class_name;
    std::size_t model_number; ///< Among those of its class.
    Instance shape;           ///< As it stands at the origin. It shows the model in pictures.
    std::shared_ptr<const Model> model; ///< Or null.
    std::vector<Pose> poses = {};
};

/// Points, which have no size in the scene.
struct Dots {
    std::vector<Vector> positions;
    std::vector<Vector> normals; ///< Or none.
    std::vector<Colour> colours; ///< Or none.
};

/// Triangles under all the rest.
struct Backdrop {
    Mesh mesh;
    bool is_smooth = false;          ///< Otherwise it may have creases.
    Colour colour = {150, 158, 112}; ///< In a glb.
    /// In a picture: the linear colour at a place with that normal.
    std::function<Vector(const Vector&, const Vector&)> paint = {};
    /// A glb's texture coordinates: those of each corner of each face, with v upwards, or if there
    /// are none, those that stretch an image over `mapped`.
    std::vector<std::array<float, 2>> corner_uvs = {};
    Box<2> mapped = Box<2>::unit();

    /// Draws in the vertices that no face uses, which would widen the view.
    static Backdrop of(Mesh mesh);
    Box<3> bounds() const;
    std::vector<Vector> vertex_normals() const;
};

/// A line of a picture's legend.
struct Swatch {
    std::string text;
    Colour colour;
};

struct Scene {
    std::vector<Instance> instances;
    std::string title;
    std::string byline;
    std::vector<Label> labels;
    Colour background = {246, 244, 239};
    double azimuth = 0;    ///< Of the camera, in degrees anticlockwise from the -Y side.
    double elevation = 50; ///< Of the camera, in degrees.
    std::vector<std::string> notes = {}; ///< What its maker found out.
    Backdrop backdrop = {};
    std::vector<Swatch> legend = {};
    std::vector<Group> groups = {};
    Dots dots = {};

    /// Replaces the groups by instances of their shapes, which is what pictures show.
    void ungroup();

    void add(const char* part, Instance instance);
    void add_box(const Vector& low, const Vector& high, Colour colour, const char* part = "");
    /// A shape whose Z axis runs between two different places.
    void add_rod(Shape shape, const Vector& from, const Vector& to, double width, Colour colour,
                 const char* part = "");
};

using Frames = std::vector<Scene>;

/// What every scene takes.
struct SceneOptions {
    std::int32_t seed = 0;
    const IndexKind* index = &winning_index();
    std::size_t frames = 1; ///< One makes a still.
    Accelerator accelerator = {};
    Watch watch = {}; ///< If it cancels, the scene throws Cancelled.
    /// If not 0, the frames only stand for the outline of an animation of this many.
    std::size_t sketch_of = 0;
    bool as_model = false; ///< The thing alone and in few pieces, for a scene that is one thing.
};

/// Throws SettingError, which begins with `settings`, if a frame of that many instances would pass
/// a limit.
void require_room(double instances, const SceneOptions& options, std::string_view settings);

Rotation turn_about_z(double radians);
inline Vector vector_of(const Point<3>& point) { return {point[0], point[1], point[2]}; }
inline Point<3> point_of(const Vector& vector) { return {vector.x, vector.y, vector.z}; }

} // namespace bluebench::scenes
