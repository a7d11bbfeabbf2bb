vaquita_add_tests(conformance SOURCES conformance.cpp)
