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
  memory/memory.cpp
  registers/catalog.cpp
  registers/registers.cpp
  registers/startup.cpp
  stream/decoder.cpp
  stream/encoder.cpp
  stream/source.cpp
  stream/vertex_layout.cpp
  framebuffer/copy_plan.cpp)

foreach(part files text api timing hazards inspect regression ogc)
  add_subdirectory(${part})
endforeach()
