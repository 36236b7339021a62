# The portable core on its own, under compilers and flags other than the build's.
foreach(folder IN LISTS BLUEBENCH_CORE_FOLDERS)
  file(GLOB found CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/${folder}/*.hpp")
  if(NOT found)
    message(FATAL_ERROR "No headers in ${folder}, so the core would go untested")
  endif()
  list(APPEND headers ${found})
endforeach()
list(TRANSFORM headers REPLACE "^.*/(bluebench/[^/]+/[^/]+)$" "#include \"\\1\"\n")
string(JOIN "" includes ${headers})
file(CONFIGURE OUTPUT every_header.hpp CONTENT "${includes}")

# Not built by default; it is here for clang-tidy and editors.
add_library(core_sources OBJECT EXCLUDE_FROM_ALL golden_main.cpp every_template.cpp misuse.cpp)
target_include_directories(core_sources PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(core_sources PRIVATE bluebench_core bluebench_options)
set_source_files_properties(misuse.cpp PROPERTIES COMPILE_OPTIONS -Wno-unused-result)

if(BLUEBENCH_SANITIZE)
  return()
endif()

set(strict -fno-exceptions -fno-rtti -Wall -Wextra -Wpedantic -Wshadow -Wundef -Werror
    "-I${CMAKE_CURRENT_BINARY_DIR}")
foreach(root IN LISTS BLUEBENCH_CORE_ROOTS)
  list(APPEND strict "-I${root}")
endforeach()

function(core_test name mode)
  add_test(NAME core_${name} COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/run" ${mode} ${ARGN} ${strict})
  set_tests_properties(core_${name} PROPERTIES SKIP_RETURN_CODE 77)
endfunction()

foreach(standard 14 20)
  core_test(gcc_c++${standard} compile g++ -std=c++${standard})
  core_test(clang_c++${standard} compile clang++ -std=c++${standard} -stdlib=libc++)
endforeach()
core_test(misuse misuse g++ -std=c++14)
core_test(mingw compile x86_64-w64-mingw32-g++ -std=c++14 -include windows.h)

set(fast -O3 -ffast-math)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  list(APPEND fast -mfma)
endif()
core_test(golden_no_extensions run g++ -std=c++14 -Og -DBLUEBENCH_PLAIN)
core_test(golden_gcc_fast_math run g++ -std=c++17 ${fast})
# The test `web` checks the hashes under Clang and libc++ without fast math.
core_test(golden_clang_fast_math run clang++ -std=c++20 -stdlib=libc++ ${fast})
core_test(golden_aarch64 qemu-aarch64 aarch64-linux-gnu-g++ -std=c++14 -O1 -static
          -ffp-contract=off)
