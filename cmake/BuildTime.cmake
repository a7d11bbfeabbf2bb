# Shortens a build from cold. Neither measure changes what the programs do.

# At this level GCC warns falsely about any std::optional.
if(NOT MSVC)
  set(VAQUITA_LIGHT_OPTIMISATION $<$<CONFIG:Release>:-Og>
      $<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU>>:-Wno-maybe-uninitialized>)
endif()

# Optimises some folders of a target only lightly, in a release build made of unity files. It is for
# code that runs once, and takes long to compile.
function(vaquita_optimise_lightly target)
  list(TRANSFORM ARGN REPLACE ".+"
       "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}.dir/Unity/unity_\\0_cxx.cxx")
  set_source_files_properties(${ARGN} PROPERTIES COMPILE_OPTIONS "${VAQUITA_LIGHT_OPTIMISATION}")
endfunction()

# Makes a target that precompiles the headers of the standard library and fmt, and any that follow.
function(vaquita_add_precompiled_headers name)
  set(headers algorithm array bit chrono cmath cstring deque filesystem functional map memory mutex
              numeric optional set span sstream string unordered_map variant vector fmt/format.h)
  list(TRANSFORM headers REPLACE ".+" "<\\0>")
  file(CONFIGURE OUTPUT ${name}.cpp CONTENT "")
  add_library(${name} OBJECT ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
  target_precompile_headers(${name} PRIVATE ${headers} ${ARGN})
  target_link_libraries(${name} PRIVATE fmt::fmt)
endfunction()

# Has every target in a folder and below use vaquita_headers, unless it has headers of its own.
function(vaquita_share_precompiled_headers folder)
  get_directory_property(targets DIRECTORY ${folder} BUILDSYSTEM_TARGETS)
  foreach(target ${targets})
    get_target_property(sources ${target} SOURCES)
    get_target_property(own ${target} PRECOMPILE_HEADERS)
    get_target_property(shared ${target} PRECOMPILE_HEADERS_REUSE_FROM)
    # Homebrew is compiled with other options, and may be in C.
    get_property(homebrew TARGET ${target} PROPERTY VAQUITA_GAMECUBE SET)
    if(sources MATCHES "\\.cpp" AND NOT (own OR shared OR homebrew))
      target_precompile_headers(${target} REUSE_FROM vaquita_headers)
      target_link_libraries(${target} PRIVATE $<BUILD_INTERFACE:fmt::fmt>)
    endif()
  endforeach()
  get_directory_property(children DIRECTORY ${folder} SUBDIRECTORIES)
  foreach(child ${children})
    vaquita_share_precompiled_headers(${child})
  endforeach()
endfunction()

if(VAQUITA_PRECOMPILE)
  # Every file must be compiled as the headers were. Otherwise programs would differ from libraries
  # in the first of these, and SDL's users from the rest in the second.
  if(CMAKE_EXECUTABLE_FORMAT STREQUAL ELF)
    add_compile_options(-fPIC -D_REENTRANT)
  endif()
  add_compile_options(-Wno-error=invalid-pch)
  find_package(fmt REQUIRED)
  vaquita_add_precompiled_headers(vaquita_headers)
  cmake_language(DEFER CALL vaquita_share_precompiled_headers ${PROJECT_SOURCE_DIR})
endif()
