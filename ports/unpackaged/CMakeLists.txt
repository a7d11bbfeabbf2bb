# Fetches and builds the libraries that Homebrew or MSYS2 does not package as Vaquita needs
# them, in the versions that Debian 12 has.
#
#   cmake -S ports/unpackaged -B build-libraries -G Ninja && cmake --build build-libraries
#   cmake --preset release -DCMAKE_PREFIX_PATH="$PWD/build-libraries"
cmake_minimum_required(VERSION 3.21)
project(unpackaged_libraries C CXX)
include(FetchContent)

set(CMAKE_BUILD_TYPE Release)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(include ${PROJECT_BINARY_DIR}/include)
add_compile_options(-w -ffp-contract=off)

# add_upstream_library(NAME REPOSITORY TAG HEADERS pattern... [SOURCES file...] [DEFINE macro...])
#
# With DEFINE, the library's code is in its first header, and those macros bring it out.
function(add_upstream_library name repository tag)
  cmake_parse_arguments(PARSE_ARGV 3 arg "" "" "HEADERS;SOURCES;DEFINE")
  # Naming a folder that is not there keeps the library's own build system from running.
  FetchContent_Declare(${name} GIT_REPOSITORY https://github.com/${repository} GIT_TAG ${tag}
                       SOURCE_SUBDIR none)
  FetchContent_MakeAvailable(${name})
  list(TRANSFORM arg_HEADERS PREPEND ${${name}_SOURCE_DIR}/)
  file(GLOB headers ${arg_HEADERS})
  file(COPY ${headers} DESTINATION ${include})

  list(TRANSFORM arg_SOURCES PREPEND ${${name}_SOURCE_DIR}/)
  add_library(${name} STATIC ${arg_SOURCES})
  if(arg_DEFINE)
    list(GET arg_HEADERS 0 header)
    file(CONFIGURE OUTPUT ${name}.cpp CONTENT "#include \"${header}\"\n")
    target_sources(${name} PRIVATE ${PROJECT_BINARY_DIR}/${name}.cpp)
    target_compile_definitions(${name} PRIVATE ${arg_DEFINE})
  endif()
  target_include_directories(${name} PRIVATE ${${name}_SOURCE_DIR} ${include})
  file(CONFIGURE OUTPUT lib/pkgconfig/${name}.pc CONTENT "Name: ${name}
Description: ${name}
Version: ${tag}
Cflags: -I\"${include}\"
Libs: -L\"${PROJECT_BINARY_DIR}/lib\" -l${name}\n")
endfunction()

add_upstream_library(cgif dloebl/cgif V0.3.0 HEADERS inc/*.h SOURCES src/cgif.c src/cgif_raw.c)
add_upstream_library(imgui ocornut/imgui v1.86 HEADERS *.h misc/cpp/*.h
  SOURCES imgui.cpp imgui_draw.cpp imgui_tables.cpp imgui_widgets.cpp misc/cpp/imgui_stdlib.cpp)
add_upstream_library(stb nothings/stb 8b5f1f3 HEADERS stb_image.h DEFINE STB_IMAGE_IMPLEMENTATION)
add_upstream_library(tinygltf syoyo/tinygltf v2.7.0 HEADERS tiny_gltf.h
  DEFINE TINYGLTF_IMPLEMENTATION STB_IMAGE_WRITE_IMPLEMENTATION)
add_upstream_library(tinyobjloader tinyobjloader/tinyobjloader v2.0.0rc10 HEADERS tiny_obj_loader.h
  DEFINE TINYOBJLOADER_IMPLEMENTATION)
