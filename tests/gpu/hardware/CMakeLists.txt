vaquita_add_tests(hardware
  SOURCES clipping.cpp copies.cpp depth.cpp lighting.cpp rasterization.cpp scissor.cpp tev.cpp
          textures.cpp
  LIBRARIES vaquita_rig)
