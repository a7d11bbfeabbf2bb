# Fails if the code that makes frames calls a function of the C library whose result IEEE 754 leaves
# open. Use emu/base/trigonometry.hpp instead. Exact functions, such as sqrt and floor, are fine.
#
#   cmake -DNM=nm "-DFILES=library.a|object.o" -P libm_calls.cmake
cmake_minimum_required(VERSION 3.21)

set(inexact "a?(sin|cos|tan)h?|sincos|atan2|exp(2|10|m1)?|log(2|10|1p)?|pow|cbrt|hypot|erfc?|[lt]gamma")
# The GPU rounds pow to 8 bits for its gamma tables, and no entry lies near a rounding boundary.
set(allowed "vaquita_gpu\\.a:.*(pixel|copy).* _?pow$")

string(REPLACE "|" ";" files "${FILES}")
execute_process(COMMAND ${NM} -A -u ${files} OUTPUT_VARIABLE output COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL "[^\n]+" calls "${output}")
list(FILTER calls INCLUDE REGEX " _*(${inexact})[fl]?$")
list(FILTER calls EXCLUDE REGEX "${allowed}")
if(calls)
  list(JOIN calls "\n  " lines)
  message(FATAL_ERROR "These calls may give another result on another machine:\n  ${lines}")
endif()
