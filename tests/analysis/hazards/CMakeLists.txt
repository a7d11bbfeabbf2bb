vaquita_add_tests(hazards SOURCES findings.cpp memory.cpp state.cpp stream.cpp LIBRARIES vaquita_rig)
