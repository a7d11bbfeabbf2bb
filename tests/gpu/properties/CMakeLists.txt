vaquita_add_tests(gpu GPU_ONLY
  SOURCES determinism.cpp observers.cpp sampled_maps.cpp small_draws.cpp watertight.cpp
  LIBRARIES vaquita_rig)
