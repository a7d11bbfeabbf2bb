find_path(VAQUITA_XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

file(GLOB left_out system/*.cpp)
if(NOT WIN32)
  list(FILTER left_out EXCLUDE REGEX "/posix.cpp$")
else()
  list(FILTER left_out EXCLUDE REGEX "/windows.cpp$")
endif()

# The GPU reads no text.
if(VAQUITA_GPU_ONLY)
  vaquita_add_layer(base EXCEPT ${left_out} ${CMAKE_CURRENT_SOURCE_DIR}/parse.cpp)
else()
  find_path(VAQUITA_FAST_FLOAT_INCLUDE_DIR fast_float/fast_float.h REQUIRED)
  vaquita_add_layer(base EXCEPT ${left_out})
  target_include_directories(vaquita_base_layer SYSTEM PRIVATE ${VAQUITA_FAST_FLOAT_INCLUDE_DIR})
endif()
target_include_directories(vaquita_base_layer SYSTEM PRIVATE ${VAQUITA_XXHASH_INCLUDE_DIR})

if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 12.3)
  set(do_in _ZNKSt7codecvtIwciE5do_inERiPKcS3_RS3_PwS5_RS5_)  # Of std::codecvt<wchar_t, char>.
  target_sources(vaquita_base_layer PRIVATE system/old_mingw.cpp)
  set_source_files_properties(system/old_mingw.cpp PROPERTIES COMPILE_DEFINITIONS VAQUITA_WRAPPED="${do_in}")
  set(VAQUITA_BASE_LINK_OPTIONS LINKER:--wrap=${do_in} LINKER:--undefined=__wrap_${do_in} PARENT_SCOPE)
endif()
