file(GLOB sources CONFIGURE_DEPENDS *.cpp support/*.cpp)
add_library(vaquita_roms STATIC ${sources})
add_library(vaquita::roms ALIAS vaquita_roms)
target_include_directories(vaquita_roms
  PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(vaquita_roms PUBLIC vaquita)
