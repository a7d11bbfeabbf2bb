if(NOT TARGET vaquita_libogc)
  return()
endif()

# libogc's functions, called in this process.
vaquita_add_tests(ogc
  SOURCES audio.cpp bench.cpp byte_order.cpp control.cpp copies.cpp geometry.cpp gu.cpp hazards.cpp
          input.cpp libogc_bugs.cpp memory.cpp screen.cpp shading.cpp shared_memory.cpp system.cpp
          textures.cpp tpl.cpp vertices.cpp
  LIBRARIES vaquita_libogc)

if(NOT TARGET vaquita_ogc)
  return()
endif()

# Whole programs, built and run as their authors would.
vaquita_add_homebrew(tiles
  SOURCES programs/tiles.c
  DATA programs/greeting.txt
  TEXTURES programs/sprites.scf)
vaquita_add_tests(homebrew SOURCES run.cpp tex.cpp ../frontend/cli/workspace.cpp LIBRARIES vaquita_rig)
add_dependencies(homebrew_tests tiles vaquita_cli)
target_compile_definitions(homebrew_tests PRIVATE
  VAQUITA_PROGRAM="$<TARGET_FILE:vaquita_cli>"
  VAQUITA_TILES="$<TARGET_FILE:tiles>")
