vaquita_add_layer(api SEES stream)
target_link_libraries(vaquita_api_layer PRIVATE PkgConfig::VAQUITA_MODELS)
