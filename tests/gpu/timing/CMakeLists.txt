vaquita_add_tests(timing
  SOURCES budgets.cpp caches.cpp constants.cpp counters.cpp frames.cpp rates.cpp relations.cpp
  LIBRARIES vaquita_rig vaquita_roms)

