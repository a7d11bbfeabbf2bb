find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)

# Each subcommand is one file beside main.cpp, which registers itself.
file(GLOB sources CONFIGURE_DEPENDS *.cpp arguments/*.cpp output/*.cpp running/*.cpp suite/*.cpp
  textures/*.cpp)
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  list(APPEND sources process/child_process.cpp process/source_build.cpp)
else()
  list(APPEND sources process/no_source_build.cpp)
endif()
add_executable(vaquita_cli ${sources})
add_executable(vaquita::cli ALIAS vaquita_cli)
set_target_properties(vaquita_cli PROPERTIES
  OUTPUT_NAME vaquita
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_include_directories(vaquita_cli PRIVATE ${VAQUITA_PRIVATE_INCLUDES} ${CMAKE_CURRENT_BINARY_DIR})
vaquita_group_by_folder(vaquita_cli)
vaquita_optimise_lightly(vaquita_cli arguments cli process running)
target_link_libraries(vaquita_cli PRIVATE
  vaquita vaquita_roms vaquita_viewer
  CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json Threads::Threads)

target_compile_definitions(vaquita_cli PRIVATE VAQUITA_VERSION="${PROJECT_VERSION}")

find_package(PkgConfig REQUIRED)
pkg_check_modules(VAQUITA_PICTURES REQUIRED IMPORTED_TARGET cgif libtiff-4)
target_link_libraries(vaquita_cli PRIVATE PkgConfig::VAQUITA_PICTURES)
target_include_directories(vaquita_cli SYSTEM PRIVATE ${VAQUITA_SDL_INCLUDE_DIRS})

if(WIN32)
  enable_language(RC)
  target_sources(vaquita_cli PRIVATE windows/vaquita.rc)
endif()

# The HTML report's style and script go into the program as strings.
file(READ suite/report.css report_css)
file(READ suite/report.js report_js)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS suite/report.css suite/report.js)
configure_file(suite/report_assets.hpp.in report_assets.hpp @ONLY)

if(VAQUITA_LIBOGC)
  add_subdirectory(homebrew)
endif()
