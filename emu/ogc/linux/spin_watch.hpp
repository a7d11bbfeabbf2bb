// Notices a loop that waits with no library call in it, such as `while (!ready) {}`. A console's
// interrupts would break into it, but the virtual clock moves only when it is asked to.
#pragma once

namespace vaquita::ogc {

/// From now on, `on_spin` is called again and again while the calling thread goes round a loop that
/// changes neither its registers nor its stack. It is called from a signal handler, which is safe
/// because such a loop is in the middle of nothing. Between two calls the loop goes round again.
void watch_for_spinning(void (*on_spin)());

}  // namespace vaquita::ogc
