# A project that uses nothing of Vaquita but its GPU.
cmake_minimum_required(VERSION 3.21)
project(gpu_only LANGUAGES C CXX)

set(VAQUITA_GPU_ONLY ON)
add_subdirectory(${VAQUITA_SOURCE} vaquita)

add_executable(gpu_only main.cpp)
target_link_libraries(gpu_only PRIVATE vaquita::gpu)
