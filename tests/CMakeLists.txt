find_package(Catch2 REQUIRED)
find_package(fmt REQUIRED)

# What the source of every suite is compiled with.
add_library(test_options INTERFACE)
target_include_directories(test_options INTERFACE ${PROJECT_SOURCE_DIR}/tests ${VAQUITA_PRIVATE_INCLUDES})
target_link_libraries(test_options INTERFACE vaquita_gpu fmt::fmt Catch2::Catch2WithMain)
if(NOT MSVC)
  # Optimising a test takes longer than running it. So does checking each of its pointers, beyond
  # what AddressSanitizer does.
  target_compile_options(test_options INTERFACE $<$<CONFIG:Release>:-Og>
                         -fno-sanitize=null,alignment,vptr,pointer-overflow)
endif()
if(CMAKE_CXX_COMPILER_ID MATCHES Clang AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 22)
  target_compile_options(test_options INTERFACE -Wno-c2y-extensions)  # Catch2 uses __COUNTER__.
endif()
if(VAQUITA_PRECOMPILE)
  vaquita_add_precompiled_headers(test_headers <random> <support/catch.hpp> <vaquita/gpu.hpp>)
  target_link_libraries(test_headers PRIVATE test_options)
endif()

# Makes NAME_tests out of Catch2 sources, and registers it with CTest as NAME. With GPU_ONLY, it does
# not need the layers above the GPU to be built.
function(vaquita_add_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "GPU_ONLY" "" "SOURCES;LIBRARIES")
  add_executable(${name}_tests ${arg_SOURCES})
  target_compile_definitions(${name}_tests PRIVATE VAQUITA_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  target_link_libraries(${name}_tests PRIVATE test_options ${arg_LIBRARIES})
  if(NOT arg_GPU_ONLY)
    target_link_libraries(${name}_tests PRIVATE vaquita)
  endif()
  if(VAQUITA_PRECOMPILE)
    target_precompile_headers(${name}_tests REUSE_FROM test_headers)
  endif()
  add_test(NAME ${name} COMMAND ${name}_tests)
  # Such a suite starts the program from bash, with GNU's tools.
  if(arg_SOURCES MATCHES "workspace\\.cpp")
    set_tests_properties(${name} PROPERTIES LABELS shell)
  endif()
endfunction()

# Every folder with a CMakeLists.txt is a suite.
file(GLOB_RECURSE suites CONFIGURE_DEPENDS */CMakeLists.txt)
list(FILTER suites EXCLUDE REGEX "/package/[a-z_]+/CMakeLists.txt$")
foreach(suite ${suites})
  cmake_path(GET suite PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
