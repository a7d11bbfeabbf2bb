find_path(VAQUITA_XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

# The GPU reads no text.
if(VAQUITA_GPU_ONLY)
  vaquita_add_layer(base EXCEPT ${CMAKE_CURRENT_SOURCE_DIR}/parse.cpp)
else()
  find_path(VAQUITA_FAST_FLOAT_INCLUDE_DIR fast_float/fast_float.h REQUIRED)
  vaquita_add_layer(base)
  target_include_directories(vaquita_base_layer SYSTEM PRIVATE ${VAQUITA_FAST_FLOAT_INCLUDE_DIR})
endif()
target_include_directories(vaquita_base_layer SYSTEM PRIVATE ${VAQUITA_XXHASH_INCLUDE_DIR})
