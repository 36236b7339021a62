#pragma once

// What the tables of a recipe mean (docs/scatter.md). The command and Python share this, so it
// uses no library and opens no file.

#include "bluebench/io/mesh.hpp"
#include "bluebench/io/scatter/elevation.hpp"
#include "bluebench/messages/setting_table.hpp"

namespace bluebench::landscape {

/// How a front end gets at the files that a recipe names. Each call may throw InputError.
class RecipeFiles {
public:
    /// Throws if there is no such file. It is asked of all before any is read.
    virtual void find(const std::string& name) = 0;
    virtual bool exists(const std::string& name) const = 0;
    /// Whether the name stands for numbers that a program gave, which may be heights as they are.
    virtual bool is_array(const std::string& /*name*/) const { return false; }

    virtual std::string bytes(const std::string& name) = 0;
    /// With `to_unit_range`, black is at z = 0 and white at 1.
    virtual Heightmap heightmap(const std::string& name, bool to_unit_range) = 0;
    /// A front end that has libtiff overrides this refusal.
    virtual ElevationGrid tiff(const std::string& name);
    virtual DensityMap density(const std::string& name) = 0;
    virtual MeshFile mesh(const std::string& name) = 0;

protected:
    ~RecipeFiles() = default;
};

/// As typed with either kind of slash.
std::string file_name(std::string typed);

/// All but the title and how the classes look. Throws InputError that names the place, the key and
/// the cause. It checks all that it can before it reads any file.
Landscape landscape_of(const SettingTable& recipe, RecipeFiles& files);

} // namespace bluebench::landscape
