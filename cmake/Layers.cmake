# The layers of emu/. Each is a target whose include path reaches its own headers and those of the
# layers that it names, so an include that points the wrong way does not compile.
#
# All the layers share two include roots, emu/ and emu/include/, so neither root can be on that
# path. Each layer gets a folder in the build tree instead, with a one-line header that forwards to
# each of its own.

# Makes vaquita_LAYER_headers, which gives the headers in emu/LAYER and in these public folders.
function(vaquita_expose_headers layer)
  set(emu ${PROJECT_SOURCE_DIR}/emu)
  set(view ${PROJECT_BINARY_DIR}/layers/${layer})
  list(TRANSFORM ARGN REPLACE ".+" "${emu}/include/vaquita/\\0/*.hpp" OUTPUT_VARIABLE public)
  file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${emu} ${emu}/${layer}/*.hpp ${public})
  file(GLOB_RECURSE stale RELATIVE ${view} ${view}/*.hpp)
  foreach(header ${headers})
    string(REGEX REPLACE "^include/" "" name ${header})
    file(CONFIGURE OUTPUT ${view}/${name} CONTENT "#include \"${emu}/${header}\"\n")
    list(REMOVE_ITEM stale ${name})
  endforeach()
  foreach(name ${stale})
    file(REMOVE ${view}/${name})
  endforeach()
  add_library(vaquita_${layer}_headers INTERFACE)
  target_include_directories(vaquita_${layer}_headers INTERFACE ${view})
endfunction()

# In a unity build, each folder of a target is one translation unit. File-local names then need to
# be unique only within their folder, and an edit rebuilds only that folder.
function(vaquita_group_by_folder target)
  get_target_property(sources ${target} SOURCES)
  foreach(source ${sources})
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP "${group}")
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
endfunction()

# vaquita_add_layer(NAME [SEES layer...] [PUBLIC_FOLDERS folder...] [EXCEPT source...])
#
# Makes the object library vaquita_NAME_layer out of the sources under the current folder. A layer
# also sees whatever the layers that it sees do. Its public headers are in include/vaquita/NAME.
function(vaquita_add_layer layer)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SEES;PUBLIC_FOLDERS;EXCEPT")
  vaquita_expose_headers(${layer} ${layer} ${arg_PUBLIC_FOLDERS})
  foreach(lower ${arg_SEES})
    target_link_libraries(vaquita_${layer}_headers INTERFACE vaquita_${lower}_headers)
  endforeach()

  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  list(REMOVE_ITEM sources "" ${arg_EXCEPT})
  add_library(vaquita_${layer}_layer OBJECT ${sources})
  target_link_libraries(vaquita_${layer}_layer PRIVATE vaquita_${layer}_headers fmt::fmt)
  vaquita_group_by_folder(vaquita_${layer}_layer)
endfunction()

# vaquita_add_library(TARGET layer...) makes a library that users link out of some layers.
function(vaquita_add_library target)
  list(TRANSFORM ARGN REPLACE ".+" "$<TARGET_OBJECTS:vaquita_\\0_layer>" OUTPUT_VARIABLE objects)
  add_library(${target} STATIC ${objects})
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_include_directories(${target} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/emu/include>)
  target_link_libraries(${target} PRIVATE fmt::fmt)
endfunction()
