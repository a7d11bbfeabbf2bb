find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(VAQUITA_HWY REQUIRED IMPORTED_TARGET libhwy)
find_path(VAQUITA_XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

add_library(vaquita STATIC)
add_library(vaquita::vaquita ALIAS vaquita)
target_compile_features(vaquita PUBLIC cxx_std_20)
target_include_directories(vaquita
  PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
  PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_include_directories(vaquita SYSTEM PRIVATE ${VAQUITA_XXHASH_INCLUDE_DIR})
target_link_libraries(vaquita PRIVATE Threads::Threads fmt::fmt PkgConfig::VAQUITA_HWY)

target_sources(vaquita PRIVATE
  framebuffer/copy_job.cpp
  framebuffer/copy_plan.cpp
  framebuffer/display.cpp
  framebuffer/image.cpp
  framebuffer/pixel_engine.cpp
  geometry/assembly.cpp
  geometry/clipper.cpp
  geometry/state.cpp
  geometry/survey.cpp
  geometry/widening.cpp
  gpu/geometry_queue.cpp
  gpu/gpu.cpp
  gpu/machine.cpp
  gpu/readback.cpp
  gpu/renderer.cpp
  gpu/state_compiler.cpp
  gpu/workers.cpp
  memory/digest.cpp
  memory/memory.cpp
  raster/bins.cpp
  raster/meter.cpp
  registers/catalog.cpp
  registers/registers.cpp
  registers/startup.cpp
  simd/targets.cpp
  stream/decoder.cpp
  stream/encoder.cpp
  stream/player.cpp
  stream/source.cpp
  stream/update_schedule.cpp
  stream/vertex_layout.cpp
  tev/finishing.cpp
  tev/program.cpp
  tev/program_cache.cpp
  texture/cache.cpp
  texture/decoded_texture.cpp
  texture/formats.cpp
  texture/tmem.cpp)

foreach(part simd files text api timing hazards inspect regression ogc)
  add_subdirectory(${part})
endforeach()
