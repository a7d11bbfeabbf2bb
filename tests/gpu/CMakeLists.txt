if(NOT EXISTS ${PROJECT_SOURCE_DIR}/emu/gpu/gpu.cpp)
  return()
endif()
vaquita_add_tests(gpu SOURCES determinism.cpp observers.cpp watertight.cpp LIBRARIES vaquita_rig)
