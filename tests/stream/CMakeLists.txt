vaquita_add_tests(stream SOURCES late_start.cpp playback.cpp player.cpp LIBRARIES vaquita_rig)
