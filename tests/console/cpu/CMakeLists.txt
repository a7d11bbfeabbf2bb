vaquita_add_tests(cpu
  SOURCES branch.cpp floating_point.cpp hostile.cpp integer.cpp load_store.cpp pairs.cpp system.cpp
          waiting.cpp
  LIBRARIES vaquita_rig)
