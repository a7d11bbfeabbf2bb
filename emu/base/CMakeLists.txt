find_path(VAQUITA_XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

vaquita_add_layer(base)
target_include_directories(vaquita_base_layer SYSTEM PRIVATE ${VAQUITA_XXHASH_INCLUDE_DIR})
