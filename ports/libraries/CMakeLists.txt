# Builds the libraries that Vaquita uses, statically, for a platform that Debian has no binaries of.
#
#   cmake -S ports/libraries -B FOLDER --toolchain FILE -DLIBRARIES="fmt;highway;..."
#   cmake --build FOLDER
#
# FOLDER then holds include/, lib/ and licences/, and a toolchain.cmake that is FILE with these
# libraries added. Vaquita is configured with that, and finds them as it finds any others.
cmake_minimum_required(VERSION 3.21)
project(vaquita_libraries C CXX)

set(LIBRARIES "" CACHE STRING "The recipes to follow, from recipes.cmake")
set(SOURCES ${PROJECT_SOURCE_DIR}/../../build-sources CACHE PATH "Where Debian's sources are kept")

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(include ${PROJECT_BINARY_DIR}/include)
include_directories(${include})
add_compile_options(-w -ffp-contract=off -ffunction-sections -fdata-sections)

function(keep_licence file)
  configure_file(${file} licences/${library}.txt COPYONLY)
endfunction()

# Fetches a source package, and sets `source` to its folder.
function(debian_source package)
  execute_process(COMMAND ${PROJECT_SOURCE_DIR}/fetch ${SOURCES} ${package} COMMAND_ERROR_IS_FATAL ANY)
  keep_licence(${SOURCES}/${package}/debian/copyright)
  set(source ${SOURCES}/${package} PARENT_SCOPE)
endfunction()

# Takes headers that suit any platform from an installed package.
function(debian_headers package)
  list(TRANSFORM ARGN PREPEND /usr/include/)
  file(COPY ${ARGN} DESTINATION ${include})
  keep_licence(/usr/share/doc/${package}/copyright)
endfunction()

# Compiles a library whose code is all in its headers.
function(library_of_text name extension text)
  file(CONFIGURE OUTPUT ${name}.${extension} CONTENT "${text}\n")
  add_library(${name} STATIC ${PROJECT_BINARY_DIR}/${name}.${extension})
endfunction()

# describe_to_pkg_config(NAME VERSION FOLDER library...), where FOLDER is under include/.
function(describe_to_pkg_config name version folder)
  list(TRANSFORM ARGN PREPEND -l)
  list(JOIN ARGN " " libraries)
  file(CONFIGURE OUTPUT lib/pkgconfig/${name}.pc CONTENT "Name: ${name}
Description: ${name}
Version: ${version}
Cflags: -I\"${include}/${folder}\"
Libs: -L\"${PROJECT_BINARY_DIR}/lib\" ${libraries}\n")
endfunction()

# describe_to_cmake(NAME TARGETS library...)
function(describe_to_cmake name targets)
  list(TRANSFORM ARGN REPLACE ".+" "${PROJECT_BINARY_DIR}/lib/lib\\0.a" OUTPUT_VARIABLE files)
  file(CONFIGURE OUTPUT lib/cmake/${name}/${name}Config.cmake @ONLY CONTENT [[
foreach(target @targets@)
  if(NOT TARGET ${target})
    add_library(${target} INTERFACE IMPORTED)
    set_target_properties(${target} PROPERTIES
      INTERFACE_INCLUDE_DIRECTORIES "@include@" INTERFACE_LINK_LIBRARIES "@files@")
  endif()
endforeach()
]])
endfunction()

include(recipes.cmake)
foreach(library ${LIBRARIES})
  cmake_language(CALL recipe_${library})
endforeach()

file(CONFIGURE OUTPUT toolchain.cmake @ONLY CONTENT [[
include("@CMAKE_TOOLCHAIN_FILE@")
list(PREPEND CMAKE_FIND_ROOT_PATH "@PROJECT_BINARY_DIR@")
list(PREPEND CMAKE_PREFIX_PATH "@PROJECT_BINARY_DIR@")
set(ENV{PKG_CONFIG_LIBDIR} "@PROJECT_BINARY_DIR@/lib/pkgconfig")
set(VAQUITA_LICENCES "@PROJECT_BINARY_DIR@/licences")
]])
