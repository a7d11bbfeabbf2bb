# Installation, find_package(vaquita), pkg-config and CPack.
cmake_dependent_option(VAQUITA_INSTALL "Generate the rules for installing Vaquita"
  ${PROJECT_IS_TOP_LEVEL} "NOT VAQUITA_GPU_ONLY" OFF)
if(NOT VAQUITA_INSTALL)
  return()
endif()
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/vaquita)
add_custom_target(vaquita_installable)

# Installs vaquita_NAME as vaquita::NAME.
function(vaquita_install)
  foreach(target ${ARGN})
    string(REGEX REPLACE "^vaquita_" "" name ${target})
    set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
  endforeach()
  add_dependencies(vaquita_installable ${ARGN})
  install(TARGETS ${ARGN} EXPORT vaquita-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
endfunction()

vaquita_install(vaquita_gpu vaquita vaquita_roms)
install(DIRECTORY emu/include/ roms/include/ TYPE INCLUDE)

if(VAQUITA_FRONTEND)
  vaquita_install(vaquita_cli vaquita_viewer)
  install(DIRECTORY frontend/viewer/include/ TYPE INCLUDE)
endif()
if(TARGET vaquita_ogc)
  vaquita_install(vaquita_libogc vaquita_ogc)
  install(DIRECTORY emu/ogc/include/ DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/vaquita/libogc)
endif()
install(EXPORT vaquita-targets NAMESPACE vaquita:: DESTINATION ${package_dir})

configure_file(cmake/vaquita-config.cmake.in vaquita-config.cmake @ONLY)
write_basic_package_version_file(vaquita-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/vaquita-config.cmake
              ${PROJECT_BINARY_DIR}/vaquita-config-version.cmake
              cmake/VaquitaHomebrew.cmake
        DESTINATION ${package_dir})

# Its paths start from its own place, so that an installed tree can be moved.
file(RELATIVE_PATH pc_to_headers
     ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/vaquita.pc.in vaquita.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/vaquita.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

install(FILES LICENSE TYPE DOC)
install(DIRECTORY docs TYPE DOC)

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  set(CPACK_PACKAGE_VENDOR Vaquita)
  set(CPACK_PACKAGE_CONTACT "The Vaquita project")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_SOURCE_IGNORE_FILES "/\\\\.git/" "^${PROJECT_SOURCE_DIR}/build")
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
      "g++, pkg-config, libisal-dev, libdwarf-dev, libfmt-dev, libhwy-dev, libimgui-dev, libpng-dev, libsdl2-dev, libstb-dev, libtinygltf-dev, libtinyobjloader-dev")
  include(CPack)
endif()
