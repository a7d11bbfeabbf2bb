/* Message queues. */
#pragma once

#include <gctypes.h>

#define MQ_BOX_NULL 0xffffffff
#define MQ_ERROR_SUCCESSFUL 0
#define MQ_ERROR_TOOMANY (-5)
#define MQ_MSG_BLOCK 0
#define MQ_MSG_NOBLOCK 1

typedef u32 mqbox_t;
typedef void* mqmsg_t;

VAQUITA_C_BEGIN

s32 MQ_Init(mqbox_t* queue, u32 capacity);
void MQ_Close(mqbox_t queue);
/* As in libogc, sending to a full queue fails, whatever the flags say. */
BOOL MQ_Send(mqbox_t queue, mqmsg_t message, u32 flags);
BOOL MQ_Jam(mqbox_t queue, mqmsg_t message, u32 flags);
BOOL MQ_Receive(mqbox_t queue, mqmsg_t* message, u32 flags);

VAQUITA_C_END
