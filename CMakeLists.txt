cmake_minimum_required(VERSION 3.21)
project(vaquita VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "An emulator of GX, the GPU of the GameCube and Wii")

option(VAQUITA_FRONTEND "Build the program and the viewer (needs SDL2, Dear ImGui and CLI11)"
       ${PROJECT_IS_TOP_LEVEL})
option(VAQUITA_TESTS "Build the tests and benchmarks (needs Catch2)" ${PROJECT_IS_TOP_LEVEL})
option(VAQUITA_FUZZ "Build the libFuzzer targets (needs Clang)" OFF)
option(VAQUITA_WERROR "Treat warnings as errors" OFF)
option(VAQUITA_ONE_SIMD_TARGET "Compile the kernels for one SIMD target only (AVX2 on x86)" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)
include(Compiler)

add_subdirectory(emu)
include(Unity)
add_subdirectory(roms)
if(VAQUITA_FRONTEND)
  add_subdirectory(frontend)
endif()
if(VAQUITA_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
include(Package)
