#include "bluebench/io/scatter/recipe_tables.hpp"

#include "bluebench/messages/choice.hpp"
#include "bluebench/messages/text.hpp"
#include "bluebench/messages/values.hpp"
#include "bluebench/placement/landscape_refusal.hpp"

namespace bluebench::landscape {
namespace {

double read_number(const SettingTable& table, const std::string& key, double fallback) {
    const std::vector<double> numbers = table.numbers(key);
    if (numbers.size() > 1) {
        throw table.complaint(key, "this takes one number, with a point before any decimals");
    }
    return numbers.empty() ? fallback : numbers[0];
}

std::int64_t read_whole(const SettingTable& table, const std::string& key, std::int64_t lowest,
                        std::int64_t highest) {
    const std::string typed = table.text(key, "0");
    return table.with_context(key, [&] { return parse_whole(typed, lowest, highest); });
}

/// Two numbers, or where `one_will_do`, one that stands for both.
Range read_pair(const SettingTable& table, const std::string& key, Range fallback,
                bool one_will_do) {
    const std::vector<double> numbers = table.numbers(key);
    if (numbers.size() > 2 || (numbers.size() == 1 && !one_will_do)) {
        throw table.complaint(key, "this takes two numbers, as in [0.5, 25]");
    }
    // So that a range can be open, as [100, inf].
    const auto finite = [](double value) {
        return std::clamp(value, -max_coordinate, max_coordinate);
    };
    return numbers.empty() ? fallback : Range{finite(numbers.front()), finite(numbers.back())};
}

void refuse_idle(const SettingTable& table, const std::string& key, bool is_idle,
                 const char* needs) {
    if (is_idle && table.has(key)) {
        throw table.complaint(key, concat("this goes only with ", needs));
    }
}

/// A small table under a key, if there is one.
std::optional<SettingTable> read_inner(const SettingTable& table, const std::string& key,
                                       const std::vector<std::string>& keys, const char* example) {
    if (!table.has(key)) {
        return std::nullopt;
    }
    std::vector<SettingTable> inner;
    try {
        inner = table.tables(key);
    } catch (const InputError&) {
        inner.clear(); // the example below says more than that message
    }
    if (inner.size() != 1) {
        throw table.complaint(key, concat("this takes one table, as in ", example));
    }
    inner[0].allow_only(keys);
    return inner[0];
}

bool ends_in(const std::string& name, std::initializer_list<std::string_view> extensions) {
    const auto is_its = [&](std::string_view end) { return lower_case(name).ends_with(end); };
    return std::ranges::any_of(extensions, is_its);
}

/// Whether a heightmap may bring its own size and heights, which a picture never does.
bool is_elevation_grid(const std::string& name) {
    return ends_in(name, {".tif", ".tiff", ".asc", ".hgt", ".r32"});
}

ElevationGrid read_elevation_grid(RecipeFiles& files, const std::string& name,
                                  const RawLayout& layout) {
    if (ends_in(name, {".tif", ".tiff"})) {
        return files.tiff(name);
    }
    if (ends_in(name, {".r32"})) {
        return read_r32(files.bytes(name), layout);
    }
    if (ends_in(name, {".hgt"})) {
        return read_hgt(files.bytes(name), name.substr(name.rfind('/') + 1));
    }
    std::string projection;
    for (const char* extension : {".prj", ".PRJ"}) {
        if (const std::string beside = name.substr(0, name.rfind('.')) + extension;
            files.exists(beside)) {
            files.find(beside);
            projection = files.bytes(beside);
        }
    }
    return read_esri_grid(files.bytes(name), projection);
}

std::optional<double> read_unit(const SettingTable& table, const std::string& key) {
    constexpr std::array lengths = {1.0, 1.0, international_foot, us_survey_foot, degree_of_arc};
    std::vector<std::string> names = {"metre", "meter", "foot", "us-foot", "degree"};
    names.resize(names.size() - (key == "unit" ? 0 : 1));
    const std::optional<std::size_t> named = table.choice(key, names);
    return named ? std::optional(lengths.at(*named)) : std::nullopt;
}

class LandscapeReader {
public:
    LandscapeReader(const SettingTable& top, RecipeFiles& files) : top_(top), files_(files) {}

    Landscape read() {
        if (const std::string version = top_.text("version", "2");
            version != "1" && version != "2") {
            throw top_.complaint("version", "this program reads recipes of versions 1 and 2");
        }
        top_.allow_only({"version", "title", "count", "seed", "ground", "class", "exclude"});
        for (const char* key : {"version", "ground", "class"}) {
            top_.require(key);
        }
        landscape_.count = read_whole(top_, "count", 0, max_scatter_count);
        landscape_.seed = read_whole(top_, "seed", INT32_MIN, INT32_MAX);
        if (top_.tables("ground").size() != 1) {
            throw top_.complaint("ground", "there must be one [ground]");
        }
        read_ground(top_.tables("ground")[0]);
        const std::vector<SettingTable> classes = top_.tables("class");
        for (const SettingTable& table : classes) {
            allow_only(table,
                       {"name", "share", "footprint", "slope", "height", "density", "scale", "yaw",
                        "lean", "away", "near", "model", "shape", "colour", "color"},
                       {"count", "per_hectare", "spacing", "fade", "clumps", "models", "sink"});
            table.require("name");
            names_.push_back(table.text("name"));
        }
        for (const SettingTable& table : classes) {
            read_class(table);
        }
        for (const SettingTable& table : top_.tables("exclude")) {
            read_exclusion(table);
        }
        refuse_if_unusable();
        for (const std::function<void()>& load : loads_) {
            load();
        }
        refuse_if_unusable();
        return std::move(landscape_);
    }

private:
    void allow_only(const SettingTable& table, std::vector<std::string> keys,
                    const std::vector<std::string>& of_version_2) const {
        for (const std::string& key : of_version_2) {
            refuse_idle(table, key, top_.text("version") == "1", "version = 2");
            keys.push_back(key);
        }
        table.allow_only(keys);
    }

    void refuse_if_unusable() {
        if (const Refusal refusal = landscape_refusal(landscape_)) {
            const std::size_t item = refusal.item == Refusal::no_item ? 0 : refusal.item;
            throw(*refusal.part == '\0' ? top_ : top_.tables(refusal.part)[item])
                .complaint(refusal.setting, refusal.reason);
        }
    }

    /// Finds the key's file at once, and hands it to `load` when the rest has been checked.
    void load_later(const SettingTable& table, const std::string& key,
                    const std::function<void(const std::string&)>& load) {
        if (table.has(key)) {
            const std::string name = file_name(table.text(key));
            table.with_context(key, [&] { files_.find(name); });
            loads_.emplace_back([=] { table.with_context(key, [&] { load(name); }); });
        }
    }

    void read_ground(const SettingTable& table) {
        allow_only(table, {"heightmap", "mesh", "size", "height", "pixels", "byte_order", "up"},
                   {"origin", "unit", "height_unit"});
        if (table.has("heightmap") && table.has("mesh")) {
            throw table.complaint("mesh", "the ground is a heightmap or a mesh, and not both");
        }
        refuse_idle(table, "size", table.has("mesh"),
                    "flat ground or a heightmap: a mesh has its own size");
        refuse_idle(table, "up", !table.has("mesh"), "a mesh");
        for (const char* key : {"height", "pixels", "byte_order"}) {
            refuse_idle(table, key, !table.has("heightmap"), "a heightmap");
        }
        const bool is_grid = is_elevation_grid(table.text("heightmap"));
        for (const char* key : {"unit", "height_unit"}) {
            refuse_idle(table, key, !is_grid, "a .tif, .asc, .hgt or .r32 heightmap");
        }
        if (!table.has("mesh") && !is_grid) {
            table.require("size");
        }
        const Range size = read_pair(table, "size", {1, 1}, true);
        const Range origin = read_pair(table, "origin", {0, 0}, false);
        const auto [x, y] = origin;
        landscape_.ground.region = {{x, y}, {x + size.low, y + size.high}};
        if (table.has("heightmap")) {
            read_heights(table, {size.low, size.high}, {x, y});
        }
        const std::optional<std::size_t> up = table.choice("up", {"y", "z", "usual"});
        load_later(table, "mesh", [=, this](const std::string& name) {
            MeshFile file = files_.mesh(name);
            if (up == 0U || (up != 1U && file.y_is_up)) {
                std::ranges::transform(file.mesh.vertices, file.mesh.vertices.begin(), from_y_up);
            }
            for (Point<3>& vertex : file.mesh.vertices) {
                vertex = {vertex[0] + origin.low, vertex[1] + origin.high, vertex[2]};
            }
            landscape_.ground.mesh = std::move(file.mesh);
        });
    }

    void read_heights(const SettingTable& table, Point<2> size, Point<2> origin) {
        if (const std::string name = file_name(table.text("heightmap"));
            !files_.is_array(name) && !is_elevation_grid(name)) {
            table.require("height");
        }
        const Range height = read_pair(table, "height", {0, 1}, false);
        if (height.low > height.high) {
            throw table.complaint("height", "the range is reversed: put the height of black first");
        }
        const Range pixels = read_pair(table, "pixels", {0, 0}, true);
        RawLayout layout = {{pixels.low, pixels.high}, {}};
        if (const auto named = table.choice("byte_order", {"little", "big"})) {
            layout.order = named == 0U ? std::endian::little : std::endian::big;
        }
        const auto if_given = [&](const char* key, auto value) {
            return table.has(key) ? std::optional(value) : std::nullopt;
        };
        const GridKeys keys = {if_given("size", size), if_given("origin", origin),
                               if_given("height", height), read_unit(table, "unit"),
                               read_unit(table, "height_unit")};
        load_later(table, "heightmap", [=, this](const std::string& name) {
            if (is_elevation_grid(name)) {
                landscape_.ground = with_context(name, [&] {
                    return ground_of(read_elevation_grid(files_, name, layout), keys);
                });
                return;
            }
            Heightmap& map = landscape_.ground.heightmap;
            map = ends_in(name, {".r16", ".raw"}) ? read_r16(files_.bytes(name), layout)
                                                  : files_.heightmap(name, table.has("height"));
            map.base = height.low;
            map.step *= height.high - height.low;
        });
    }

    void require_class(const SettingTable& table, const std::string& key,
                       const std::string& name) const {
        if (std::ranges::count(names_, name) == 0) {
            const std::string hint = did_you_mean(name, names_);
            throw table.complaint(
                key, concat("there is no class '", name, "'; ",
                            hint.empty() ? concat("choose from ", join_text(names_, ", ")) : hint));
        }
    }

    std::vector<ClassDistance> read_distances(const SettingTable& table,
                                              const std::string& key) const {
        std::vector<SettingTable> lists;
        try {
            lists = table.tables(key);
        } catch (const InputError&) {
            throw table.complaint(key, "give a distance for each class, as in { rock = 5 }");
        }
        std::vector<ClassDistance> distances;
        for (const SettingTable& list : lists) {
            for (const std::string& name : list.keys()) {
                require_class(table, key, name);
                distances.push_back({name, read_number(list, name, 0)});
            }
        }
        return distances;
    }

    void read_amount(const SettingTable& table, ScatterClass& kind) const {
        const std::array<std::string, 4> keys = {"share", "count", "per_hectare", "spacing"};
        std::size_t given = 0;
        for (std::size_t key = 0; key < keys.size(); ++key) {
            if (table.has(keys[key]) && given++ > 0) {
                throw table.complaint(keys[key],
                                      "give only one of share, count, per_hectare and spacing");
            }
            if (table.has(keys[key])) {
                kind.amount = {static_cast<Amount::Kind>(key), read_number(table, keys[key], 0)};
            }
        }
        kind.share = read_number(table, "share", kind.share);
        if (kind.amount.kind == Amount::Kind::share) {
            top_.require("count");
        }
    }

    void read_class(const SettingTable& table) {
        const std::size_t class_id = landscape_.classes.size();
        ScatterClass& kind = landscape_.classes.emplace_back();
        kind.name = names_[class_id];
        read_amount(table, kind);
        kind.footprint = read_number(table, "footprint", kind.footprint);
        kind.slope = read_pair(table, "slope", kind.slope, false);
        kind.height = read_pair(table, "height", kind.height, false);
        kind.scale = read_pair(table, "scale", kind.scale, true);
        kind.yaw = read_pair(table, "yaw", kind.yaw, true);
        kind.lean = read_number(table, "lean", kind.lean);
        kind.keep_away = read_distances(table, "away");
        kind.stay_near = read_distances(table, "near");
        if (const auto fade =
                read_inner(table, "fade", {"slope", "height"}, "{ slope = 5, height = 60 }")) {
            kind.fade = {read_number(*fade, "slope", 0), read_number(*fade, "height", 0)};
        }
        if (const auto clumps =
                read_inner(table, "clumps", {"size", "cover"}, "{ size = 80, cover = 0.6 }")) {
            clumps->require("size");
            kind.clumps = {read_number(*clumps, "size", 0),
                           read_number(*clumps, "cover", kind.clumps.cover)};
        }
        refuse_idle(table, "models", table.has("model"), "a class that has no model");
        kind.models = std::max<std::size_t>(table.texts("models").size(), 1);
        kind.sink = read_number(table, "sink", 0);
        load_later(table, "density", [=, this](const std::string& name) {
            landscape_.classes[class_id].density = files_.density(name);
        });
    }

    void read_exclusion(const SettingTable& table) {
        table.allow_only(
            {"circle", "box", "polygon", "path", "radius", "width", "classes", "name"});
        const std::array<std::string, 4> shapes = {"circle", "box", "polygon", "path"};
        const auto is_given = [&](const std::string& key) { return table.has(key); };
        if (std::ranges::count_if(shapes, is_given) != 1) {
            throw table.complaint("exclude", "give one of circle, box, polygon and path");
        }
        const auto shape = std::ranges::find_if(shapes, is_given);
        Exclusion& exclusion = landscape_.exclusions.emplace_back();
        exclusion.shape = static_cast<Exclusion::Shape>(shape - shapes.begin());
        refuse_idle(table, "radius", *shape != "circle", "a circle");
        refuse_idle(table, "width", *shape != "path", "a path");
        std::vector<double> numbers = table.numbers(*shape);
        if (*shape == "circle" && numbers.size() == 3 && !table.has("radius")) {
            exclusion.radius = numbers[2];
            numbers.pop_back();
        } else if (*shape == "circle" || *shape == "path") {
            table.require(*shape == "circle" ? "radius" : "width");
        }
        if (numbers.size() % 2 != 0) {
            throw table.complaint(*shape, "each point must be two numbers, as in [10, 2.5]");
        }
        for (std::size_t at = 0; at < numbers.size(); at += 2) {
            exclusion.points.push_back({numbers[at], numbers[at + 1]});
        }
        exclusion.radius = read_number(table, "radius", exclusion.radius);
        exclusion.width = read_number(table, "width", 0);
        exclusion.classes = table.texts("classes");
        for (const std::string& name : exclusion.classes) {
            require_class(table, "classes", name);
        }
    }

    const SettingTable& top_;
    RecipeFiles& files_;
    Landscape landscape_;
    std::vector<std::string> names_; // of the classes
    std::vector<std::function<void()>> loads_;
};

} // namespace

ElevationGrid RecipeFiles::tiff(const std::string& /*name*/) {
    throw InputError("only the bluebench command reads TIFF; convert it for use here: "
                     "gdal_translate -of AAIGrid FILE out.asc");
}

std::string file_name(std::string typed) {
    std::ranges::replace(typed, '\\', '/');
    return typed;
}

Landscape landscape_of(const SettingTable& recipe, RecipeFiles& files) {
    return LandscapeReader(recipe, files).read();
}

} // namespace bluebench::landscape
