vaquita_add_tests(console_loading SOURCES boot.cpp executable.cpp symbols.cpp LIBRARIES vaquita_rig)
