vaquita_add_tests(roms SOURCES formulas.cpp roms.cpp LIBRARIES vaquita_roms)
target_include_directories(roms_tests PRIVATE ${PROJECT_SOURCE_DIR})
