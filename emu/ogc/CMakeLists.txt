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

# The layer follows the program's heap, and its reads and writes of files: see linux/heap.cpp and
# linux/file_io.cpp.
foreach(name malloc calloc realloc memalign aligned_alloc posix_memalign free
             _Znam _ZnamSt11align_val_t _ZdaPv _ZdaPvm _ZdaPvSt11align_val_t _ZdaPvmSt11align_val_t
             fread __fread_chk read fwrite write _ZNSi4readEPcl _ZNSo5writeEPKcl)
  target_link_options(vaquita_libogc INTERFACE LINKER:--wrap=${name})
endforeach()

# The C library's clocks are the virtual one.
foreach(name time clock gettimeofday clock_gettime sleep usleep nanosleep)
  target_link_options(vaquita_libogc INTERFACE LINKER:--wrap=${name})
endforeach()
