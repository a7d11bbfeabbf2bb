# Options for every target of this project. They do not reach a project that includes it.
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

# Fused multiply-add would make pixels depend on the compiler and the instruction set.
add_compile_options(-ffp-contract=off -fno-math-errno -fno-semantic-interposition)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64)$")
  add_compile_options(-mprfchw)  # Prefetching for a write, which older processors take as a no-op.
endif()
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion)
if(VAQUITA_FUZZ)
  # Tracing comparisons makes the pixel loops ten times slower, and they compare nothing of note.
  add_compile_options(-fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all
                      -fno-sanitize-coverage=trace-cmp)
  add_link_options(-fsanitize=address,undefined)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  add_compile_options(-Wno-restrict)  # It fires falsely inside std::string's operator+.
endif()
if(VAQUITA_WERROR)
  add_compile_options(-Werror)
endif()
