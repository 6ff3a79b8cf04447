#include "server/settings.h"

#define FIELD(name) offsetof(Settings, name)
#define FOR_CRAWL (FOR_SERVE | FOR_SYNC)
#define FOR_STORE (FOR_CRAWL | FOR_IMPORT | FOR_EXPORT | FOR_SOURCES | FOR_CLASSIFY)
#define DAY 86400

/* clang-format off */
const Setting settings_table[] = {
    {"listen", "HOST:PORT", SETTING_TEXT, FIELD(listen), FOR_SERVE | FOR_HEALTH,
     "Where to serve. Port 0 takes any free one.", "127.0.0.1:8080"},

    {"forum", "URL", SETTING_LIST, FIELD(forums), FOR_CRAWL,
     "A Discourse forum to mirror."},
    {"sources", "FILE", SETTING_TEXT, FIELD(sources), FOR_CRAWL,
     "A JSON list of forums, each with its own name, rate, categories and key."},
    {"rate", "N", SETTING_REAL, FIELD(rate), FOR_CRAWL,
     "Requests a second to each host and port.", "1", 0.001, 1e9},
    {"category", "SLUG", SETTING_LIST, FIELD(categories), FOR_CRAWL,
     "Mirror only this category."},
    {"max-topics", "N", SETTING_INTEGER, FIELD(max_topics), FOR_CRAWL,
     "End a pass after fetching this many topics; 0 for no limit.", "0", 0, 1e15},
    {"refresh", NULL, SETTING_SWITCH, FIELD(refresh), FOR_CRAWL,
     "Fetch every topic again."},
    {"sync-interval", "SECONDS", SETTING_REAL, FIELD(sync_interval), FOR_SERVE,
     "The time between passes over each forum.", "600", 0.01, 365 * DAY},
    {"fetch-timeout", "SECONDS", SETTING_REAL, FIELD(fetch_timeout), FOR_CRAWL,
     "The longest that one request to a forum may take.", "30", 0.01, 3600},
    {"contact", "TEXT", SETTING_TEXT, FIELD(contact), FOR_CRAWL,
     "How a forum's staff can reach you; goes in the User-Agent."},
    {"webhook-secret", "SECRET", SETTING_TEXT, FIELD(webhook_secret), FOR_SERVE,
     "The secret that signs the webhooks of the forums given with --forum.", .is_secret = true},

    {"api-keys", "KEYS", SETTING_LIST, FIELD(api_keys), FOR_SERVE,
     "Bearer keys, one of which every caller must send.", .is_secret = true},
    {"cors-origin", "ORIGIN", SETTING_LIST, FIELD(cors_origins), FOR_SERVE,
     "An origin that browsers may call from, or * for any."},
    {"max-body", "BYTES", SETTING_INTEGER, FIELD(max_body), FOR_SERVE,
     "The largest request body, and the most that it may unpack to.", "1073741824", 1, 1e15},
    {"max-connections", "N", SETTING_INTEGER, FIELD(max_connections), FOR_SERVE,
     "Open connections; more wait their turn.", "4096", 1, 1e6},
    {"request-timeout", "SECONDS", SETTING_REAL, FIELD(request_timeout), FOR_SERVE,
     "How long a client may idle, take over its headers, or stall a body.", "30", 0.1, DAY},
    {"threads", "N", SETTING_INTEGER, FIELD(threads), FOR_SERVE,
     "Network threads; 0 for one a core.", "0", 0, 256},
    {"failure-days", "DAYS", SETTING_INTEGER, FIELD(failure_days), FOR_SERVE,
     "How long /stats/failures keeps its counts.", "90", 1, 36500},
    {"shutdown-delay", "SECONDS", SETTING_REAL, FIELD(shutdown_delay), FOR_SERVE,
     "After SIGTERM, how long to go on serving while /readyz fails.", "0", 0, 3600},
    {"shutdown-grace", "SECONDS", SETTING_REAL, FIELD(shutdown_grace), FOR_SERVE,
     "How long the requests in flight then get to finish.", "20", 0, 3600},

    {"source", "URL", SETTING_TEXT, FIELD(source), FOR_IMPORT,
     "The forum that the topics came from. Required."},
    {"name", "NAME", SETTING_TEXT, FIELD(name), FOR_IMPORT,
     "The source's name, instead of one made from its URL."},
    {"source", "NAME", SETTING_TEXT, FIELD(source), FOR_EXPORT,
     "The source to write. Required if there are several."},

    {"json", NULL, SETTING_SWITCH, FIELD(json), FOR_CLASSIFY | FOR_SOURCES,
     "Print JSON, as the service replies."},
    {"server", "URL", SETTING_TEXT, FIELD(server), FOR_CLASSIFY,
     "Ask this running service, instead of reading the database."},
    {"api-key", "KEY", SETTING_TEXT, FIELD(api_key), FOR_CLASSIFY,
     "The key to send to --server.", .is_secret = true},
    {"limit", "N", SETTING_INTEGER, FIELD(limit), FOR_CLASSIFY,
     "How many threads to list.", "5", 0, 50},
    {"source", "NAME", SETTING_TEXT, FIELD(source), FOR_CLASSIFY,
     "List only this source's threads."},
    {"unresolved", NULL, SETTING_SWITCH, FIELD(unresolved), FOR_CLASSIFY,
     "List threads that nobody solved, too."},
    {"related", NULL, SETTING_SWITCH, FIELD(related), FOR_CLASSIFY,
     "List threads that are unlikely to help, too."},
    {"exit-code", "N", SETTING_INTEGER, FIELD(exit_code), FOR_CLASSIFY,
     "The job's exit code, which speaks when its log is silent.", NULL, INT32_MIN + 1.0, UINT32_MAX},

    {"data", "DIR", SETTING_TEXT, FIELD(data), FOR_STORE,
     "The private PostgreSQL cluster's folder: $XDG_DATA_HOME/precedent, or as root "
     "/var/lib/precedent."},
    {"database-url", "URL", SETTING_TEXT, FIELD(database_url), FOR_STORE,
     "A PostgreSQL server to use instead. One with a password belongs in DATABASE_URL."},
    {"database-connections", "N", SETTING_INTEGER, FIELD(database_connections), FOR_SERVE,
     "The size of the connection pool.", "8", 2, 256},
    {"database-wait", "SECONDS", SETTING_REAL, FIELD(database_wait), FOR_STORE,
     "How long to wait, at start, for a server that is not up yet.", "10", 0, DAY},
    {"log-level", "debug|info|warning|error", SETTING_CHOICE, FIELD(log_level), FOR_STORE,
     "The least that is logged; info has a line for each request.", "info"},
    {"log-format", "text|json", SETTING_CHOICE, FIELD(log_format), FOR_STORE,
     "The form of each line on standard error.", "text"},
};
/* clang-format on */

const size_t settings_count = COUNT_OF(settings_table);
