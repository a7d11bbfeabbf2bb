find_package(tinyobjloader REQUIRED)

target_link_libraries(vaquita PRIVATE tinyobjloader::tinyobjloader)
target_sources(vaquita PRIVATE
  animation.cpp
  camera.cpp
  canvas.cpp
  color.cpp
  math.cpp
  painter.cpp
  render.cpp
  texture.cpp
  commands/heap.cpp
  commands/lighting.cpp
  commands/pixels.cpp
  commands/stages.cpp
  commands/texture_units.cpp
  commands/transform.cpp
  commands/writer.cpp
  meshes/geometry.cpp
  meshes/mesh.cpp
  meshes/obj.cpp
  meshes/shapes.cpp
  meshes/topology.cpp
  texels/cmpr.cpp
  texels/palette.cpp
  texels/texture_encoder.cpp)
