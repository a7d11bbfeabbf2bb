vaquita_add_layer(console SEES analysis)
target_include_directories(vaquita_console_layer SYSTEM PRIVATE ${VAQUITA_DWARF_INCLUDE_DIR})
