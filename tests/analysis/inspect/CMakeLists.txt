vaquita_add_tests(inspect
  SOURCES audit.cpp edits.cpp explain.cpp funnel.cpp history.cpp inspector.cpp quantities.cpp
    resources.cpp session.cpp views.cpp
  LIBRARIES vaquita_rig vaquita_roms)

# Audits and times the inspector on streams of your own: inspect_check FILE...
add_executable(inspect_check audit.cpp check.cpp)
target_link_libraries(inspect_check PRIVATE test_options vaquita_rig vaquita)
