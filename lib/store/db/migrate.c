#include "store/db/migrate.h"

#include "base/asset.h"
#include "base/log.h"

#include <assert.h>

#define MIGRATION_LOCK 0x707263644D494752 /* "prcdMIGR" */

extern const AssetList migrations;

/* 001_topics.sql is version 1. */
static int64_t version_of(const Asset *migration)
{
    Str name = str_from(migration->name);
    int64_t version = 0;
    bool is_numbered = str_to_int(str_cut(&name, '_'), &version);
    assert(is_numbered);
    return version;
}

static bool check_encoding(Db *db, Error *error)
{
    DbRows row;
    if (!db_query_row(db, SQL("SELECT current_setting('server_encoding')"), &row, error))
        return false;
    Str encoding = db_text_at(&row, 0);
    return str_equal(encoding, S("UTF8")) || str_equal(encoding, S("SQL_ASCII")) ||
           FAIL(error, ERROR_FAILED,
                "the database's encoding is %s, which cannot hold every post: create it with "
                "ENCODING 'UTF8'",
                encoding.ptr);
}

/* CREATE IF NOT EXISTS would need the right to create even when there is nothing to do. */
static bool ensure_version_table(Db *db, Error *error)
{
    DbRows row;
    if (!db_query_row(db, SQL("SELECT to_regclass('schema_migrations') IS NOT NULL"), &row, error))
        return false;
    return db_bool_at(&row, 0) || db_script(db,
                                            "CREATE TABLE schema_migrations ("
                                            "  version integer PRIMARY KEY,"
                                            "  applied_at timestamptz NOT NULL DEFAULT now())",
                                            error);
}

static bool refuse_newer_schema(Db *db, Error *error)
{
    DbRows row;
    if (!db_query_row(db, SQL("SELECT max(version) FROM schema_migrations"), &row, error))
        return false;
    int64_t found = db_int_at(&row, 0), known = version_of(&migrations.items[migrations.count - 1]);
    return found <= known ||
           FAIL(error, ERROR_FAILED,
                "the database's schema is version %lld, newer than this program's %lld: upgrade "
                "precedent, or restore a backup from before the upgrade",
                (long long)found, (long long)known);
}

static bool apply_if_missing(Db *db, const Asset *migration, Error *error)
{
    if (!db_run(db,
                SQL("INSERT INTO schema_migrations (version) VALUES ($1) ON CONFLICT DO NOTHING",
                    db_int(version_of(migration))),
                error))
        return false;
    if (!db_affected(db))
        return true;
    log_debug("migrating", "file", migration->name);
    if (db_script(db, migration->content.ptr, error))
        return true;
    error_add_context(error, "cannot apply the migration %s", migration->name);
    return false;
}

static bool apply_all(Db *db, void *context, Error *error)
{
    (void)context;
    db_be_patient(db);
    bool ok = db_lock(db, MIGRATION_LOCK, error) && ensure_version_table(db, error) &&
              refuse_newer_schema(db, error);
    for (size_t i = 0; ok && i < migrations.count; i++)
        ok = apply_if_missing(db, &migrations.items[i], error);
    return ok;
}

bool migrate(Db *db, Error *error)
{
    return check_encoding(db, error) && db_transact(db, apply_all, NULL, error);
}
