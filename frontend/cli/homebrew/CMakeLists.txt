# What a homebrew program links: libogc, with the options and the window round its main(). It reads
# its options, and words its errors, just as the command line does.
add_library(vaquita_ogc STATIC ../running/frame_saver.cpp ../running/play_program.cpp startup.cpp ../output/terminal.cpp)
add_library(vaquita::ogc ALIAS vaquita_ogc)
target_include_directories(vaquita_ogc PRIVATE ${VAQUITA_PRIVATE_INCLUDES})
target_link_libraries(vaquita_ogc
  PUBLIC vaquita_libogc
  PRIVATE vaquita_viewer fmt::fmt $<BUILD_INTERFACE:CLI11::CLI11>)
target_link_options(vaquita_ogc INTERFACE LINKER:--wrap=main)
