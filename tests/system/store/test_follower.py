"""A server's index follows the store: through imports, upgrades and restores."""
import subprocess

import pytest

from harness import eventually
from harness.postgres import tool

PASTE = "RuntimeError: mat1 and mat2 shapes cannot be multiplied (4x8 and 9x4)"


def index(server):
    return server.json("/readyz")["index"]


def answer(server):
    return server.classify(PASTE)["threads"]


def test_examples_stand_in_only_while_there_is_no_source(precedent, topics, titles):
    server = precedent.serve()
    assert index(server)["examples"] and precedent.sql("SELECT count(*) FROM topics") == "0"
    precedent.load(topics([1]))
    eventually(lambda: index(server) == {"threads": 1, "complete": True, "examples": False})
    precedent.load(topics([1], "Edited"))
    eventually(lambda: titles(server) == {1: "Edited 1"})
    precedent.run("sources", "remove", "forum.example")
    eventually(lambda: index(server)["examples"] and index(server)["threads"] > 1)


def test_a_replica_that_followed_answers_as_one_that_loaded(precedent, topics):
    follower = precedent.serve()
    precedent.load(topics(range(1, 30)))
    precedent.load(topics(range(20, 41), "Edited"))
    eventually(lambda: index(follower)["threads"] == 40)
    assert answer(follower) and answer(follower) == answer(precedent.serve())


def test_a_change_is_found_without_a_notification(precedent, topics, titles):
    precedent.load(topics([1, 2]))
    server = precedent.serve()
    precedent.sql("DELETE FROM topics WHERE id = 1;"
                  "INSERT INTO changes SELECT max(number) + 1, 1, max(source_id), '{1}' FROM changes")
    eventually(lambda: titles(server).keys() == {2})


def test_a_new_analyser_derives_again_before_it_is_ready_and_spares_the_old(precedent, topics, holding, is_blocked):
    precedent.load(topics(range(1, 601)))
    before = precedent.serve()
    expected = answer(before)
    before.stop()
    precedent.sql("UPDATE threads SET analyser_version = 0, encoded = 'old'; INSERT INTO analysers VALUES (0, now())")
    with holding(precedent, "LOCK posts"):
        server = precedent.serve(wait=False)
        server.wait_until_listening()
        assert is_blocked(precedent) and server.get("/readyz").status == 503
    eventually(lambda: server.get("/readyz").status == 200)
    assert answer(server) == expected
    assert precedent.sql("SELECT count(*) FROM threads GROUP BY analyser_version").split() == ["600", "600"]


def test_a_start_reads_no_post_and_clears_away_a_version_long_unused(precedent, topics, holding):
    precedent.load(topics([1, 2]))
    precedent.sql("""
        INSERT INTO threads SELECT topic_id, source_id, version, true, 'old'
            FROM threads, unnest('{-1, 0}'::int[]) version;
        INSERT INTO analysers VALUES (-1, now() - interval '8 days'), (0, now() - interval '6 days')""")
    with holding(precedent, "LOCK posts"):
        assert index(precedent.serve())["threads"] == 2
    eventually(lambda: precedent.sql("SELECT min(analyser_version) FROM threads") == "0")


@pytest.mark.parametrize("options", [["--single-transaction"], []])
def test_a_restored_backup_is_noticed(precedent, topics, titles, tmp_path, options):
    dump = tmp_path / "precedent.dump"
    precedent.load(topics([1, 2]))
    subprocess.run([tool("pg_dump"), "--format=custom", f"--file={dump}", precedent.database_url], check=True)
    server = precedent.serve()
    precedent.load(topics([2, 3], "Lost"))
    eventually(lambda: 3 in titles(server))
    subprocess.run([tool("pg_restore"), "--clean", "--if-exists", *options, "--no-owner",
                    f"--dbname={precedent.database_url}", dump], check=True)
    precedent.load(topics([4]))
    eventually(lambda: titles(server) == {n: f"Sizes differ in layer {n}" for n in (1, 2, 4)})
