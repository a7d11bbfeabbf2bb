vaquita_add_tests(base SOURCES files.cpp trigonometry.cpp)

# The analysis layer is left out, as it makes no frames: it only colours heat maps by logarithms.
if(CMAKE_NM)
  set(files $<TARGET_FILE:vaquita_gpu> $<TARGET_FILE:vaquita_roms>
            $<TARGET_OBJECTS:vaquita_stream_layer> $<TARGET_OBJECTS:vaquita_api_layer>)
  if(TARGET vaquita_libogc)
    list(APPEND files $<TARGET_FILE:vaquita_libogc>)
  endif()
  add_test(NAME libm_calls COMMAND ${CMAKE_COMMAND} -DNM=${CMAKE_NM} "-DFILES=$<JOIN:${files},|>"
           -P ${CMAKE_CURRENT_SOURCE_DIR}/libm_calls.cmake)
endif()

# Only x86 has a second form of these operations. Other suites compare its targets with each other.
if(VAQUITA_PROCESSOR STREQUAL x86_64)
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(VAQUITA_HWY REQUIRED IMPORTED_TARGET libhwy)
  vaquita_add_tests(simd SOURCES simd_shims.cpp LIBRARIES PkgConfig::VAQUITA_HWY)
  target_compile_definitions(simd_tests PRIVATE HWY_COMPILE_ONLY_STATIC HWY_BASELINE_TARGETS=HWY_SSSE3)
endif()
