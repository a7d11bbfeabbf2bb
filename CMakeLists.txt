cmake_minimum_required(VERSION 3.21)
project(vaquita VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "An emulator of GX, the GPU of the GameCube and Wii")

include(CMakeDependentOption)
option(VAQUITA_GPU_ONLY "Build only vaquita::gpu, which needs Highway, fmt and xxHash" OFF)
cmake_dependent_option(VAQUITA_FRONTEND
  "Build the program and the viewer (needs SDL2, Dear ImGui and CLI11)"
  ${PROJECT_IS_TOP_LEVEL} "NOT VAQUITA_GPU_ONLY" OFF)
cmake_dependent_option(VAQUITA_LIBOGC "Build libogc for the desktop (needs Linux)"
  ${VAQUITA_FRONTEND} "NOT VAQUITA_GPU_ONLY;CMAKE_SYSTEM_NAME STREQUAL Linux" OFF)
cmake_dependent_option(VAQUITA_TESTS "Build the tests and benchmarks (needs Catch2)"
  ${PROJECT_IS_TOP_LEVEL} "NOT VAQUITA_GPU_ONLY" OFF)
option(VAQUITA_FUZZ "Build the libFuzzer targets (needs Clang)" OFF)
option(VAQUITA_WERROR "Treat warnings as errors" OFF)
cmake_dependent_option(VAQUITA_PRECOMPILE "Precompile the standard library's headers (needs GCC)"
  OFF "CMAKE_CXX_COMPILER_ID STREQUAL GNU" OFF)
option(VAQUITA_ONE_SIMD_TARGET "Compile the kernels for one SIMD target only (AVX2 on x86)" OFF)
option(VAQUITA_PORTABLE_SIMD "Compile the portable kernels too, where there are better ones" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)
include(Compiler)
include(BuildTime)

# The frontend and the tests stand above every layer, and may include any private header.
set(VAQUITA_PRIVATE_INCLUDES ${PROJECT_SOURCE_DIR}/emu ${PROJECT_SOURCE_DIR}/frontend)

add_subdirectory(emu)
if(NOT VAQUITA_GPU_ONLY)
  add_subdirectory(roms)
endif()
if(VAQUITA_FRONTEND)
  add_subdirectory(frontend)
endif()
if(VAQUITA_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
include(Package)
