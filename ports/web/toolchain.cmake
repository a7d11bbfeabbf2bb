# Emscripten, as found on the PATH. Node.js runs what it makes, apart from the page.
execute_process(COMMAND em-config EMSCRIPTEN_ROOT
  OUTPUT_VARIABLE emscripten OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
include(${emscripten}/cmake/Modules/Platform/Emscripten.cmake)
if(EMSCRIPTEN_VERSION VERSION_LESS 3.1.58)
  message(FATAL_ERROR "Vaquita needs Emscripten 3.1.58 or later, not ${EMSCRIPTEN_VERSION}.")
endif()

# Exceptions are WebAssembly's own, which cost nothing until one is thrown. libpng's longjmp has to
# be of the same kind.
set(CMAKE_C_FLAGS_INIT "-fwasm-exceptions")
set(CMAKE_CXX_FLAGS_INIT "-fwasm-exceptions")

# The stack is as large as on Linux. Memory grows as needed, and running out throws std::bad_alloc.
set(CMAKE_EXE_LINKER_FLAGS_INIT "-sSTACK_SIZE=8MB -sINITIAL_MEMORY=64MB -sALLOW_MEMORY_GROWTH -sWASM_BIGINT")

# The objects are optimised already, so linking at -O1 saves Binaryen's passes over them. Asking for
# assertions picks the C library that comes built, where another would take a minute to compile.
set(CMAKE_EXE_LINKER_FLAGS_RELEASE_INIT "-O1 -sASSERTIONS")

# The C library has stand-ins for threads. A trial link would first build more of Emscripten's libraries.
set(CMAKE_HAVE_LIBC_PTHREAD TRUE)
