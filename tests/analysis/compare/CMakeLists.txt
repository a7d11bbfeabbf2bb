vaquita_add_tests(compare SOURCES compare.cpp)
