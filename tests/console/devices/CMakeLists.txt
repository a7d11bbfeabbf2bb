vaquita_add_tests(console_devices
  SOURCES audio.cpp drive.cpp expansion.cpp hostile.cpp mixers.cpp serial.cpp video.cpp
  LIBRARIES vaquita_rig)
