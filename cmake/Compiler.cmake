# Options for every target of this project. They do not reach a project that includes it.
# The compiler is GCC or Clang, which includes Apple's, clang-cl and Emscripten.
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

if(NOT CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang|IntelLLVM")
  message(FATAL_ERROR "Vaquita needs GCC or Clang. With Visual Studio, choose clang-cl.")
endif()
if(CMAKE_CXX_BYTE_ORDER STREQUAL BIG_ENDIAN)
  message(FATAL_ERROR "Vaquita needs a little-endian processor.")
endif()

# VAQUITA_PROCESSOR is x86_64, x86, arm64, wasm or other.
set(processor ${CMAKE_SYSTEM_PROCESSOR})
if(APPLE AND CMAKE_OSX_ARCHITECTURES)
  set(processor ${CMAKE_OSX_ARCHITECTURES})
endif()
if(processor MATCHES ";")
  message(FATAL_ERROR "Build Vaquita for one architecture at a time, and join the programs with lipo.")
elseif(EMSCRIPTEN)
  set(VAQUITA_PROCESSOR wasm)
elseif(processor MATCHES "^(x86_64|AMD64|amd64)$" AND CMAKE_SIZEOF_VOID_P EQUAL 8)
  set(VAQUITA_PROCESSOR x86_64)
elseif(processor MATCHES "^(x86_64|AMD64|amd64|[xX]86|i[3-6]86)$")
  set(VAQUITA_PROCESSOR x86)
elseif(processor MATCHES "^(aarch64|arm64|ARM64)$" AND CMAKE_SIZEOF_VOID_P EQUAL 8)
  set(VAQUITA_PROCESSOR arm64)
else()
  set(VAQUITA_PROCESSOR other)
endif()

# Adds options as GCC spells them. clang-cl takes those only after a prefix.
function(vaquita_add_gnu_options)
  if(MSVC)
    list(TRANSFORM ARGN PREPEND /clang:)
  endif()
  add_compile_options(${ARGN})
endfunction()

# Fused multiply-add would make pixels depend on the compiler and the instruction set.
vaquita_add_gnu_options(-ffp-contract=off -fno-math-errno)
if(CMAKE_EXECUTABLE_FORMAT STREQUAL ELF AND NOT EMSCRIPTEN)
  add_compile_options(-fno-semantic-interposition)
endif()
if(NOT EMSCRIPTEN)
  set(CMAKE_POSITION_INDEPENDENT_CODE ON)
endif()

if(VAQUITA_PROCESSOR STREQUAL x86_64)
  vaquita_add_gnu_options(-mprfchw)  # Prefetching for a write, a no-op on older processors.
elseif(VAQUITA_PROCESSOR STREQUAL x86)
  vaquita_add_gnu_options(-msse2 -mfpmath=sse)  # The x87 would keep extra bits.
elseif(VAQUITA_PROCESSOR STREQUAL wasm)
  add_compile_options(-msimd128)
else()
  vaquita_add_gnu_options(-fsigned-char)  # As it is on the others.
endif()

if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  # GCC aligns the stack of Windows to 16 bytes, but then moves wider vectors as if it had aligned it
  # for them (its bug 54412). The other option makes room for the sections of a large file.
  add_compile_options(-Wa,-muse-unaligned-vector-move -Wa,-mbig-obj)
  # It also counts on an inline function sparing the registers that this file's copy of it spares,
  # though the linker may keep another file's copy.
  add_compile_options(-fno-ipa-ra)
endif()
# Every thread gets as much stack as it has on Linux.
if(MINGW)
  add_link_options(LINKER:--stack,0x800000)
elseif(MSVC)
  add_link_options(/STACK:0x800000)
endif()

if(MSVC)
  add_compile_options(/utf-8 /W4)  # To clang-cl, -Wall means every warning that there is.
  add_compile_definitions(_CRT_SECURE_NO_WARNINGS)
else()
  add_compile_options(-Wall -Wextra)
endif()
add_compile_options(-Wpedantic -Wshadow -Wconversion -Wno-sign-conversion)
if(EMSCRIPTEN)
  # Sizes are checked in 64 bits, where they cannot overflow, and only then used as a size_t.
  add_compile_options(-Wno-shorten-64-to-32)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  add_compile_options(-Wno-restrict)  # It fires falsely inside std::string's operator+.
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND VAQUITA_PROCESSOR STREQUAL arm64)
  add_compile_options(-Wno-psabi)  # Its notes are about linking with code from before GCC 10.
endif()
if(VAQUITA_WERROR)
  add_compile_options(-Werror)
endif()

if(VAQUITA_FUZZ)
  # Tracing comparisons makes the pixel loops ten times slower, and they compare nothing of note.
  add_compile_options(-fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all
                      -fno-sanitize-coverage=trace-cmp)
  add_link_options(-fsanitize=address,undefined)
endif()
