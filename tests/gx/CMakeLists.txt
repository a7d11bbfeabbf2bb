vaquita_add_tests(gx SOURCES decoder.cpp memory.cpp registers.cpp LIBRARIES vaquita_rig)
