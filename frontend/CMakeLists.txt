add_subdirectory(viewer)
add_subdirectory(homebrew)
add_subdirectory(cli)
