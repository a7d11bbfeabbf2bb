vaquita_add_tests(gpu SOURCES determinism.cpp observers.cpp watertight.cpp LIBRARIES vaquita_rig)
