// Opening streams from files of any kind. See docs/cli.md for the kinds.
#pragma once

#include <vaquita/stream/input.hpp>
