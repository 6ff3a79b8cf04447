/* Answering a request whose body is at hand or on its way: where it runs, and when it is turned
 * away. Private to this layer. */
#pragma once

#include "http/transfer.h"

/* Reads the body and calls the handler, on this thread. Afterwards there is a reply, unless the
 * handler has asked for the database. */
void work_answer(Transfer *transfer);

/* Takes the slot that the request will need, or refuses it. */
void work_admit(Transfer *transfer, SlotType type);
void work_leave_slot(Transfer *transfer);

/* Gives the request to a worker, and its further bytes to the inbox. The inbox is finished at once
 * if the request is refused. */
void work_hand_off(Transfer *transfer, SlotType type);
