#include "bluebench/io/detail/text_lines.hpp"
#include "bluebench/io/files.hpp"
#include "bluebench/io/meshes/gltf.hpp"

#include <fstream>
#include <set>

namespace bluebench {
namespace {

constexpr std::size_t max_mesh_file_bytes = UINT32_MAX;

bool is_gltf(std::string_view bytes, const std::filesystem::path& path) {
    return extension_of(path) == ".gltf" || extension_of(path) == ".glb" ||
           bytes.starts_with("glTF");
}

/// What a line may name after its first word. Options can stand before a name, a name can have
/// blanks, and a line can list several, so every word counts, and every tail of the line.
std::vector<std::filesystem::path> files_named(detail::LineWords words,
                                               const std::filesystem::path& folder) {
    constexpr std::size_t most_words = 64;
    std::vector<std::filesystem::path> files;
    for (std::size_t at = 1; at < std::min(words.size(), most_words); ++at) {
        for (std::string name :
             {std::string(words[at]), std::string(&words[at].front(), &words.back().back() + 1)}) {
            std::ranges::replace(name, '\\', '/');
            std::erase(name, '"');
            files.push_back(folder / name);
        }
    }
    return files;
}

/// We read no OBJ's materials and no PLY's texture, but they are inputs, which no output may
/// replace.
void note_textures(std::string_view bytes, const std::filesystem::path& path) {
    constexpr std::size_t max_material_bytes = 16 << 20;
    const bool is_ply = bytes.starts_with("ply");
    const std::string_view text = is_ply ? bytes.substr(0, bytes.find("end_header")) : bytes;
    const std::string_view keyword = is_ply ? "TextureFile" : "mtllib";
    std::set<std::filesystem::path> named;
    std::vector<std::string_view> words;
    for (std::string_view rest = text; rest.find(keyword) != rest.npos;) {
        rest.remove_prefix(rest.find(keyword));
        detail::take_words(rest, words);
        std::ranges::copy(files_named(words, path.parent_path()),
                          std::inserter(named, named.end()));
    }
    for (const std::filesystem::path& file : named) {
        note_input(file);
        std::error_code unknown; // the size of what is no regular file is the largest number
        if (is_ply || std::filesystem::file_size(file, unknown) > max_material_bytes) {
            continue;
        }
        std::ostringstream materials;
        materials << std::ifstream(file).rdbuf();
        detail::for_each_line(materials.str(), [&](detail::LineWords line) {
            for (const std::filesystem::path& folder : {path.parent_path(), file.parent_path()}) {
                std::ranges::for_each(files_named(line, folder), note_input);
            }
        });
    }
}

} // namespace

MeshFile read_mesh(const std::filesystem::path& path, const AllowedFolders& allowed) {
    const std::string bytes = read_file(path, max_mesh_file_bytes);
    return with_context(path, [&] {
        if (!is_gltf(bytes, path)) {
            note_textures(bytes, path);
            return detail::triangulated(detail::read_polygons(bytes, extension_of(path)));
        }
        GltfFile gltf(bytes, path, allowed);
        MeshFile file = detail::triangulated(gltf_polygons(gltf));
        file.y_is_up = true;
        file.files_read = gltf.files_read();
        return file;
    });
}

std::vector<Point<3>> read_mesh_vertices(std::string_view bytes,
                                         const std::filesystem::path& path) {
    detail::Polygons polygons;
    if (is_gltf(bytes, path)) {
        GltfFile gltf(bytes, path, {});
        polygons = gltf_polygons(gltf, TINYGLTF_MODE_POINTS);
    } else {
        note_textures(bytes, path);
        polygons = detail::read_polygons(bytes, extension_of(path));
    }
    detail::check_vertices(polygons);
    return std::move(polygons.vertices);
}

} // namespace bluebench
