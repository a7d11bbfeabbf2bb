vaquita_add_tests(cpu
  SOURCES branch.cpp floating_point.cpp fusion.cpp hostile.cpp integer.cpp load_store.cpp system.cpp
          waiting.cpp
  LIBRARIES vaquita_rig)
