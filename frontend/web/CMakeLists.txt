# The page. `cmake --install` gathers index.html and its files in one folder, for any host to serve.
find_package(fmt REQUIRED)

add_executable(vaquita_web main.cpp)
set_target_properties(vaquita_web PROPERTIES OUTPUT_NAME vaquita)
target_include_directories(vaquita_web PRIVATE ${VAQUITA_PRIVATE_INCLUDES})
target_include_directories(vaquita_web SYSTEM PRIVATE
  ${VAQUITA_IMGUI_INCLUDE_DIR} ${VAQUITA_SDL_INCLUDE_DIRS})
target_link_libraries(vaquita_web PRIVATE vaquita_roms vaquita_viewer fmt::fmt)
target_link_options(vaquita_web PRIVATE
  --no-entry -sENVIRONMENT=web -sMODULARIZE -sEXPORT_NAME=loadVaquita
  -sEXPORTED_RUNTIME_METHODS=ccall,FS,getExceptionMessage -sEXPORT_EXCEPTION_HANDLING_HELPERS
  -sGL_ENABLE_GET_PROC_ADDRESS -sDYNAMIC_EXECUTION=0)

install(TARGETS vaquita_web DESTINATION .)
install(FILES $<TARGET_FILE_DIR:vaquita_web>/vaquita.wasm
  index.html page.css page.js address.js files.js keys.js DESTINATION .)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION licences RENAME vaquita.txt)
install(FILES ${EMSCRIPTEN_ROOT_PATH}/LICENSE DESTINATION licences RENAME emscripten.txt)
if(VAQUITA_LICENCES)
  install(DIRECTORY ${VAQUITA_LICENCES}/ DESTINATION licences)
endif()

# For tests/ports/same-hashes.
add_executable(vaquita_hashes ${PROJECT_SOURCE_DIR}/tests/ports/web/hashes.cpp)
set_target_properties(vaquita_hashes PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_include_directories(vaquita_hashes PRIVATE ${VAQUITA_PRIVATE_INCLUDES})
target_link_libraries(vaquita_hashes PRIVATE vaquita_roms fmt::fmt)
target_link_options(vaquita_hashes PRIVATE -sENVIRONMENT=node -sNODERAWFS -sEXIT_RUNTIME)
