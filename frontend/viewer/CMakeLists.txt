add_library(vaquita_viewer INTERFACE)
add_library(vaquita::viewer ALIAS vaquita_viewer)
target_include_directories(vaquita_viewer INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(vaquita_viewer INTERFACE vaquita)
