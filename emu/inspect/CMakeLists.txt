target_sources(vaquita PRIVATE
  edits.cpp
  explain_fragment.cpp
  explain_vertex.cpp
  heat_view.cpp
  inspector.cpp
  line_view.cpp
  pixel_history.cpp
  reel.cpp
  report.cpp
  resources.cpp
  session.cpp
  views.cpp)
