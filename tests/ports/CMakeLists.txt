# It makes inputs for same-hashes.
add_executable(hostile_captures hostile_captures.cpp)
target_link_libraries(hostile_captures PRIVATE test_options vaquita_rig vaquita)
