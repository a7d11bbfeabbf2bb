vaquita_add_tests(stream SOURCES playback.cpp player.cpp LIBRARIES vaquita_rig)
