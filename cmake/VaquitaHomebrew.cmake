# vaquita_add_homebrew(NAME [GAMECUBE] SOURCES file... [DATA file...] [TEXTURES script.scf...])
#
# Builds libogc source as a desktop program. As in devkitPro's build, the data file logo.png becomes
# logo_png, logo_png_end and logo_png_size in "logo_png.h"; the script sprites.scf becomes sprites_tpl
# in "sprites_tpl.h", and the numbers of its textures in "sprites.h".

# Run as a script, this file writes the header and the source that embed one file.
if(CMAKE_SCRIPT_MODE_FILE STREQUAL CMAKE_CURRENT_LIST_FILE)
  cmake_path(GET FILE FILENAME name)
  string(MAKE_C_IDENTIFIER "${name}" symbol)
  file(SIZE "${FILE}" size)
  file(WRITE "${HEADER}" "#pragma once
#include <stddef.h>
#include <stdint.h>
extern const uint8_t ${symbol}[];
extern const uint8_t ${symbol}_end[];
static const size_t ${symbol}_size = ${size};
")
  # The name passes through a string of C's and one of the assembler's.
  string(REGEX REPLACE "([\"\\\\])" "\\\\\\\\\\\\\\1" quoted "${FILE}")
  # The section tells the libogc layer that these bytes are in the console's order.
  # The hash keeps a compiler cache from reusing the object of other contents.
  file(SHA1 "${FILE}" hash)
  file(WRITE "${SOURCE}" "__asm__(\".pushsection vaquita_files,\\\"aw\\\" /* ${hash} */\\n\"
        \".globl ${symbol}, ${symbol}_end, ${symbol}_size\\n\"
        \".balign 32\\n${symbol}: .incbin \\\"${quoted}\\\"\\n${symbol}_end: .byte 0\\n\"
        \".type ${symbol}, STT_OBJECT\\n.size ${symbol}, ${size}\\n\"
        \".balign 32\\n${symbol}_size: .quad ${size}\\n\"
        \".popsection\");
typedef int ${symbol}_is_embedded;
")
  return()
endif()

function(vaquita_embed_file target file folder)
  cmake_path(GET file FILENAME name)
  string(REPLACE "." "_" stem "${name}")
  set(source "${folder}/${stem}.cpp")
  add_custom_command(
    OUTPUT "${folder}/${stem}.h" "${source}"
    COMMAND ${CMAKE_COMMAND} "-DFILE=${file}" "-DHEADER=${folder}/${stem}.h" "-DSOURCE=${source}"
            -P "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
    DEPENDS "${file}"
    COMMENT "Embedding ${name}"
    VERBATIM)
  set_source_files_properties("${source}" PROPERTIES COMPILE_OPTIONS -fno-lto SKIP_UNITY_BUILD_INCLUSION ON)
  target_sources(${target} PRIVATE "${folder}/${stem}.h" "${source}")
endfunction()

# Has the libraries that a target links compiled for the same console as it is.
function(vaquita_give_console_to_libraries target gamecube)
  get_target_property(private ${target} LINK_LIBRARIES)
  get_target_property(public ${target} INTERFACE_LINK_LIBRARIES)
  foreach(library IN LISTS private public)
    if(NOT TARGET "${library}")
      continue()
    endif()
    get_target_property(original ${library} ALIASED_TARGET)
    if(original)
      set(library ${original})
    endif()
    get_target_property(imported ${library} IMPORTED)
    get_property(has_console TARGET ${library} PROPERTY VAQUITA_GAMECUBE SET)
    get_property(its_console TARGET ${library} PROPERTY VAQUITA_GAMECUBE)
    if(imported OR library STREQUAL "vaquita_ogc")
      continue()
    elseif(NOT has_console)
      set_target_properties(${library} PROPERTIES VAQUITA_GAMECUBE ${gamecube})
      vaquita_give_console_to_libraries(${library} ${gamecube})
    elseif((its_console AND NOT gamecube) OR (gamecube AND NOT its_console))
      message(WARNING "${target} links ${library}, which is compiled for the other console. "
                      "If it uses libogc, make a library for each console.")
    endif()
  endforeach()
endfunction()

# A macro, since only a directory's own scope can enable a language, and the project may be all C.
macro(vaquita_add_homebrew)
  enable_language(CXX)
  vaquita_add_homebrew_target(${ARGV})
endmacro()

function(vaquita_add_homebrew_target target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "GAMECUBE" "" "SOURCES;DATA;TEXTURES")
  if(arg_UNPARSED_ARGUMENTS OR NOT arg_SOURCES)
    message(FATAL_ERROR "vaquita_add_homebrew takes NAME [GAMECUBE] SOURCES ... DATA ... TEXTURES ...")
  endif()
  if(NOT TARGET vaquita::ogc)
    message(FATAL_ERROR "Homebrew needs Vaquita's window: set VAQUITA_FRONTEND to ON before adding Vaquita")
  endif()

  add_executable(${target} ${arg_SOURCES})
  target_link_libraries(${target} PRIVATE vaquita::ogc)
  set_target_properties(${target} PROPERTIES VAQUITA_GAMECUBE ${arg_GAMECUBE})
  # Its libraries are known only when the whole project has been read.
  cmake_language(EVAL CODE "cmake_language(DEFER DIRECTORY [[${CMAKE_SOURCE_DIR}]]
                            CALL vaquita_give_console_to_libraries ${target} ${arg_GAMECUBE})")

  set(folder "${CMAKE_CURRENT_BINARY_DIR}/${target}_data")
  file(MAKE_DIRECTORY "${folder}")
  target_include_directories(${target} PRIVATE "${folder}")
  foreach(file IN LISTS arg_DATA)
    cmake_path(ABSOLUTE_PATH file NORMALIZE)
    vaquita_embed_file(${target} "${file}" "${folder}")
  endforeach()
  foreach(script IN LISTS arg_TEXTURES)
    cmake_path(ABSOLUTE_PATH script NORMALIZE)
    cmake_path(GET script STEM LAST_ONLY stem)
    set(tpl "${folder}/${stem}.tpl")
    add_custom_command(
      OUTPUT "${tpl}" "${folder}/${stem}.h"
      COMMAND vaquita::cli tex "${script}" -o "${tpl}" --header "${folder}/${stem}.h"
              --depfile "${tpl}.d"
      DEPENDS "${script}" vaquita::cli
      DEPFILE "${tpl}.d"
      COMMENT "Converting ${stem}.scf"
      VERBATIM)
    target_sources(${target} PRIVATE "${folder}/${stem}.h")
    vaquita_embed_file(${target} "${tpl}" "${folder}")
  endforeach()
endfunction()
