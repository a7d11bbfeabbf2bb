# The report's style and script go into the library as strings.
file(READ report.css report_css)
file(READ report.js report_js)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS report.css report.js)
configure_file(report_assets.hpp.in report_assets.hpp @ONLY)

target_include_directories(vaquita PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_sources(vaquita PRIVATE
  compare.cpp
  diff.cpp
  draw_log.cpp
  register_diff.cpp
  renderer.cpp
  reports.cpp
  stream_test.cpp
  suite.cpp)
