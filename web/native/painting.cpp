#include "painting.hpp"

#include "bluebench/io/image.hpp"

#include <boost/crc.hpp>
#include <stb/stb_image_write.h>

namespace bluebench::web {
namespace {

constexpr std::uint32_t fewest_painted_pixels = 256;

/// Each pixel of a small base becomes a whole block.
DensityMap canvas_of(const Json& painting) {
    DensityMap base = {1, 1, {DensityMap::white}};
    if (const std::string name = painting.at("base"); !name.empty()) {
        if (!std::filesystem::exists(name)) {
            throw InputError("there is no file " + name);
        }
        base = read_density(name);
    } else if (!painting.value("isFull", false)) {
        base.levels[0] /= 3;
    }
    const std::uint32_t across = (fewest_painted_pixels - 1) / base.width + 1;
    const std::uint32_t down = (fewest_painted_pixels - 1) / base.height + 1;
    DensityMap canvas = {base.width * across, base.height * down, {}};
    for (std::uint32_t row = 0; row < canvas.height; ++row) {
        for (std::uint32_t column = 0; column < canvas.width; ++column) {
            canvas.levels.push_back(base.levels[row / down * base.width + column / across]);
        }
    }
    return canvas;
}

/// Places and radii are shares of the canvas, from its bottom left.
void draw_line(DensityMap& canvas, glm::dvec2 from, glm::dvec2 to, glm::dvec2 radii, double grey) {
    const glm::dvec2 size(canvas.width, canvas.height);
    const glm::uvec2 low(glm::clamp(glm::min(from, to) - radii, 0.0, 1.0) * size);
    const glm::uvec2 high(glm::ceil(glm::clamp(glm::max(from, to) + radii, 0.0, 1.0) * size));
    const glm::dvec2 way = (to - from) / radii; // in radii, where the brush is round
    for (std::uint32_t y = low.y; y < high.y; ++y) {
        for (std::uint32_t x = low.x; x < high.x; ++x) {
            const glm::dvec2 pixel = (glm::dvec2(x + 0.5, y + 0.5) / size - from) / radii;
            const double along = glm::dot(pixel, way) / (glm::dot(way, way) + 1e-30);
            if (glm::distance(pixel, std::clamp(along, 0.0, 1.0) * way) <= 1) {
                canvas.levels[(canvas.height - 1 - y) * canvas.width + x] =
                    static_cast<std::uint16_t>(std::clamp(grey, 0.0, 1.0) * DensityMap::white);
            }
        }
    }
}

/// stb writes only 8 bits. Grey with alpha has the same bytes and filters, under another header.
std::string png_of(const DensityMap& map) {
    std::vector<std::uint8_t> pairs;
    for (const std::uint16_t level : map.levels) {
        pairs.push_back(level >> 8);
        pairs.push_back(level & 255);
    }
    std::string bytes;
    const auto append = [](void* out, void* data, int size) {
        static_cast<std::string*>(out)->append(static_cast<const char*>(data), size);
    };
    if (stbi_write_png_to_func(append, &bytes, static_cast<int>(map.width),
                               static_cast<int>(map.height), 2, pairs.data(), 0) == 0) {
        throw std::bad_alloc();
    }
    bytes.replace(24, 2, {16, 0}); // the depth, and the colour type
    boost::crc_32_type sum;
    sum.process_bytes(&bytes[12], 17);
    for (int byte = 0; byte < 4; ++byte) {
        bytes[29 + byte] = static_cast<char>(sum.checksum() >> (24 - 8 * byte));
    }
    return bytes;
}

} // namespace

std::string painted_png(const Json& painting) {
    DensityMap canvas = canvas_of(painting);
    for (const Json& stroke : painting.at("strokes")) {
        const auto pair = [&](std::size_t at) {
            return glm::dvec2(stroke.at(at).get<double>(), stroke.at(at + 1).get<double>());
        };
        for (std::size_t at = 3; at < stroke.size(); at += 2) {
            draw_line(canvas, pair(at == 3 ? at : at - 2), pair(at), pair(1), stroke.at(0));
        }
    }
    return png_of(canvas);
}

} // namespace bluebench::web
