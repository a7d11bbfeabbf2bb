target_sources(vaquita PRIVATE
  texels/cmpr.cpp
  texels/palette.cpp
  texels/texture_encoder.cpp)
