target_sources(vaquita PRIVATE
  compare.cpp)
