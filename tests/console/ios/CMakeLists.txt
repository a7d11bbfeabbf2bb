vaquita_add_tests(ios SOURCES ipc_client.cpp ios.cpp remote.cpp LIBRARIES vaquita_rig)
