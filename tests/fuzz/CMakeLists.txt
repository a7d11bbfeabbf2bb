vaquita_add_tests(hostile SOURCES hostile.cpp LIBRARIES vaquita_rig)

add_library(fuzz_targets STATIC targets.cpp)
target_link_libraries(fuzz_targets PUBLIC vaquita_rig vaquita)

add_executable(fuzz_seeds seeds.cpp)
target_link_libraries(fuzz_seeds PRIVATE test_options vaquita_rig vaquita)

if(VAQUITA_FUZZ)
  foreach(target commands capture assembler executable)
    add_executable(fuzz_${target} main.cpp)
    target_compile_definitions(fuzz_${target} PRIVATE FUZZ_TARGET=${target})
    target_link_libraries(fuzz_${target} PRIVATE fuzz_targets)
    target_link_options(fuzz_${target} PRIVATE -fsanitize=fuzzer)
  endforeach()
endif()
