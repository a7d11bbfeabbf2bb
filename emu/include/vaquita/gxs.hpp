// Streams as text. See docs/streams.md.
#pragma once

#include <vaquita/stream/gxs.hpp>
