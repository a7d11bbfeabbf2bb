// Running out of memory is an error like any other, wherever it happens.
#pragma once

namespace vaquita::cli {

/// Prints the error. It allocates nothing.
void print_out_of_memory();
/// Prints it and exits at once, for where std::bad_alloc cannot be caught.
[[noreturn]] void exit_out_of_memory();
/// From now on, std::terminate does that once an allocation has failed. It is what runs if the
/// failure comes in a destructor, or at the top of a thread.
void exit_on_uncaught_lack_of_memory();

}  // namespace vaquita::cli
