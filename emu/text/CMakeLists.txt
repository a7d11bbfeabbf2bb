target_sources(vaquita PRIVATE
  assembler.cpp
  command_statements.cpp
  data_statements.cpp
  disassembler.cpp
  equation.cpp
  follower.cpp
  lexer.cpp
  printer.cpp
  values.cpp
  vertices.cpp
  vocabulary.cpp)
