target_sources(vaquita PRIVATE
  caches.cpp
  constants.cpp
  costs.cpp
  counter_bank.cpp
  hints.cpp
  ledger.cpp
  pipeline.cpp
  timeline.cpp)
