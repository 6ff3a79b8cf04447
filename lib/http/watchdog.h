/* Deadlines for connections. libmicrohttpd's own timeout measures only silence, so a client that
 * sends a byte a second would keep its place for ever. This thread cuts such connections, makes
 * room when idle ones fill the server, and sees refused uploads out. */
#pragma once

#include "base/core.h"

typedef struct Watchdog Watchdog;
typedef struct Watch Watch;

Watchdog *watchdog_start(double timeout_seconds, size_t max_connections);
void watchdog_stop(Watchdog *watchdog); /* and frees it, once every watch has ended */

/* Cuts every connection, as if its time had run out. */
void watchdog_cut_all(Watchdog *watchdog);

/* From a connection's start until just before its socket is closed. It begins idle. */
Watch *watch_begin(Watchdog *watchdog, int socket);
void watch_end(Watch *watch);
int watch_socket(const Watch *watch);

/* Each of these gives the client the whole timeout again. */
void watch_idle(Watch *watch);   /* to send the next request's headers */
void watch_active(Watch *watch); /* to send a body, or read a reply */

/* Bytes of a body buy time, up to the whole timeout. */
void watch_credit(Watch *watch, size_t bytes);

/* The wait is ours, so the client's clock stops; resuming gives back the time that was left. */
void watch_pause(Watch *watch);
void watch_resume(Watch *watch);

/* The reply goes out before the body has come. Closing a socket with unread data resets it, and the
 * client would lose the reply: so what it still sends is read and dropped for a while. */
void watch_linger(Watch *watch);
