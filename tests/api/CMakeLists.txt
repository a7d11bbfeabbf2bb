include(examples.cmake)
vaquita_extract_examples(${PROJECT_SOURCE_DIR}/docs/tutorial.md whole_programs examples)
vaquita_extract_examples(${PROJECT_SOURCE_DIR}/docs/api.md whole_programs examples)
vaquita_extract_examples(${PROJECT_SOURCE_DIR}/README.md whole_programs readme_examples)

vaquita_add_tests(api
  SOURCES camera.cpp controls.cpp geometry.cpp materials.cpp misuse.cpp models.cpp stages.cpp
          stream.cpp techniques.cpp texture_encoder.cpp ${examples}
  LIBRARIES vaquita_rig)

# These open windows and files, so they are compiled but not run.
if(TARGET vaquita_viewer)
  add_library(example_programs OBJECT ${whole_programs} ${readme_examples})
  target_link_libraries(example_programs PRIVATE
    test_options vaquita_rig vaquita_roms vaquita_viewer)
  set_target_properties(example_programs PROPERTIES UNITY_BUILD OFF)
  if(MINGW)
    target_compile_options(example_programs PRIVATE "SHELL:-include windows.h")
  endif()
endif()

add_executable(encoding_benchmark encoding_benchmark.cpp)
target_link_libraries(encoding_benchmark PRIVATE vaquita fmt::fmt)
