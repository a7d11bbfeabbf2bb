/* GX, libogc's graphics library. */
#pragma once

#include <ogc/gx/control.h>
#include <ogc/gx/copies.h>
#include <ogc/gx/indirect.h>
#include <ogc/gx/lighting.h>
#include <ogc/gx/metrics.h>
#include <ogc/gx/pipe.h>
#include <ogc/gx/pixel.h>
#include <ogc/gx/tev.h>
#include <ogc/gx/textures.h>
#include <ogc/gx/transform.h>
#include <ogc/gx/vertices.h>
