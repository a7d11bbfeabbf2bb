if(NOT TARGET vaquita_cli OR WIN32)
  return()
endif()
find_package(nlohmann_json REQUIRED)
find_program(VAQUITA_CHROMIUM NAMES chromium chromium-browser google-chrome)

find_package(PkgConfig REQUIRED)
pkg_check_modules(VAQUITA_STB REQUIRED IMPORTED_TARGET stb)

vaquita_add_tests(cli
  SOURCES diff.cpp limits.cpp numbering.cpp outputs.cpp profile.cpp render.cpp streams.cpp test.cpp
          test_file.cpp workspace.cpp
  LIBRARIES vaquita_rig nlohmann_json::nlohmann_json PkgConfig::VAQUITA_STB)
add_dependencies(cli_tests vaquita_cli)
set_tests_properties(cli PROPERTIES COST 100)  # The longest suites start first.
target_compile_definitions(cli_tests PRIVATE VAQUITA_PROGRAM="$<TARGET_FILE:vaquita_cli>")

# The report is tried in a real browser, where there is one.
if(VAQUITA_CHROMIUM)
  target_sources(cli_tests PRIVATE report.cpp)
  target_compile_definitions(cli_tests PRIVATE VAQUITA_CHROMIUM="${VAQUITA_CHROMIUM}")
  add_test(NAME report COMMAND cli_tests [browser])
  set_tests_properties(report PROPERTIES LABELS shell)
endif()
