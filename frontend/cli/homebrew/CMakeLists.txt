# What a homebrew program links: libogc, with the options and the window round its main(). It reads
# its options, and words its errors, just as the command line does.
add_library(vaquita_ogc STATIC startup.cpp ../arguments/outputs.cpp ../output/out_of_memory.cpp
  ../output/terminal.cpp ../running/frame_saver.cpp ../running/play_program.cpp)
add_library(vaquita::ogc ALIAS vaquita_ogc)
target_include_directories(vaquita_ogc PRIVATE ${VAQUITA_PRIVATE_INCLUDES})
target_link_libraries(vaquita_ogc
  PUBLIC vaquita_libogc
  PRIVATE vaquita_viewer fmt::fmt $<BUILD_INTERFACE:CLI11::CLI11>)

# Whatever links it is compiled as devkitPro would compile it, for a Wii unless it says otherwise.
set(is_gamecube $<BOOL:$<TARGET_PROPERTY:VAQUITA_GAMECUBE>>)
target_compile_definitions(vaquita_ogc INTERFACE
  GEKKO $<IF:${is_gamecube},HW_DOL,HW_RVL> $<IF:${is_gamecube},__gamecube__,__wii__>)
# A PowerPC's char has no sign. Fused multiply-add would make frames differ between desktops.
target_compile_options(vaquita_ogc INTERFACE -funsigned-char -ffp-contract=off)
target_link_options(vaquita_ogc INTERFACE LINKER:--wrap=main)
