/* All of libogc's core that a desktop has. docs/source-builds.md lists what is missing. */
#pragma once

#include <ogc/audio.h>
#include <ogc/cache.h>
#include <ogc/color.h>
#include <ogc/conf.h>
#include <ogc/console.h>
#include <ogc/gu.h>
#include <ogc/gx.h>
#include <ogc/irq.h>
#include <ogc/lwp.h>
#include <ogc/message.h>
#include <ogc/mutex.h>
#include <ogc/pad.h>
#include <ogc/semaphore.h>
#include <ogc/si.h>
#include <ogc/system.h>
#include <ogc/texconv.h>
#include <ogc/tpl.h>
#include <ogc/usbgecko.h>
#include <ogc/video.h>
