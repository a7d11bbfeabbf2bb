find_package(PNG REQUIRED)

vaquita_add_tests(files SOURCES dff.cpp png.cpp raw.cpp LIBRARIES PNG::PNG)
