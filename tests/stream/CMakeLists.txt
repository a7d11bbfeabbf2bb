vaquita_add_tests(stream SOURCES player.cpp LIBRARIES vaquita_rig)
