if(NOT TARGET vaquita_cli OR WIN32)
  return()
endif()
find_package(nlohmann_json REQUIRED)
find_program(VAQUITA_XVFB_RUN xvfb-run)
find_program(VAQUITA_XDOTOOL xdotool)

vaquita_add_tests(viewer
  SOURCES commands.cpp lesson.cpp live.cpp space.cpp window.cpp ../cli/workspace.cpp
  LIBRARIES vaquita_rig vaquita_viewer nlohmann_json::nlohmann_json)
add_dependencies(viewer_tests vaquita_cli)
target_include_directories(viewer_tests SYSTEM PRIVATE ${VAQUITA_SDL_INCLUDE_DIRS})
target_compile_definitions(viewer_tests PRIVATE VAQUITA_PROGRAM="$<TARGET_FILE:vaquita_cli>")

# The real window is driven with real key presses and clicks, on a display of its own.
# Where the clicks land depends on the font.
if(VAQUITA_XVFB_RUN AND VAQUITA_XDOTOOL AND VAQUITA_FONT)
  add_test(NAME window COMMAND ${CMAKE_COMMAND} -E env --unset=WAYLAND_DISPLAY
           SDL_RENDER_DRIVER=software SDL_FRAMEBUFFER_ACCELERATION=0
           ${VAQUITA_XVFB_RUN} --auto-servernum "--server-args=-screen 0 1280x720x24 -noreset"
           $<TARGET_FILE:viewer_tests> [window])
  set_tests_properties(window PROPERTIES TIMEOUT 600 COST 100 LABELS shell)
else()
  message(STATUS "The window's tests are left out: they need xvfb-run, xdotool and DejaVu")
endif()
