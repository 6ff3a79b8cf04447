-- What a team knows about its errors, and the jobs that it asked us to keep.

CREATE TABLE notes (
    id         text COLLATE "C" PRIMARY KEY,
    title      text NOT NULL,
    text       text NOT NULL,
    url        text,
    action     text,
    cause      jsonb, -- the parts of an example, from which each release computes its own key
    phrase     text,
    kind       text,
    created_at timestamptz NOT NULL,
    updated_at timestamptz NOT NULL,
    CHECK (num_nonnulls(cause, phrase, kind) = 1)
);

-- One row, which every change to the notes gives a new random token. Servers watch it.
CREATE TABLE notes_revision (token bigint NOT NULL);
INSERT INTO notes_revision VALUES (1);

-- What jobs are listed and counted by. The rows are narrow, since statistics read a week of them.
CREATE TABLE jobs (
    number      bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    at          timestamptz NOT NULL, -- of the first report
    error_key   bigint,
    fingerprint bigint,
    kind        text COLLATE "C" NOT NULL,
    action      text COLLATE "C" NOT NULL,
    outcome     text COLLATE "C" NOT NULL,
    host        text COLLATE "C", -- the culprit's
    labels      jsonb NOT NULL
);
CREATE INDEX jobs_by_time ON jobs (at, number);
CREATE INDEX jobs_by_error_key ON jobs (error_key, at, number);
CREATE INDEX jobs_by_fingerprint ON jobs (fingerprint, at, number);
CREATE INDEX jobs_by_kind ON jobs (kind, at, number);
CREATE INDEX jobs_by_action ON jobs (action, at, number);
CREATE INDEX jobs_by_outcome ON jobs (outcome, at, number);
CREATE INDEX jobs_by_host ON jobs (host, at, number) WHERE host IS NOT NULL;

-- The labels again, to list one label's jobs in their order.
CREATE TABLE job_labels (
    job   bigint NOT NULL REFERENCES jobs ON DELETE CASCADE,
    at    timestamptz NOT NULL,
    name  text COLLATE "C" NOT NULL,
    value text COLLATE "C" NOT NULL,
    PRIMARY KEY (job, name)
);
CREATE INDEX job_labels_by_value ON job_labels (name, value, at, job);

-- The rest of each job. All text from its logs has had its secrets masked.
CREATE TABLE job_records (
    job        bigint PRIMARY KEY REFERENCES jobs ON DELETE CASCADE,
    id         text COLLATE "C" NOT NULL UNIQUE, -- ours, and random
    job_id     text COLLATE "C" UNIQUE,          -- the caller's
    updated_at timestamptz NOT NULL,             -- rises with every report
    reports    bigint NOT NULL,
    rank       integer,                          -- the culprit's
    gpu        integer,
    message    text,
    cause      text,                             -- JSON, as in notes
    content    text NOT NULL                     -- JSON: the merged summary and the excerpt
);

-- The jobs of each day, by error and by host, so that a statistic need not read every job. A
-- job's own transaction only appends to tally_changes: updating a tally would make all jobs with one
-- error wait for each other's commits. A server moves the changes into the tallies every few seconds.
CREATE TABLE error_tallies (
    day       timestamptz NOT NULL,
    error_key bigint NOT NULL,
    jobs      integer NOT NULL,
    PRIMARY KEY (day, error_key)
);
CREATE INDEX error_tallies_emptied ON error_tallies (day) WHERE jobs = 0;

CREATE TABLE host_tallies (
    day    timestamptz NOT NULL,
    host   text COLLATE "C" NOT NULL,
    kind   text COLLATE "C" NOT NULL,
    action text COLLATE "C" NOT NULL,
    jobs   integer NOT NULL,
    PRIMARY KEY (day, host, kind, action)
);
CREATE INDEX host_tallies_emptied ON host_tallies (day) WHERE jobs = 0;

CREATE TABLE tally_changes (
    day       timestamptz NOT NULL,
    error_key bigint,
    host      text COLLATE "C",
    kind      text COLLATE "C" NOT NULL,
    action    text COLLATE "C" NOT NULL,
    jobs      integer NOT NULL -- 1 or -1
);

CREATE FUNCTION tally_job() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF TG_OP <> 'INSERT' THEN
        INSERT INTO tally_changes
        VALUES (date_bin('1 day', OLD.at, 'epoch'), OLD.error_key, OLD.host, OLD.kind, OLD.action, -1);
    END IF;
    IF TG_OP <> 'DELETE' THEN
        INSERT INTO tally_changes
        VALUES (date_bin('1 day', NEW.at, 'epoch'), NEW.error_key, NEW.host, NEW.kind, NEW.action, 1);
    END IF;
    RETURN NULL;
END $$;
CREATE TRIGGER tally AFTER INSERT OR UPDATE OR DELETE ON jobs FOR EACH ROW EXECUTE FUNCTION tally_job();

-- Which count a job is in, so that a later report's better verdict can move it. Null in the
-- receipts of batches, and in those that the first release wrote.
ALTER TABLE failure_receipts
    ADD count_day         timestamptz,
    ADD count_key         bigint,
    ADD without_precedent bigint,
    ADD revision          bigint;

-- Label names that came after the ceiling, so that /stats/labels can say so.
CREATE TABLE failure_labels_refused (
    name text PRIMARY KEY,
    day  timestamptz NOT NULL -- when it last came
);
