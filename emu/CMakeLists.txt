# The layers, from the bottom up, and the libraries that users link. See docs/architecture.md.
include(Layers)
find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(VAQUITA_HWY REQUIRED IMPORTED_TARGET libhwy)

add_subdirectory(base)
add_subdirectory(gx)
add_subdirectory(gpu)
vaquita_add_library(vaquita_gpu base gx gpu ${VAQUITA_SIMD_TARGETS})
add_library(vaquita::gpu ALIAS vaquita_gpu)
target_link_libraries(vaquita_gpu PRIVATE Threads::Threads PkgConfig::VAQUITA_HWY)
target_link_options(vaquita_gpu INTERFACE ${VAQUITA_BASE_LINK_OPTIONS})
if(VAQUITA_GPU_ONLY)
  return()
endif()

find_package(PNG REQUIRED)
# Debian's libdwarf comes with no file for CMake or pkg-config.
find_path(VAQUITA_DWARF_INCLUDE_DIR libdwarf.h PATH_SUFFIXES libdwarf-2 libdwarf-0 libdwarf REQUIRED)
find_library(VAQUITA_DWARF_LIBRARY dwarf REQUIRED)
pkg_check_modules(VAQUITA_MODELS REQUIRED IMPORTED_TARGET tinygltf tinyobjloader stb)
add_subdirectory(stream)
add_subdirectory(analysis)
add_subdirectory(console)
add_subdirectory(api)
vaquita_add_library(vaquita stream analysis console api)
add_library(vaquita::vaquita ALIAS vaquita)
target_link_libraries(vaquita PUBLIC vaquita_gpu PRIVATE PNG::PNG PkgConfig::VAQUITA_MODELS
  $<BUILD_INTERFACE:${VAQUITA_DWARF_LIBRARY}> $<INSTALL_INTERFACE:vaquita::libdwarf>)

add_subdirectory(ogc)
