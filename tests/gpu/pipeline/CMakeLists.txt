vaquita_add_tests(pipeline
  SOURCES commands.cpp faults.cpp
          vertices.cpp lighting.cpp texgen.cpp clipping.cpp primitives.cpp raster.cpp
          texture_formats.cpp tmem.cpp sampling.cpp indirect.cpp tev.cpp fog.cpp
          depth.cpp antialiasing.cpp blending.cpp efb_access.cpp texture_copies.cpp
          display_copies.cpp stale_texels.cpp reports.cpp
  LIBRARIES vaquita_rig)
