# The kernels are compiled once for each SIMD target. Highway puts each build in a namespace of its
# own and enables its instructions by pragma, so no shared inline function is built with them.
set(kernel_sources
  dispatch/kernels.cpp
  pixel/access.cpp
  pixel/copy_kernels.cpp
  probes/texel_reads.cpp
  probes/writer_kernel.cpp
  raster/lookup_counter.cpp
  raster/output.cpp
  raster/pixel_trace.cpp
  raster/shading.cpp
  raster/tile.cpp
  tev/combiners.cpp
  tev/post_tev_kernels.cpp
  texture/indirect.cpp
  texture/sampling.cpp
  texture/texel_layout.cpp
  transform/culling.cpp
  transform/geometry_kernels.cpp
  transform/projection.cpp
  transform/setup.cpp
  transform/transform.cpp)
list(TRANSFORM kernel_sources PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)

vaquita_add_layer(gpu SEES gx EXCEPT ${kernel_sources})
target_link_libraries(vaquita_gpu_layer PRIVATE PkgConfig::VAQUITA_HWY)

# Best first, as Highway's name and ours.
set(targets "")
if(VAQUITA_PROCESSOR STREQUAL x86_64 AND VAQUITA_ONE_SIMD_TARGET)
  set(targets AVX2:avx2)
elseif(VAQUITA_PROCESSOR STREQUAL x86_64)
  set(targets AVX3:avx512 AVX2:avx2 SSSE3:ssse3)
elseif(VAQUITA_PROCESSOR STREQUAL arm64 AND VAQUITA_HWY_VERSION VERSION_LESS 1.0.4)
  set(targets NEON:neon)
elseif(VAQUITA_PROCESSOR STREQUAL arm64)
  set(targets NEON_WITHOUT_AES:neon)
elseif(VAQUITA_PROCESSOR STREQUAL wasm)
  set(targets WASM:wasm)
endif()
if(VAQUITA_PORTABLE_SIMD OR NOT targets)
  list(APPEND targets EMU128:portable)
endif()

foreach(target ${targets})
  string(REPLACE ":" ";" names ${target})
  list(GET names 0 highway_name)
  list(GET names 1 name)
  add_library(vaquita_${name}_layer OBJECT ${kernel_sources})
  target_compile_definitions(vaquita_${name}_layer PRIVATE
    HWY_COMPILE_ONLY_STATIC HWY_BASELINE_TARGETS=HWY_${highway_name})
  target_link_libraries(vaquita_${name}_layer PRIVATE vaquita_gpu_headers PkgConfig::VAQUITA_HWY)
  # Precompiled headers hold for one instruction set only.
  set_target_properties(vaquita_${name}_layer PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)
  list(APPEND target_names ${name})
  string(APPEND target_table "TARGET(${highway_name}, ${name}) ")
endforeach()
set(VAQUITA_SIMD_TARGETS ${target_names} PARENT_SCOPE)

# Highway 1.0.3 enables AES along with NEON, and GCC then cannot inline its vectors' constructors
# into std::array's. No AES instruction comes of enabling it for the whole file.
if("NEON:neon" IN_LIST targets)
  target_compile_options(vaquita_neon_layer PRIVATE -march=armv8-a+crypto)
endif()

# The portable vectors are loops over arrays, which GCC's vectoriser got wrong before 12.3.
if(TARGET vaquita_portable_layer AND CMAKE_CXX_COMPILER_ID STREQUAL GNU
   AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 12.3)
  target_compile_options(vaquita_portable_layer PRIVATE -fno-tree-vectorize -fno-strict-aliasing)
endif()

file(CONFIGURE OUTPUT generated/simd_targets.hpp
     CONTENT "#pragma once\n#define VAQUITA_SIMD_TARGETS @target_table@\n")
target_include_directories(vaquita_gpu_layer PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
