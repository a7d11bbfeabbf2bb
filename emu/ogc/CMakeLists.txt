include(VaquitaHomebrew)
if(NOT VAQUITA_LIBOGC)
  return()
endif()

vaquita_add_layer(ogc SEES analysis)
target_include_directories(vaquita_ogc_layer PRIVATE include)
target_compile_definitions(vaquita_ogc_layer PRIVATE VAQUITA_NO_CALL_SITES)

# All of libogc, with no window and no options. The frontend adds those, to make vaquita::ogc.
vaquita_add_library(vaquita_libogc ogc)
target_include_directories(vaquita_libogc INTERFACE
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
  $<INSTALL_INTERFACE:include/vaquita/libogc>)
target_compile_definitions(vaquita_libogc INTERFACE VAQUITA)
target_link_libraries(vaquita_libogc PRIVATE vaquita m rt)

# The C library's clocks are the virtual one.
foreach(name time clock gettimeofday clock_gettime sleep usleep nanosleep)
  target_link_options(vaquita_libogc INTERFACE LINKER:--wrap=${name})
endforeach()
