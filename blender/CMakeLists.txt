set(zip "${PROJECT_BINARY_DIR}/bluebench_blender.zip")
file(GLOB sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" bluebench_blender/*.py)
add_custom_command(OUTPUT "${zip}" DEPENDS ${sources}
  COMMAND "${CMAKE_COMMAND}" -E tar cf "${zip}" --format=zip ${sources}
  WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}" VERBATIM)
add_custom_target(blender-addon ALL DEPENDS "${zip}")
