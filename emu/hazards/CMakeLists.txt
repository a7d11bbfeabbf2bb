target_sources(vaquita PRIVATE
  array_watch.cpp
  checker.cpp
  log.cpp
  shading_rules.cpp
  step.cpp
  texture_watch.cpp
  transform_rules.cpp)
