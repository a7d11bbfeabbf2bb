find_package(fmt REQUIRED)

# A program reads its options, and words its errors, just as the command line does.
set(cli ${PROJECT_SOURCE_DIR}/frontend/cli)
target_sources(vaquita_ogc PRIVATE
  ${cli}/support/terminal.cpp
  ${cli}/support/values.cpp
  controller.cpp
  libogc/clock.cpp
  libogc/pad.cpp
  libogc/system.cpp
  libogc/threads.cpp
  libogc/video.cpp
  libogc/video_modes.cpp
  libogc/wpad.cpp
  machine.cpp
  scheduler.cpp
  startup.cpp
  window.cpp)
target_include_directories(vaquita_ogc
  PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
  PRIVATE ${CMAKE_CURRENT_SOURCE_DIR} ${cli})
target_include_directories(vaquita_ogc SYSTEM PRIVATE ${VAQUITA_SDL_INCLUDE_DIRS})
target_link_libraries(vaquita_ogc PRIVATE vaquita_viewer ${VAQUITA_SDL_LINK_LIBRARIES} m)

# The options are read before main(), and the C library's clocks are the virtual one.
foreach(name main time clock gettimeofday clock_gettime sleep usleep nanosleep)
  target_link_options(vaquita_ogc INTERFACE LINKER:--wrap=${name})
endforeach()
