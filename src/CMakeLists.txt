find_package(Boost CONFIG REQUIRED)
find_package(Eigen3 CONFIG REQUIRED)
find_package(fmt REQUIRED)
find_package(glm CONFIG REQUIRED)
find_package(hwy CONFIG REQUIRED)
find_package(nanoflann REQUIRED)
find_package(TBB CONFIG REQUIRED)
find_package(Threads REQUIRED)

# shared_library(NAME): a shared library that always calls its own copy of an inline
# function. So a program that is optimised less cannot slow it, in whatever order it is linked.
function(shared_library name)
  add_library(${name} SHARED)
  target_compile_options(${name} PRIVATE -fno-semantic-interposition)
  target_link_options(${name} PRIVATE LINKER:-Bsymbolic-functions)
  set_target_properties(${name} PROPERTIES SOVERSION ${PROJECT_VERSION_MAJOR})
endfunction()

# Everything that computes, and so everything that is timed.
shared_library(bluebench_jobs)
foreach(layer IN ITEMS messages catalog analysis scenes jobs)
  bluebench_sources(bluebench_jobs ${layer} bluebench/${layer})
endforeach()
add_library(BlueBench::jobs ALIAS bluebench_jobs)
set_target_properties(bluebench_jobs PROPERTIES EXPORT_NAME jobs)
target_compile_features(bluebench_jobs PUBLIC cxx_std_20)
target_link_libraries(bluebench_jobs
  PUBLIC bluebench_core $<BUILD_INTERFACE:fmt::fmt> glm::glm Threads::Threads
  PRIVATE bluebench_peers Eigen3::Eigen hwy::hwy TBB::tbb)
# Highway compiles this file once for each instruction set, by including it again.
set_source_files_properties(bluebench/catalog/lanes.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# Eigen is too slow to use unoptimised, in any build.
set_source_files_properties(bluebench/analysis/matrix.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -O2)

add_library(bluebench_peers INTERFACE)
target_link_libraries(bluebench_peers INTERFACE nanoflann::nanoflann Boost::headers)
target_compile_definitions(bluebench_peers INTERFACE BOOST_ALLOW_DEPRECATED_HEADERS)
# FLANN is raced where it is installed. Its own package file would ask for HDF5 and MPI as well.
find_path(FLANN_INCLUDE_DIR flann/flann.hpp)
find_library(LZ4_LIBRARY lz4)
if(FLANN_INCLUDE_DIR AND LZ4_LIBRARY)
  target_include_directories(bluebench_peers SYSTEM INTERFACE "${FLANN_INCLUDE_DIR}")
  target_link_libraries(bluebench_peers INTERFACE "${LZ4_LIBRARY}")
endif()
include("${PROJECT_SOURCE_DIR}/indexes/list.cmake")

if(NOT BLUEBENCH_HARNESS)
  return()
endif()

find_package(GIF REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(TIFF REQUIRED)
find_package(tomlplusplus REQUIRED)
pkg_check_modules(exif REQUIRED IMPORTED_TARGET libexif)
pkg_check_modules(lzf REQUIRED IMPORTED_TARGET liblzf)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)
find_library(BLUEBENCH_LIBCSV csv REQUIRED)
find_library(BLUEBENCH_TINYGLTF tinygltf REQUIRED)
find_file(BLUEBENCH_FONT DejaVuSans.ttf PATHS /usr/share/fonts/truetype/dejavu REQUIRED)

# Every file format and picture.
shared_library(bluebench_files)
bluebench_sources(bluebench_files files bluebench/io bluebench/render)
target_compile_definitions(bluebench_files
  PRIVATE BLUEBENCH_FONT="${BLUEBENCH_FONT}")
target_link_libraries(bluebench_files PUBLIC bluebench_jobs tomlplusplus::tomlplusplus
  PRIVATE Boost::headers GIF::GIF nlohmann_json::nlohmann_json PkgConfig::exif PkgConfig::lzf
          PkgConfig::stb PkgConfig::utf8proc TIFF::TIFF ${BLUEBENCH_LIBCSV}
          ${BLUEBENCH_TINYGLTF} ${CMAKE_DL_LIBS})
target_compile_options(bluebench_files PRIVATE $<$<CONFIG:Release>:-O2>)
