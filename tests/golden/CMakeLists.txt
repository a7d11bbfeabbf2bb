vaquita_add_tests(golden SOURCES formulas.cpp roms.cpp LIBRARIES vaquita_roms)
target_include_directories(golden_tests PRIVATE ${PROJECT_SOURCE_DIR})
