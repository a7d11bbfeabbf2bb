vaquita_add_tests(base SOURCES files.cpp)

# Only x86 has a second form of these operations. Other suites compare its targets with each other.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64)$")
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(VAQUITA_HWY REQUIRED IMPORTED_TARGET libhwy)
  vaquita_add_tests(simd SOURCES simd_shims.cpp LIBRARIES PkgConfig::VAQUITA_HWY)
  target_compile_definitions(simd_tests PRIVATE HWY_COMPILE_ONLY_STATIC HWY_BASELINE_TARGETS=HWY_SSSE3)
endif()
