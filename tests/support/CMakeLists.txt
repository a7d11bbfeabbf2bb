add_library(vaquita_rig STATIC awkward_floats.cpp random.cpp rig.cpp scene.cpp)
target_include_directories(vaquita_rig PUBLIC ${PROJECT_SOURCE_DIR}/tests ${VAQUITA_PRIVATE_INCLUDES})
target_link_libraries(vaquita_rig PUBLIC vaquita_gpu PRIVATE fmt::fmt)
