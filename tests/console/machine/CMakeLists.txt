vaquita_add_tests(hostile_machine SOURCES hostile.cpp LIBRARIES vaquita_rig)

find_program(VAQUITA_POWERPC_COMPILER powerpc-linux-gnu-g++)
if(NOT VAQUITA_POWERPC_COMPILER)
  message(NOTICE "The tests that run PowerPC programs are left out: there is no powerpc-linux-gnu-g++")
  return()
endif()

set(examples ${PROJECT_SOURCE_DIR}/examples)
set(programs ${PROJECT_SOURCE_DIR}/tests/console/programs)
file(GLOB runtime CONFIGURE_DEPENDS ${examples}/build ${examples}/runtime/* ${programs}/*.hpp
     ${PROJECT_SOURCE_DIR}/emu/include/vaquita/base/types.hpp
     ${PROJECT_SOURCE_DIR}/emu/include/vaquita/registers/*)

vaquita_add_tests(machine SOURCES example.cpp frames.cpp graphics.cpp hazards.cpp run.cpp system.cpp)
target_compile_definitions(machine_tests PRIVATE VAQUITA_PROGRAMS_DIR="${CMAKE_CURRENT_BINARY_DIR}")

# Makes NAME.elf and NAME.dol out of the sources that follow the name.
function(add_powerpc_program name)
  add_custom_command(OUTPUT ${name}.dol ${name}.elf
    COMMAND ${examples}/build ${name} ${ARGN}
    DEPENDS ${runtime} ${ARGN}
    VERBATIM)
  target_sources(machine_tests PRIVATE ${name}.dol)
endfunction()

add_powerpc_program(cube ${examples}/cube.cpp)
foreach(name graphics hazards system)
  add_powerpc_program(${name} ${programs}/${name}.cpp ${programs}/support.cpp)
endforeach()

if(TARGET vaquita_cli AND NOT WIN32)
  vaquita_add_tests(machine_commands
    SOURCES commands.cpp ${PROJECT_SOURCE_DIR}/tests/frontend/cli/workspace.cpp
    LIBRARIES vaquita_rig)
  target_compile_definitions(machine_commands_tests PRIVATE
    VAQUITA_PROGRAM="$<TARGET_FILE:vaquita_cli>" VAQUITA_PROGRAMS_DIR="${CMAKE_CURRENT_BINARY_DIR}")
  add_dependencies(machine_commands_tests machine_tests vaquita_cli)
endif()
