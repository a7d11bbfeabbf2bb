include(VaquitaHomebrew)

if(NOT VAQUITA_FRONTEND)
  return()
endif()

add_library(vaquita_ogc STATIC
  bridge/bridge.cpp
  bridge/findings.cpp
  bridge/host_memory.cpp
  bridge/inputs.cpp
  bridge/mirrors.cpp
  gu/matrices.cpp
  gu/projections.cpp
  gu/vectors.cpp
  gx/context.cpp
  gx/control.cpp
  gx/convert_part.cpp
  gx/copies.cpp
  gx/indirect.cpp
  gx/init.cpp
  gx/lighting.cpp
  gx/metrics.cpp
  gx/open_draw.cpp
  gx/pixel.cpp
  gx/tev.cpp
  gx/texture_memory.cpp
  gx/texture_objects.cpp
  gx/transform.cpp
  gx/vertices.cpp
  tpl/tpl.cpp)
add_library(vaquita::ogc ALIAS vaquita_ogc)
set_target_properties(vaquita_ogc PROPERTIES EXPORT_NAME ogc)
target_include_directories(vaquita_ogc
  PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
         $<INSTALL_INTERFACE:include/vaquita/libogc>
  PRIVATE ${PROJECT_SOURCE_DIR}/emu ${PROJECT_SOURCE_DIR}/frontend)
target_compile_definitions(vaquita_ogc INTERFACE VAQUITA PRIVATE VAQUITA_NO_CALL_SITES)
target_link_libraries(vaquita_ogc PRIVATE vaquita fmt::fmt)
