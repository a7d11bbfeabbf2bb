vaquita_add_layer(stream SEES gpu)
target_link_libraries(vaquita_stream_layer PRIVATE PNG::PNG PkgConfig::VAQUITA_ISAL)
