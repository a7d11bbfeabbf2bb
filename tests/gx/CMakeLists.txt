vaquita_add_tests(gx SOURCES decoder.cpp memory.cpp registers.cpp vertex_codec.cpp LIBRARIES vaquita_rig)
