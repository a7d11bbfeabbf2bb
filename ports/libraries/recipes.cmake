# How to build each library of Debian 12, with only the features that Vaquita uses. Their own build
# systems are not run, as they take longer to probe the compiler than the code takes to compile.

function(recipe_catch2)
  debian_headers(catch2 catch2)
  library_of_text(catch2 cpp "#define CATCH_CONFIG_MAIN\n#include <catch2/catch.hpp>")
  target_compile_options(catch2 PRIVATE -O0)
  describe_to_cmake(Catch2 "Catch2::Catch2;Catch2::Catch2WithMain" catch2)
endfunction()

function(recipe_cgif)
  debian_source(cgif)
  file(COPY ${source}/inc/ DESTINATION ${include})
  add_library(cgif STATIC ${source}/src/cgif.c ${source}/src/cgif_raw.c)
  describe_to_pkg_config(cgif 0.3.0 . cgif)
endfunction()

function(recipe_cli11)
  debian_headers(libcli11-dev CLI)
  describe_to_cmake(CLI11 CLI11::CLI11)
endfunction()

function(recipe_dejavu)
  file(COPY /usr/share/fonts/truetype/dejavu/DejaVuSansMono.ttf DESTINATION fonts)
  keep_licence(/usr/share/doc/fonts-dejavu-core/copyright)
endfunction()

function(recipe_fast_float)
  debian_headers(libfast-float-dev fast_float)
endfunction()

function(recipe_fmt)
  debian_source(fmtlib)
  file(COPY ${source}/include/fmt DESTINATION ${include})
  add_library(fmt STATIC ${source}/src/format.cc)
  describe_to_cmake(fmt fmt::fmt fmt)
endfunction()

function(recipe_highway)
  debian_source(highway)
  file(COPY ${source}/hwy DESTINATION ${include} FILES_MATCHING PATTERN *.h)
  add_library(hwy STATIC ${source}/hwy/targets.cc ${source}/hwy/per_target.cc)
  target_include_directories(hwy PRIVATE ${source})
  describe_to_pkg_config(libhwy 1.0.3 . hwy)
endfunction()

function(recipe_imgui)
  debian_source(imgui)
  file(GLOB headers ${source}/*.h ${source}/misc/cpp/*.h)
  file(COPY ${headers} DESTINATION ${include}/imgui)
  file(GLOB files ${source}/*.cpp ${source}/misc/cpp/*.cpp)
  list(FILTER files EXCLUDE REGEX "imgui_demo")
  add_library(imgui STATIC ${files})
  target_include_directories(imgui PRIVATE ${source})
endfunction()

function(recipe_json)
  debian_headers(nlohmann-json3-dev nlohmann)
  describe_to_cmake(nlohmann_json nlohmann_json::nlohmann_json)
endfunction()

# Its plain C forms of deflate, inflate and the checksums, which need no assembler.
function(recipe_isal)
  debian_source(libisal)
  file(COPY ${source}/include/ DESTINATION ${include}/isa-l)
  set(files adler32_base encode_df flatten_ll huff_codes hufftables_c igzip igzip_base
            igzip_base_aliases igzip_icf_base igzip_icf_body igzip_inflate proc_heap_base)
  list(TRANSFORM files REPLACE ".+" "${source}/igzip/\\0.c")
  add_library(isal STATIC ${files} ${source}/crc/crc_base.c ${source}/crc/crc64_base.c
              ${source}/crc/crc_base_aliases.c)
  target_include_directories(isal PRIVATE ${source}/include)
  if(EMSCRIPTEN)
    # Its caller gives this function a length of 64 bits where it takes 32, which WebAssembly refuses.
    # The linker warns of more such slips, in the third level of compression, which is not used.
    set_source_files_properties(${source}/igzip/adler32_base.c PROPERTIES
      COMPILE_DEFINITIONS adler32_base=short_adler32)
    file(CONFIGURE OUTPUT adler32.c CONTENT "#include <stdint.h>
uint32_t short_adler32(uint32_t sum, uint8_t* bytes, uint32_t length);
uint32_t adler32_base(uint32_t sum, uint8_t* bytes, uint64_t length) {
  return short_adler32(sum, bytes, length);
}\n")
    target_sources(isal PRIVATE ${PROJECT_BINARY_DIR}/adler32.c)
  endif()
  describe_to_pkg_config(libisal 2.30.0 . isal)
endfunction()

# The reader alone, without libelf.
function(recipe_libdwarf)
  debian_source(dwarfutils)
  file(COPY ${source}/libdwarf/dwarf.h ${source}/libdwarf/libdwarf.h DESTINATION ${include}/libdwarf)
  foreach(header INTTYPES STDDEF STDINT STDLIB STRING SYS_STAT SYS_TYPES UNISTD)
    set(HAVE_${header}_H ON)
  endforeach()
  set(PACKAGE_VERSION [["20210528"]])
  configure_file(${source}/config.h.in.cmake libdwarf/config.h)
  file(GLOB files ${source}/libdwarf/dwarf*.c ${source}/libdwarf/crc32.c
       ${source}/libdwarf/pro_encode_nm.c)
  list(FILTER files EXCLUDE REGEX "_test[a-z_]*\\.c$")
  add_library(dwarf STATIC ${files})
  target_include_directories(dwarf PRIVATE ${PROJECT_BINARY_DIR}/libdwarf)
endfunction()

# It needs zlib.
function(recipe_libpng)
  debian_source(libpng1.6)
  file(COPY ${source}/png.h ${source}/pngconf.h DESTINATION ${include})
  configure_file(${source}/scripts/pnglibconf.h.prebuilt include/pnglibconf.h COPYONLY)
  file(GLOB files ${source}/png*.c)
  list(FILTER files EXCLUDE REGEX "pngtest\\.c$")
  add_library(png STATIC ${files})
endfunction()

# It needs zlib. Pictures compressed as JPEG, WebP, LZMA or Zstandard are not read.
function(recipe_libtiff)
  debian_source(tiff)
  foreach(bits 8 16 32 64)
    set(TIFF_INT${bits}_T int${bits}_t)
    set(TIFF_UINT${bits}_T uint${bits}_t)
  endforeach()
  foreach(feature CCITT_SUPPORT LZW_SUPPORT PACKBITS_SUPPORT ZIP_SUPPORT DEFAULT_EXTRASAMPLE_AS_ALPHA
                  HAVE_ASSERT_H HAVE_FCNTL_H HAVE_IEEEFP HAVE_SYS_TYPES_H HAVE_UNISTD_H)
    set(${feature} ON)
  endforeach()
  set(TIFF_SSIZE_T intptr_t)
  set(SIZEOF_SIZE_T ${CMAKE_SIZEOF_VOID_P})
  set(HOST_FILLORDER FILLORDER_LSB2MSB)
  set(HOST_BIG_ENDIAN 0)
  set(STRIP_SIZE_DEFAULT 8192)
  set(TIFF_MAX_DIR_COUNT 1048576)
  set(source ${source}/libtiff)
  configure_file(${source}/tiffconf.h.cmake.in include/tiffconf.h)
  configure_file(${source}/tif_config.h.cmake.in include/tif_config.h)
  file(COPY ${source}/tiff.h ${source}/tiffio.h ${source}/tiffvers.h DESTINATION ${include})
  file(GLOB files ${source}/tif_*.c)
  list(FILTER files EXCLUDE REGEX "tif_win32\\.c$")
  add_library(tiff STATIC ${files})
  describe_to_pkg_config(libtiff-4 4.5.0 . tiff z)
endfunction()

# Windows, events, a renderer and game controllers. SDL ships a configuration for each platform, and
# sdl_features.h takes the rest out of it.
function(recipe_sdl)
  debian_source(libsdl2)
  file(COPY ${source}/include/ DESTINATION ${include}/SDL2 PATTERN SDL_config.h EXCLUDE)
  configure_file(sdl_features.h include/SDL2/SDL_config.h COPYONLY)
  set(folders . atomic cpuinfo events file joystick libm locale render render/software stdlib thread
              timer video video/dummy video/yuv2rgb)
  if(WIN32)
    list(APPEND folders core/windows haptic haptic/windows hidapi joystick/hidapi joystick/windows
         loadso/windows locale/windows render/direct3d thread/windows timer/windows video/windows)
    set(files ${source}/src/thread/generic/SDL_syscond.c)
    set(system_libraries gdi32 imm32 ole32 oleaut32 setupapi uuid version winmm)
  else()
    list(APPEND folders joystick/emscripten loadso/dummy locale/emscripten render/opengles2
         thread/generic timer/unix video/emscripten)
  endif()
  list(TRANSFORM folders REPLACE ".+" "${source}/src/\\0/*.c")
  file(GLOB more ${folders})
  if(EMSCRIPTEN)
    # Where there is no GPU, SDL scales each picture. Its SSE2 code for that can be compiled to
    # WebAssembly SIMD, but it would ask the processor before it used it.
    list(REMOVE_ITEM more ${source}/src/video/SDL_stretch.c)
    set(files ${PROJECT_BINARY_DIR}/stretch.c)
    file(CONFIGURE OUTPUT ${files} CONTENT "#include \"${source}/src/SDL_internal.h\"
#include \"SDL_cpuinfo.h\"
#define SDL_HasSSE2() SDL_TRUE
#include \"${source}/src/video/SDL_stretch.c\"\n")
    set_source_files_properties(${files} PROPERTIES COMPILE_OPTIONS "-O2;-msimd128;-msse2")
  endif()
  add_library(SDL2 STATIC ${files} ${more})
  target_include_directories(SDL2 PRIVATE ${include}/SDL2)
  if(WIN32)
    # Nearly every file includes this, which takes longer to read than the file does to compile.
    target_precompile_headers(SDL2 PRIVATE <intrin.h>)
  endif()
  # The table that lets a newer SDL replace this one would keep every function in the program.
  target_compile_definitions(SDL2 PRIVATE SDL_dynapi_h_ SDL_DYNAMIC_API=0)
  describe_to_pkg_config(sdl2 2.26.5 SDL2 SDL2 ${system_libraries})
endfunction()

function(recipe_stb)
  debian_headers(libstb-dev stb)
  library_of_text(stb c "#define STB_IMAGE_IMPLEMENTATION\n#include <stb/stb_image.h>")
  describe_to_pkg_config(stb 0 stb stb)
endfunction()

# It needs json and stb.
function(recipe_tinygltf)
  debian_headers(libtinygltf-dev tiny_gltf.h)
  library_of_text(tinygltf cpp "#define TINYGLTF_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION\n#include <tiny_gltf.h>")
  target_include_directories(tinygltf PRIVATE ${include}/stb)
  describe_to_pkg_config(tinygltf 2.7.0 . tinygltf)
endfunction()

function(recipe_tinyobjloader)
  debian_headers(libtinyobjloader-dev tiny_obj_loader.h)
  library_of_text(tinyobjloader cpp "#define TINYOBJLOADER_IMPLEMENTATION\n#include <tiny_obj_loader.h>")
  describe_to_pkg_config(tinyobjloader 2 . tinyobjloader)
endfunction()

function(recipe_xxhash)
  debian_headers(libxxhash-dev xxhash.h)
endfunction()

# Streams in memory, without the functions for .gz files.
function(recipe_zlib)
  debian_source(zlib)
  file(COPY ${source}/zlib.h ${source}/zconf.h DESTINATION ${include})
  file(GLOB files ${source}/*.c)
  list(FILTER files EXCLUDE REGEX "/gz[a-z]+\\.c$")
  add_library(z STATIC ${files})
endfunction()
