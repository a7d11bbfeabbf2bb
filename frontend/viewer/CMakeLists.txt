find_package(fmt REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(VAQUITA_SDL REQUIRED sdl2>=2.0.18)

# Packages of Dear ImGui agree on little but the names of its header and its library.
find_path(VAQUITA_IMGUI_INCLUDE_DIR imgui.h PATH_SUFFIXES imgui REQUIRED)
find_library(VAQUITA_IMGUI_LIBRARY imgui REQUIRED)
set(imgui_libraries ${VAQUITA_IMGUI_LIBRARY})
if(VAQUITA_IMGUI_LIBRARY MATCHES "\\.a$")
  # Debian's static library leaves out the stb code that it calls.
  pkg_check_modules(VAQUITA_IMGUI imgui)
  list(APPEND imgui_libraries ${VAQUITA_IMGUI_LINK_LIBRARIES})
endif()

find_file(VAQUITA_FONT DejaVuSansMono.ttf
  PATH_SUFFIXES share/fonts/truetype/dejavu share/fonts/dejavu-sans-mono-fonts share/fonts/TTF fonts
  DOC "The window's font. Without it, the window uses ImGui's own.")
# It goes into the program, as a string.
if(VAQUITA_FONT)
  file(READ ${VAQUITA_FONT} font_bytes HEX)
  string(REGEX REPLACE ".." "\\\\x\\0" font_bytes "${font_bytes}")
endif()
configure_file(window/font.cpp.in font.cpp @ONLY)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(vaquita_viewer STATIC ${sources} ${CMAKE_CURRENT_BINARY_DIR}/font.cpp)
add_library(vaquita::viewer ALIAS vaquita_viewer)
target_include_directories(vaquita_viewer
  PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
  PRIVATE ${VAQUITA_PRIVATE_INCLUDES})
target_include_directories(vaquita_viewer SYSTEM PRIVATE
  ${VAQUITA_IMGUI_INCLUDE_DIR} ${VAQUITA_SDL_INCLUDE_DIRS})
# Otherwise SDL.h would rename main on Windows, in whatever includes it.
target_compile_definitions(vaquita_viewer INTERFACE $<BUILD_INTERFACE:SDL_MAIN_HANDLED>)
target_link_libraries(vaquita_viewer
  PUBLIC vaquita
  PRIVATE fmt::fmt ${imgui_libraries} ${VAQUITA_SDL_LINK_LIBRARIES})
