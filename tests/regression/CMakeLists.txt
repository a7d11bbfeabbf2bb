vaquita_add_tests(regression SOURCES compare.cpp)
