# A project that uses Vaquita from outside: installed, or fetched if VAQUITA_URL names a repository.
cmake_minimum_required(VERSION 3.21)
project(consumer LANGUAGES C CXX)

if(VAQUITA_URL)
  include(FetchContent)
  FetchContent_Declare(vaquita GIT_REPOSITORY ${VAQUITA_URL} GIT_TAG ${VAQUITA_TAG})
  FetchContent_MakeAvailable(vaquita)
else()
  find_package(vaquita 0.1 REQUIRED)
  add_executable(window window.cpp)
  target_link_libraries(window PRIVATE vaquita::viewer vaquita::roms)
  vaquita_add_homebrew(tiles
    SOURCES programs/tiles.c
    DATA programs/greeting.txt
    TEXTURES programs/sprites.scf)
endif()

add_executable(consumer main.cpp)
target_link_libraries(consumer PRIVATE vaquita::vaquita)
