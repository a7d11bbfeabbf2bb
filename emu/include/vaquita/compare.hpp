// Comparing images with each other and with golden files. See docs/testing.md.
#pragma once

#include <vaquita/analysis/compare.hpp>
