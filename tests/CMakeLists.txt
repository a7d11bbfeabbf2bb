find_package(Catch2 REQUIRED)
find_package(fmt REQUIRED)

# Makes NAME_tests out of Catch2 sources, and registers it with CTest as NAME.
function(vaquita_add_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  add_executable(${name}_tests ${arg_SOURCES})
  target_include_directories(${name}_tests PRIVATE ${PROJECT_SOURCE_DIR}/tests ${VAQUITA_PRIVATE_INCLUDES})
  target_compile_definitions(${name}_tests PRIVATE VAQUITA_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  target_link_libraries(${name}_tests PRIVATE vaquita fmt::fmt Catch2::Catch2WithMain ${arg_LIBRARIES})
  # Optimising a test takes longer than running it.
  target_compile_options(${name}_tests PRIVATE $<$<CONFIG:Release>:-Og>)
  add_test(NAME ${name} COMMAND ${name}_tests)
endfunction()

# Every folder with a CMakeLists.txt is a suite.
file(GLOB_RECURSE suites CONFIGURE_DEPENDS */CMakeLists.txt)
list(FILTER suites EXCLUDE REGEX "/package/[a-z_]+/CMakeLists.txt$")
foreach(suite ${suites})
  cmake_path(GET suite PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
