# The playground's WebAssembly, which scripts/playground builds under Emscripten.
cmake_minimum_required(VERSION 3.21)
project(BlueBenchPlayground LANGUAGES CXX)

cmake_path(GET PROJECT_SOURCE_DIR PARENT_PATH root)
set(src "${root}/src/bluebench")
set(CMAKE_BUILD_TYPE Browser) # each part has its own optimisation
include("${root}/cmake/Options.cmake")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${root}/indexes/list.cmake")
include(native/ListedStructures.cmake)

# Debian 12's Emscripten calls Clang 14, which can move a load that fills a vector past a store to
# the same place. Clang 19 compiles in its stead, held to the features that the old linker knows.
if(CMAKE_CXX_COMPILER_VERSION VERSION_LESS 19)
  set(CMAKE_CXX_COMPILER_LAUNCHER "${CMAKE_COMMAND}" -E env EM_CLANG_ADD_VERSION=19)
  add_compile_options(-mcpu=mvp -msign-ext -mnontrapping-fptoint)
endif()

# Without vector instructions, `leap` takes about six times its native time.
set(machine -msimd128 -fwasm-exceptions)
# -idirafter finds Debian's header-only libraries, and never the machine's own C library.
add_compile_options(${machine} "SHELL:-idirafter /usr/include" "SHELL:-idirafter /usr/include/stb")
add_link_options(${machine} -sALLOW_MEMORY_GROWTH -sABORTING_MALLOC=0)
add_compile_definitions(NDEBUG FMT_HEADER_ONLY)
include_directories("${root}/indexes" "${root}/src" "${CMAKE_CURRENT_BINARY_DIR}")
link_libraries(bluebench_options)

add_executable(core native/browser/libraries.cpp)
target_compile_options(core PRIVATE -Os -w)
set_target_properties(core PROPERTIES LINK_DEPENDS "${PROJECT_SOURCE_DIR}/native/browser/imports.js")
# -O2 would add Binaryen's slow passes, and the download is small enough without them.
target_link_options(core PRIVATE -O1 --no-entry -sMODULARIZE -sENVIRONMENT=worker -sFORCE_FILESYSTEM
  "-sEXPORTED_FUNCTIONS=_answer_request,_malloc,_free"
  "-sEXPORTED_RUNTIME_METHODS=FS,UTF8ToString,allocateUTF8"
  "SHELL:--js-library \"${PROJECT_SOURCE_DIR}/native/browser/imports.js\"")

# part(NAME OPTIMISATION FOLDER PATTERN): the files there whose names match, compiled as one unit.
function(part name optimisation folder pattern)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE "${folder}" "${folder}/*.cpp")
  list(FILTER sources INCLUDE REGEX "^(${pattern})\\.cpp$")
  list(TRANSFORM sources PREPEND "${folder}/")
  add_library(${name} OBJECT ${sources})
  set_target_properties(${name} PROPERTIES UNITY_BUILD ON)
  target_compile_options(${name} PRIVATE ${optimisation}
                         "SHELL:-include \"${PROJECT_SOURCE_DIR}/native/browser/missing_std.hpp\"")
  target_link_libraries(core PRIVATE ${name})
endfunction()

# The linker keeps the first copy of an inline function, so what is timed comes first.
part(structures -O3 "${PROJECT_SOURCE_DIR}/native" "structures")
part(sampling -O3 "${src}" "messages/.*|catalog/(abilities|any_stream|catalog|index_kernels|placing)|\
jobs/(domain|sample.*|detail/sample.*)|analysis/\
(curves|point_cloud|pattern|refine|samplers|detail/(periodogram|poisson_disk|gaussian_descent))")
part(eigen -O3 "${src}/analysis" "matrix")
target_compile_options(eigen PRIVATE "SHELL:-idirafter /usr/include/eigen3")
part(scenes -O2 "${src}" "scenes/.*|jobs/scene")
part(scatter -O2 "${src}" "jobs/scatter|io/scatter/.*|io/glb/.*")
part(readers -Os "${src}/io" "csv|files|image_reader|meshes/.*|parse_toml|\
values|detail/ply.*")
target_compile_options(readers PRIVATE "SHELL:-include \"${PROJECT_SOURCE_DIR}/native/browser/mended_toml.hpp\"")
part(jobs -Os "${PROJECT_SOURCE_DIR}/native"
     "board|boids|jobs|maze|painting|race|scatter|scenes|walk|browser/entry")

# The core's golden hashes, under the same compiler and flags, for Node.js.
add_executable(golden EXCLUDE_FROM_ALL "${root}/tests/core/golden_main.cpp")
target_compile_options(golden PRIVATE -O2)
target_link_options(golden PRIVATE -O1 -sENVIRONMENT=node -sSINGLE_FILE -sEXIT_RUNTIME)
