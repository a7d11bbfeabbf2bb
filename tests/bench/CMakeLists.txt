add_executable(vaquita_bench command_scenes.cpp fill_scenes.cpp geometry_scenes.cpp main.cpp)
target_include_directories(vaquita_bench PRIVATE ${PROJECT_SOURCE_DIR}/tests ${VAQUITA_PRIVATE_INCLUDES})
target_link_libraries(vaquita_bench PRIVATE vaquita fmt::fmt)
