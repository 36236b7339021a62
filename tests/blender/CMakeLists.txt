add_test(NAME blender
         COMMAND blender --background --factory-startup --threads 1 --python-exit-code 1
                 --python "${CMAKE_CURRENT_SOURCE_DIR}/run.py")
set_tests_properties(blender PROPERTIES ENVIRONMENT
  "BLUEBENCH_PROGRAM=$<TARGET_FILE:bluebench>;BLUEBENCH_ADDON=${PROJECT_BINARY_DIR}/bluebench_blender.zip;BLENDER_USER_RESOURCES=${CMAKE_CURRENT_BINARY_DIR}/user;PYTHONDONTWRITEBYTECODE=1")
