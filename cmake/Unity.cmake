# In a unity build, each folder of the library is one translation unit. File-local names need then
# be unique only within their folder, and an edit rebuilds only that folder.
get_target_property(library_sources vaquita SOURCES)
list(FILTER library_sources INCLUDE REGEX "\\.cpp$")
foreach(source ${library_sources})
  cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY ${PROJECT_SOURCE_DIR}/emu)
  file(RELATIVE_PATH relative ${PROJECT_SOURCE_DIR}/emu ${source})
  string(REGEX MATCH "^[a-z]+" folder ${relative})
  set_source_files_properties(${source} TARGET_DIRECTORY vaquita PROPERTIES UNITY_GROUP "${folder}")
endforeach()
set_target_properties(vaquita PROPERTIES UNITY_BUILD_MODE GROUP)
