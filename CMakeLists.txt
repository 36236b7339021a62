cmake_minimum_required(VERSION 3.21)
project(BlueBench VERSION 2.0.0 LANGUAGES CXX
        DESCRIPTION "Spatial indexes raced on best-candidate blue noise")

option(BLUEBENCH_HARNESS "Build the bluebench command, which needs other libraries"
       ${PROJECT_IS_TOP_LEVEL})
option(BLUEBENCH_JOBS "Build the library BlueBench::jobs, even without the command" OFF)
option(BLUEBENCH_TESTS "Build the tests" ${BLUEBENCH_HARNESS})

include(cmake/Layers.cmake)

if(PROJECT_IS_TOP_LEVEL)
  add_subdirectory(blender)
  add_subdirectory(UE4Plugin)
endif()

if(BLUEBENCH_HARNESS OR BLUEBENCH_JOBS)
  include(cmake/Options.cmake)
  add_subdirectory(src)
endif()

if(BLUEBENCH_HARNESS)
  add_subdirectory(experiments)
  add_subdirectory(src/bluebench/cli cli)
  if(BLUEBENCH_TESTS)
    enable_testing()
    add_subdirectory(tests)
  endif()
endif()

include(cmake/Package.cmake)
