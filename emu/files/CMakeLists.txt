find_package(PNG REQUIRED)

target_link_libraries(vaquita PRIVATE PNG::PNG)
target_sources(vaquita PRIVATE
  dff_reader.cpp
  dff_snapshot.cpp
  dff_writer.cpp
  files.cpp
  input.cpp
  png.cpp
  raw.cpp)
