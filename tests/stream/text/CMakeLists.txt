vaquita_add_tests(text
  SOURCES assembler.cpp describe.cpp examples.cpp round_trip.cpp version1.cpp
  LIBRARIES vaquita_rig)
