SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
CREATE FUNCTION public.tally_job() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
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
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE public.analysers (
    version integer NOT NULL,
    seen_at timestamp with time zone NOT NULL
);
CREATE TABLE public.changes (
    number bigint NOT NULL,
    token bigint NOT NULL,
    source_id integer NOT NULL,
    topic_ids bigint[] NOT NULL
);
CREATE TABLE public.crawl_fixes (
    topic_id bigint NOT NULL,
    source_id integer NOT NULL,
    url text NOT NULL,
    title text NOT NULL,
    merged_at timestamp with time zone NOT NULL
);
CREATE TABLE public.crawl_parts (
    topic_id bigint NOT NULL,
    source_id integer NOT NULL,
    id bigint NOT NULL,
    comment_count bigint NOT NULL,
    json text NOT NULL
);
CREATE TABLE public.crawl_topics (
    topic_id bigint NOT NULL,
    source_id integer NOT NULL,
    category_id bigint,
    digest bigint,
    is_solved boolean,
    sweep bigint,
    priority smallint,
    hints bigint DEFAULT 0 NOT NULL,
    failed_at timestamp with time zone,
    refresh_at timestamp with time zone
)
WITH (fillfactor='80');
CREATE TABLE public.crawl_walks (
    source_id integer NOT NULL,
    path text NOT NULL,
    next_page bigint NOT NULL,
    last_topic_id bigint NOT NULL,
    outcome smallint NOT NULL,
    next_path text DEFAULT ''::text NOT NULL,
    comment_count bigint DEFAULT 0 NOT NULL
);
CREATE TABLE public.crawls (
    source_id integer NOT NULL,
    scope bigint DEFAULT 0 NOT NULL,
    watermark timestamp with time zone,
    sweep bigint DEFAULT 0 NOT NULL,
    is_sweeping boolean DEFAULT false NOT NULL,
    sweeps_owed integer DEFAULT 0 NOT NULL,
    sweep_pages bigint DEFAULT 0 NOT NULL,
    has_gap boolean DEFAULT false NOT NULL,
    swept_at timestamp with time zone,
    sitemap_read_at timestamp with time zone,
    refreshed_at timestamp with time zone,
    completed_at timestamp with time zone,
    synced_at timestamp with time zone,
    seconds_per_topic double precision DEFAULT 0 NOT NULL,
    last_error text,
    waiting_until timestamp with time zone
);
CREATE TABLE public.error_tallies (
    day timestamp with time zone NOT NULL,
    error_key bigint NOT NULL,
    jobs integer NOT NULL
);
CREATE TABLE public.failure_counts (
    day timestamp with time zone NOT NULL,
    key bigint NOT NULL,
    kind text NOT NULL COLLATE pg_catalog."C",
    fingerprint text NOT NULL COLLATE pg_catalog."C",
    labels jsonb NOT NULL,
    first_at timestamp with time zone NOT NULL,
    last_at timestamp with time zone NOT NULL,
    count bigint NOT NULL,
    without_precedent bigint NOT NULL
);
CREATE TABLE public.failure_labels (
    name text NOT NULL,
    value text NOT NULL,
    day timestamp with time zone NOT NULL
);
CREATE TABLE public.failure_labels_refused (
    name text NOT NULL,
    day timestamp with time zone NOT NULL
);
CREATE TABLE public.failure_receipts (
    hash bigint NOT NULL,
    day timestamp with time zone NOT NULL,
    count_day timestamp with time zone,
    count_key bigint,
    without_precedent bigint,
    revision bigint
);
CREATE TABLE public.host_tallies (
    day timestamp with time zone NOT NULL,
    host text NOT NULL COLLATE pg_catalog."C",
    kind text NOT NULL COLLATE pg_catalog."C",
    action text NOT NULL COLLATE pg_catalog."C",
    jobs integer NOT NULL
);
CREATE TABLE public.job_labels (
    job bigint NOT NULL,
    at timestamp with time zone NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C",
    value text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.job_records (
    job bigint NOT NULL,
    id text NOT NULL COLLATE pg_catalog."C",
    job_id text COLLATE pg_catalog."C",
    updated_at timestamp with time zone NOT NULL,
    reports bigint NOT NULL,
    rank integer,
    gpu integer,
    message text,
    cause text,
    content text NOT NULL
);
CREATE TABLE public.jobs (
    number bigint NOT NULL,
    at timestamp with time zone NOT NULL,
    error_key bigint,
    fingerprint bigint,
    kind text NOT NULL COLLATE pg_catalog."C",
    action text NOT NULL COLLATE pg_catalog."C",
    outcome text NOT NULL COLLATE pg_catalog."C",
    host text COLLATE pg_catalog."C",
    labels jsonb NOT NULL
);
ALTER TABLE public.jobs ALTER COLUMN number ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.jobs_number_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.notes (
    id text NOT NULL COLLATE pg_catalog."C",
    title text NOT NULL,
    text text NOT NULL,
    url text,
    action text,
    cause jsonb,
    phrase text,
    kind text,
    created_at timestamp with time zone NOT NULL,
    updated_at timestamp with time zone NOT NULL,
    CONSTRAINT notes_check CHECK ((num_nonnulls(cause, phrase, kind) = 1))
);
CREATE TABLE public.notes_revision (
    token bigint NOT NULL
);
CREATE TABLE public.posts (
    topic_id bigint NOT NULL,
    source_id integer NOT NULL,
    number integer NOT NULL,
    id bigint NOT NULL,
    reply_to integer NOT NULL,
    likes integer NOT NULL,
    is_accepted boolean NOT NULL,
    created_at timestamp with time zone,
    author text NOT NULL,
    cooked text NOT NULL,
    raw text NOT NULL,
    url text NOT NULL,
    author_role smallint DEFAULT 0 NOT NULL,
    dislikes integer DEFAULT 0 NOT NULL,
    is_pinned boolean DEFAULT false NOT NULL
);
CREATE TABLE public.schema_migrations (
    version integer NOT NULL,
    applied_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE public.sources (
    id integer NOT NULL,
    name text NOT NULL,
    url text NOT NULL,
    is_in_first_crawl boolean DEFAULT false NOT NULL,
    type smallint DEFAULT 0 NOT NULL
);
ALTER TABLE public.sources ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.sources_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.tally_changes (
    day timestamp with time zone NOT NULL,
    error_key bigint,
    host text COLLATE pg_catalog."C",
    kind text NOT NULL COLLATE pg_catalog."C",
    action text NOT NULL COLLATE pg_catalog."C",
    jobs integer NOT NULL
);
CREATE TABLE public.threads (
    topic_id bigint NOT NULL,
    source_id integer NOT NULL,
    analyser_version integer NOT NULL,
    is_resolved boolean NOT NULL,
    encoded bytea NOT NULL,
    duplicate_of bigint
)
WITH (toast_tuple_target='8160');
CREATE TABLE public.topics (
    id bigint NOT NULL,
    source_id integer NOT NULL,
    digest bigint NOT NULL,
    is_crawled boolean NOT NULL,
    category_id bigint NOT NULL,
    views bigint NOT NULL,
    created_at timestamp with time zone,
    title text NOT NULL,
    slug text NOT NULL,
    url text NOT NULL,
    tags jsonb NOT NULL,
    issue_state smallint DEFAULT 0 NOT NULL,
    closed_at timestamp with time zone,
    closed_by text DEFAULT ''::text NOT NULL,
    change_url text DEFAULT ''::text NOT NULL,
    change_title text DEFAULT ''::text NOT NULL
);
COPY public.analysers (version, seen_at) FROM stdin;
2	2026-12-25 18:36:41.957947+00
\.
COPY public.changes (number, token, source_id, topic_ids) FROM stdin;
1	27456456528412672	1	{}
2	3822676763177638912	1	{1,2,3,4,5,6}
3	3965880700870131712	2	{}
4	2388024951116171264	2	{}
5	1251021289349899264	2	{3}
6	2392499998035971072	2	{2}
7	2757658180094360576	2	{1}
8	3495571977895842816	2	{}
9	1655780940536183808	3	{}
10	1653042025211344896	3	{}
11	692083338613996544	3	{3}
12	519178939393563648	3	{3}
13	3519282355915325440	3	{1}
14	1264178655468493824	3	{3}
15	404112199466565632	3	{}
\.
COPY public.crawl_fixes (topic_id, source_id, url, title, merged_at) FROM stdin;
1	3	http://127.0.0.1:45873/acme/trainer/pull/2	Mend the loader	2019-01-01 00:35:00+00
\.
COPY public.crawl_parts (topic_id, source_id, id, comment_count, json) FROM stdin;
\.
COPY public.crawl_topics (topic_id, source_id, category_id, digest, is_solved, sweep, priority, hints, failed_at, refresh_at) FROM stdin;
3	2	1	2811047508180255881	t	1	\N	0	\N	2027-01-24 18:36:41.616+00
2	2	1	6062175405002980783	t	1	\N	0	\N	2027-01-24 18:36:41.634+00
1	2	1	7175204066108173502	t	1	\N	0	\N	2027-01-24 18:36:41.64+00
3	3	\N	8276954120970854742	f	1	\N	0	\N	2027-12-25 18:36:41.758+00
1	3	\N	-946011447430630184	f	1	\N	0	\N	2027-12-25 18:36:41.781+00
\.
COPY public.crawl_walks (source_id, path, next_page, last_topic_id, outcome, next_path, comment_count) FROM stdin;
2	/latest.json?order=created&solved=yes	1	1	1		0
2	/latest.json?order=created	1	1	1		0
3	issues	1	0	1		3
3	comments	1	0	1		0
\.
COPY public.crawls (source_id, scope, watermark, sweep, is_sweeping, sweeps_owed, sweep_pages, has_gap, swept_at, sitemap_read_at, refreshed_at, completed_at, synced_at, seconds_per_topic, last_error, waiting_until) FROM stdin;
2	1	2012-01-01 06:00:00+00	1	f	0	2	f	2026-12-25 18:36:41.614+00	2026-12-25 18:36:41.61+00	2026-12-25 18:36:41.605+00	2026-12-25 18:36:41.646+00	2026-12-25 18:36:41.646+00	0.0022164447469501265	\N	\N
3	1	2019-01-01 01:03:00+00	1	f	0	1	f	2026-12-25 18:36:41.754+00	\N	2026-12-25 18:36:41.75+00	2026-12-25 18:36:41.792+00	2026-12-25 18:36:41.792+00	0.0024734737350289287	\N	\N
\.
COPY public.error_tallies (day, error_key, jobs) FROM stdin;
\.
COPY public.failure_counts (day, key, kind, fingerprint, labels, first_at, last_at, count, without_precedent) FROM stdin;
2026-12-25 00:00:00+00	9076098157468371732	gpu_hardware	f2d11d9d4e2c451e	{"team": "speech"}	2026-12-25 18:36:42.038+00	2026-12-25 18:36:42.038+00	1	1
2026-12-25 00:00:00+00	7554077492198555046	target_out_of_range	ab1ef754ccc26412	{}	2026-12-25 18:36:42.059+00	2026-12-25 18:36:42.059+00	1	0
2026-12-25 00:00:00+00	-8210081573666048318	other	c51bc5cde5f800c2	{}	2026-12-25 18:36:42.067+00	2026-12-25 18:36:42.067+00	1	1
2026-12-25 00:00:00+00	4524476347372061269	matmul_shape	08ca8c16ab90b1db	{"team": "vision"}	2026-12-25 18:36:42.159+00	2026-12-25 18:36:42.159+00	1	0
\.
COPY public.failure_labels (name, value, day) FROM stdin;
team	speech	2026-12-25 00:00:00+00
team	vision	2026-12-25 00:00:00+00
\.
COPY public.failure_labels_refused (name, day) FROM stdin;
\.
COPY public.failure_receipts (hash, day, count_day, count_key, without_precedent, revision) FROM stdin;
4673146368235252246	2026-12-25 00:00:00+00	\N	\N	\N	\N
-990882031225224928	2026-12-25 00:00:00+00	2026-12-25 00:00:00+00	9076098157468371732	1	1798223802051
1582981968361640541	2026-12-25 00:00:00+00	2026-12-25 00:00:00+00	-8210081573666048318	1	1798223802067
-2419174085029138965	2026-12-25 00:00:00+00	2026-12-25 00:00:00+00	4524476347372061269	0	0
\.
COPY public.host_tallies (day, host, kind, action, jobs) FROM stdin;
\.
COPY public.job_labels (job, at, name, value) FROM stdin;
1	2026-12-25 18:36:42.038+00	team	speech
\.
COPY public.job_records (job, id, job_id, updated_at, reports, rank, gpu, message, cause, content) FROM stdin;
1	7f0855468bed35b2a819e4f25154c901	two-nodes	2026-12-25 18:36:42.051+00	2	\N	\N	NVRM: Xid (PCI:0000:3b:00): 79, pid=4242, name=python, GPU has fallen off the bus.	{"message":"NVRM: Xid (PCI:0000:3b:00): 79, pid=4242, name=python, GPU has fallen off the bus."}\n	{"summary":{"files":[["","gpu-040",0,false,false,false,false,0,0,[951905400,0,false,false],[951905400,0,false,false],null],["","gpu-041",0,false,false,false,false,0,0,null,null,null]],"errors":[{"type":"","message":"Watchdog caught collective operation timeout: WorkNCCL(SeqNum=4, OpType=ALLREDUCE, Timeout(ms)=600000) ran for 600003 milliseconds before timing out.","frames":[],"count":1,"process":[0,-1,-1,-1,""],"reporters":[[0,[0,-1,-1,-1,""]]],"file":0,"line":1,"order":1,"output":0,"test":"","evidence":2,"sequel":0,"link":null,"is_assertion":false,"is_shutdown_noise":false,"is_logged":false,"is_uncaught":false,"is_kernels":false,"is_dated":true,"at":[951905400,0,false,false],"before":[951905400,0,false,false],"identity":[-6114363941400250597,-4700406704907857075]},{"type":"","message":"NVRM: Xid (PCI:0000:3b:00): 79, pid=4242, name=python, GPU has fallen off the bus.","frames":[],"count":1,"process":[-1,-1,-1,4242,""],"reporters":[[1,[-1,-1,-1,4242,""]]],"file":1,"line":1,"order":1,"output":0,"test":"","evidence":2,"sequel":0,"link":null,"is_assertion":false,"is_shutdown_noise":false,"is_logged":false,"is_uncaught":false,"is_kernels":true,"is_dated":false,"at":null,"before":null,"identity":[-949945484939868898,-6327720661076109475]}],"errors_omitted":0,"observations":[[6,0,1,[0,-1,-1,-1,""],4,-1,"ALLREDUCE"],[0,0,1,[0,-1,-1,-1,""],0,0,""],[0,1,1,[-1,-1,-1,4242,""],0,0,""]],"skipped":[],"dumps":{"groups":{},"ranks":{}},"opening":"NVRM\\n","opening_file":"","exit_code":134,"state":"FAILED","started_at":null},"excerpt":[{"file":null,"host":"gpu-040","lines":[{"number":1,"text":"[rank0]:[E301 10:10:00.5 ProcessGroupNCCL.cpp:616] [Rank 0] Watchdog caught collective operation timeout: WorkNCCL(SeqNum=4, OpType=ALLREDUCE, Timeout(ms)=600000) ran for 600003 milliseconds before timing out.","in_error":true}]},{"file":null,"host":"gpu-041","lines":[{"number":1,"text":"[8123.456789] NVRM: Xid (PCI:0000:3b:00): 79, pid=4242, name=python, GPU has fallen off the bus.","in_error":true}]}],"reports":[3015327562321921588,-2158674383566178138]}
2	4d8bc7a82eec0773bb74a6749d654fde	\N	2026-12-25 18:36:42.059+00	1	\N	\N	Assertion `t >= 0 && t < n_classes` failed.	{"message":"Assertion `t >= 0 && t < n_classes` failed.","file":"../aten/src/ATen/native/cuda/Loss.cu","line":240,"function":"nll_loss_forward_reduce_cuda_kernel_2d"}\n	{"summary":{"files":[["","",0,false,false,false,false,0,0,null,null,null]],"errors":[{"type":"","message":"Assertion `t >= 0 && t < n_classes` failed.","frames":[["../aten/src/ATen/native/cuda/Loss.cu",240,"nll_loss_forward_reduce_cuda_kernel_2d",""]],"count":1,"process":[-1,-1,-1,-1,""],"reporters":[[0,[-1,-1,-1,-1,""]]],"file":0,"line":2,"order":1,"output":1,"test":"","evidence":3,"sequel":0,"link":null,"is_assertion":true,"is_shutdown_noise":false,"is_logged":false,"is_uncaught":false,"is_kernels":false,"is_dated":false,"at":null,"before":null,"identity":[-6116179300337949678,3739529242888944292]},{"type":"RuntimeError","message":"CUDA error: device-side assert triggered","frames":[["train.py",88,"step","loss.backward()  # 100% + 5%25 & more"]],"count":1,"process":[-1,-1,-1,-1,""],"reporters":[[0,[-1,-1,-1,-1,""]]],"file":0,"line":6,"order":3,"output":1,"test":"","evidence":3,"sequel":0,"link":null,"is_assertion":false,"is_shutdown_noise":false,"is_logged":false,"is_uncaught":false,"is_kernels":false,"is_dated":false,"at":null,"before":null,"identity":[6471663197240308594,-315268722332779344]}],"errors_omitted":0,"observations":[],"skipped":[],"dumps":{"groups":{},"ranks":{}},"opening":".backward(\\nCUDA error\\n","opening_file":"","exit_code":-2147483648,"state":null,"started_at":null},"excerpt":[{"file":null,"host":null,"lines":[{"number":1,"text":"export PASSWORD=REDACTED","in_error":false},{"number":2,"text":"../aten/src/ATen/native/cuda/Loss.cu:240: nll_loss_forward_reduce_cuda_kernel_2d: block: [0,0,0], thread: [3,0,0] Assertion `t >= 0 && t < n_classes` failed.","in_error":true},{"number":3,"text":"Traceback (most recent call last):","in_error":true},{"number":4,"text":"  File \\"train.py\\", line 88, in step","in_error":true},{"number":5,"text":"    loss.backward()  # 100% + 5%25 & more","in_error":true},{"number":6,"text":"RuntimeError: CUDA error: device-side assert triggered","in_error":true}]}],"reports":[7909256898959332803]}
3	8d8940b2d5b4cb73a973af44fba99482	noted	2026-12-25 18:36:42.067+00	1	\N	\N	the quota daemon on mds1 went away	{"message":"the quota daemon on mds1 went away"}\n	{"summary":{"files":[["","",0,false,false,false,false,0,0,null,null,null]],"errors":[{"type":"","message":"the quota daemon on mds1 went away","frames":[],"count":1,"process":[-1,-1,-1,-1,""],"reporters":[[0,[-1,-1,-1,-1,""]]],"file":0,"line":1,"order":1,"output":0,"test":"","evidence":2,"sequel":0,"link":null,"is_assertion":false,"is_shutdown_noise":false,"is_logged":false,"is_uncaught":false,"is_kernels":false,"is_dated":false,"at":null,"before":null,"identity":[-4243580735749357374,-8674429473753371362]}],"errors_omitted":0,"observations":[],"skipped":[],"dumps":{"groups":{},"ranks":{}},"opening":"","opening_file":"","exit_code":-2147483648,"state":null,"started_at":null},"excerpt":[{"file":null,"host":null,"lines":[{"number":1,"text":"the quota daemon on mds1 went away","in_error":true}]}],"reports":[-8009829098684565080]}
\.
COPY public.jobs (number, at, error_key, fingerprint, kind, action, outcome, host, labels) FROM stdin;
1	2026-12-25 18:36:42.038+00	-6327720661076109475	-949945484939868898	gpu_hardware	check_node	failed	gpu-041	{"team": "speech"}
2	2026-12-25 18:36:42.059+00	3739529242888944292	-6116179300337949678	target_out_of_range	fix_code	failed	\N	{}
3	2026-12-25 18:36:42.067+00	-8674429473753371362	-4243580735749357374	other	retry	failed	\N	{}
\.
COPY public.notes (id, title, text, url, action, cause, phrase, kind, created_at, updated_at) FROM stdin;
041cd0a117d21abf	Ünïcode	See [the wiki](https://wiki.example).	\N	\N	{"type": "ModuleNotFoundError", "message": "No module named 'einops'"}	\N	\N	2026-12-25 18:36:41.982+00	2026-12-25 18:36:41.982+00
d2bb68df5c04489d	Quota	Requeue.	\N	retry	\N	quota daemon*went away	\N	2026-12-25 18:36:42.022+00	2026-12-25 18:36:42.022+00
c13019ebbe587d41	Memory	Use `--big`.	https://wiki.example/oom	\N	\N	\N	cuda_oom	2026-12-25 18:36:42.027+00	2026-12-25 18:36:42.027+00
82b4d0ca9f347354	Labels	Count from 0.	\N	\N	{"file": "../aten/src/ATen/native/cuda/Loss.cu", "line": 240, "message": "Assertion `t >= 0 && t < n_classes` failed.", "function": "nll_loss_forward_reduce_cuda_kernel_2d"}	\N	\N	2026-12-25 18:36:42.073+00	2026-12-25 18:36:42.073+00
\.
COPY public.notes_revision (token) FROM stdin;
899541957018617856
\.
COPY public.posts (topic_id, source_id, number, id, reply_to, likes, is_accepted, created_at, author, cooked, raw, url, author_role, dislikes, is_pinned) FROM stdin;
1	1	1	101	0	0	f	2024-03-04 10:00:00+00	asker	<pre><code class="lang-auto">Traceback (most recent call last):\n  File &quot;train.py&quot;, line 31, in &lt;module&gt;\n    logits = head(features)\n  File &quot;/opt/conda/lib/python3.10/site-packages/torch/nn/modules/linear.py&quot;, line 114, in forward\n    return F.linear(input, self.weight, self.bias)\nRuntimeError: mat1 and mat2 shapes cannot be multiplied (32x1568 and 784x10)\n</code></pre>			0	0	f
1	1	2	102	0	0	t	2024-03-04 12:00:00+00	helper	<p>Change the layer to nn.Linear(1568, 10).</p>			0	0	f
2	1	1	201	0	0	f	2024-03-04 10:00:00+00	asker	<pre><code class="lang-auto">../aten/src/ATen/native/cuda/Loss.cu:240: nll_loss_forward_reduce_cuda_kernel_2d: block: [0,0,0], thread: [3,0,0] Assertion `t &gt;= 0 &amp;&amp; t &lt; n_classes` failed.\nTraceback (most recent call last):\n  File &quot;train.py&quot;, line 88, in step\n    loss.backward()  # 100% + 5%25 &amp; more\nRuntimeError: CUDA error: device-side assert triggered\n</code></pre>			0	0	f
2	1	2	202	0	0	t	2024-03-04 12:00:00+00	helper	<p>Your labels must lie in the range 0 to 9.</p>			0	0	f
3	1	1	301	0	0	f	2024-03-04 10:00:00+00	asker	<pre><code class="lang-auto">Traceback (most recent call last):\n  File &quot;train.py&quot;, line 12, in &lt;module&gt;\n    out = model(batch)\ntorch.OutOfMemoryError: CUDA out of memory. Tried to allocate 20.00 MiB. GPU 0 has a total capacity of 7.79 GiB\n</code></pre>			0	0	f
3	1	2	302	0	0	t	2024-03-04 12:00:00+00	helper	<p>Reduce the batch size to 16.</p>			0	0	f
4	1	1	401	0	0	f	2024-03-04 10:00:00+00	asker	<p>After resizing my pictures:</p><pre><code class="lang-auto">Traceback (most recent call last):\n  File &quot;train.py&quot;, line 31, in &lt;module&gt;\n    logits = head(features)\n  File &quot;/opt/conda/lib/python3.10/site-packages/torch/nn/modules/linear.py&quot;, line 114, in forward\n    return F.linear(input, self.weight, self.bias)\nRuntimeError: mat1 and mat2 shapes cannot be multiplied (32x99 and 784x10)\n</code></pre>			0	0	f
5	1	1	501	0	0	f	2024-03-04 10:00:00+00	asker	<p>What does it do?</p>			0	0	f
5	1	2	502	0	0	t	2024-03-04 12:00:00+00	helper	<p>It uses page-locked buffers.</p>			0	0	f
6	1	1	601	0	0	f	2024-03-04 10:00:00+00	asker	<pre><code class="lang-auto">ModuleNotFoundError: No module named &#x27;einops&#x27;\n</code></pre>			0	0	f
6	1	2	602	1	3	f	2024-03-04 12:00:00+00	helper	<p>Run pip install einops.</p>	Run `pip install einops`.	https://mirror.example/a/6	0	0	f
6	1	3	603	0	0	f	2024-03-04 12:00:00+00	asker	<p>Thanks, that worked!</p>			0	0	f
3	2	1	1005	0	0	f	2012-01-01 05:00:00+00	asker	<p>Traceback (most recent call last):\n  File &quot;train.py&quot;, line 12, in &lt;module&gt;\n    out = model(batch)\ntorch.OutOfMemoryError: CUDA out of memory. Tried to allocate 20.00 MiB. GPU 0 has a total capacity of 7.79 GiB\n</p>	Traceback (most recent call last):\n  File "train.py", line 12, in <module>\n    out = model(batch)\ntorch.OutOfMemoryError: CUDA out of memory. Tried to allocate 20.00 MiB. GPU 0 has a total capacity of 7.79 GiB\n		0	0	f
3	2	2	1006	0	0	t	2012-01-01 06:00:00+00	someone	<p>Reply 1 to question 3.</p>	Reply 1 to question 3.		0	0	f
2	2	1	1003	0	0	f	2012-01-01 03:00:00+00	asker	<p>Traceback (most recent call last):\n  File &quot;train.py&quot;, line 12, in &lt;module&gt;\n    out = model(batch)\ntorch.OutOfMemoryError: CUDA out of memory. Tried to allocate 20.00 MiB. GPU 0 has a total capacity of 7.79 GiB\n</p>	Traceback (most recent call last):\n  File "train.py", line 12, in <module>\n    out = model(batch)\ntorch.OutOfMemoryError: CUDA out of memory. Tried to allocate 20.00 MiB. GPU 0 has a total capacity of 7.79 GiB\n		0	0	f
2	2	2	1004	0	0	t	2012-01-01 04:00:00+00	someone	<p>Reply 1 to question 2.</p>	Reply 1 to question 2.		0	0	f
1	2	1	1001	0	0	f	2012-01-01 01:00:00+00	asker	<p>Traceback (most recent call last):\n  File &quot;train.py&quot;, line 12, in &lt;module&gt;\n    out = model(batch)\ntorch.OutOfMemoryError: CUDA out of memory. Tried to allocate 20.00 MiB. GPU 0 has a total capacity of 7.79 GiB\n</p>	Traceback (most recent call last):\n  File "train.py", line 12, in <module>\n    out = model(batch)\ntorch.OutOfMemoryError: CUDA out of memory. Tried to allocate 20.00 MiB. GPU 0 has a total capacity of 7.79 GiB\n		0	0	f
1	2	2	1002	0	0	t	2012-01-01 02:00:00+00	someone	<p>Reply 1 to question 1.</p>	Reply 1 to question 1.		0	0	f
3	3	1	0	0	0	f	2019-01-01 00:49:00+00	asker		../aten/src/ATen/native/cuda/Loss.cu:240: nll_loss_forward_reduce_cuda_kernel_2d: block: [0,0,0], thread: [3,0,0] Assertion `t >= 0 && t < n_classes` failed.\nTraceback (most recent call last):\n  File "train.py", line 88, in step\n    loss.backward()  # 100% + 5%25 & more\nRuntimeError: CUDA error: device-side assert triggered\n	http://127.0.0.1:45873/acme/trainer/issues/3	1	0	f
3	3	2	4294967298	0	0	f	2019-01-01 00:56:00+00	maintainer		Duplicate of #1	http://127.0.0.1:45873/acme/trainer/issues/3#issuecomment-4294967298	3	0	f
1	3	1	0	0	0	f	2019-01-01 00:07:00+00	asker		```\n../aten/src/ATen/native/cuda/Loss.cu:240: nll_loss_forward_reduce_cuda_kernel_2d: block: [0,0,0], thread: [3,0,0] Assertion `t >= 0 && t < n_classes` failed.\nTraceback (most recent call last):\n  File "train.py", line 88, in step\n    loss.backward()  # 100% + 5%25 & more\nRuntimeError: CUDA error: device-side assert triggered\n```	http://127.0.0.1:45873/acme/trainer/issues/1	1	0	f
1	3	2	4294967296	0	0	f	2019-01-01 00:14:00+00	maintainer		Comment 1 on 1.	http://127.0.0.1:45873/acme/trainer/issues/1#issuecomment-4294967296	3	0	f
1	3	3	4294967297	0	0	f	2019-01-01 00:21:00+00	maintainer		Comment 2 on 1.	http://127.0.0.1:45873/acme/trainer/issues/1#issuecomment-4294967297	3	0	f
\.
COPY public.schema_migrations (version, applied_at) FROM stdin;
1	2026-12-25 18:36:41.40088+00
2	2026-12-25 18:36:41.40088+00
3	2026-12-25 18:36:41.40088+00
4	2026-12-25 18:36:41.40088+00
5	2026-12-25 18:36:41.40088+00
\.
COPY public.sources (id, name, url, is_in_first_crawl, type) FROM stdin;
1	forum.example	https://forum.example	f	0
2	crawled	http://127.0.0.1:42311	f	0
3	issues	http://127.0.0.1:45873/acme/trainer	f	1
\.
COPY public.tally_changes (day, error_key, host, kind, action, jobs) FROM stdin;
2026-12-25 00:00:00+00	-4700406704907857075	\N	collective_timeout	retry	1
2026-12-25 00:00:00+00	-4700406704907857075	\N	collective_timeout	retry	-1
2026-12-25 00:00:00+00	-6327720661076109475	gpu-041	gpu_hardware	check_node	1
2026-12-25 00:00:00+00	3739529242888944292	\N	target_out_of_range	fix_code	1
2026-12-25 00:00:00+00	-8674429473753371362	\N	other	retry	1
\.
COPY public.threads (topic_id, source_id, analyser_version, is_resolved, encoded, duplicate_of) FROM stdin;
1	1	2	t	\\x01000000000000001a0000004c696e656172206c6179657220616674657220666c617474656e0c0000002f742f746f7069632d312f3100e9e7088e01000000000000000000000c0000006d61746d756c5f73686170650000000000000000000000000000000000020200000000c655098e0100000600000068656c7065720e0000002f742f746f7069632d312f312f32280000004368616e676520746865206c6179657220746f206e6e2e4c696e65617228313536382c203130292e01000000000000280001100000006d617463685f6c617965725f73697a656666263f0000803f00000000000000000201f60f9c1c6d85904e050000006f7468657200000000000000000f000000000000000000000000010400591a5a404b755431121002631c98852700dbb190ab168cca080c0000006d61746d756c5f73686170654cc0e543000000007f00000000000000a20000000000080018ddc107bf9ef224570c627a599d48673b1b24413c99dd4d91cb3a63bf9ef224000000002f00a796b00218ddc10762db150b6e512d1544051e196388e21bf7e2a41c9abaf31f6f86fc1f8ed05923c0da1f267d6266271c988527b7827b284b7554312bd1473204ef93338b92b535cffe263699e94336402b49398565dd3a8010813b591a5a403b1b24414cc0e5439a555b458016b15099f09d56fbece1599241235f1210026391cb3a63054ae864253af566599d4867b8a90f6877f0b16886d7f06888a573690d4cb76932c8396da4440c6fe3de0371570c627aeac69a7dd470f77f6a4e72724e4e4e4e4e4e4e4ec14edd6a4e4e4e4e4e4e4ee64e4e4e4e4e726ac14e4e724e4e4e6a4e7d724e4e4e4e6a49141a48040f6cfa3abd136023c5e0b9a7e2eef082e64678	\N
2	1	2	t	\\x02000000000000001200000041737365727420696e20746865206c6f73730c0000002f742f746f7069632d322f3200e9e7088e0100000000000000000000130000007461726765745f6f75745f6f665f72616e67650100000000000000000000000000000000020200000000c655098e0100000600000068656c7065720e0000002f742f746f7069632d322f322f3229000000596f7572206c6162656c73206d757374206c696520696e207468652072616e6765203020746f20392e010000000000002900010f0000006669785f6c6162656c5f72616e6765cdcc0c3f0000803f000000000000000003012818b987451d767d050000006f7468657200000000000000000f00000000000000060000000001040055f53536a6f9de567d3df31c9f228d14001264c2cc54f71eab130000007461726765745f6f75745f6f665f72616e676500000000000000007f00000000000000360000000000070055f535362df9ac702df9ac70b65510540a8bae24fbba54220468702e0272337ab963f7cf59120000006465766963655f736964655f6173736572744cc0e543000000003f000000000000000000000000000600f931d3566388e21b1a1ab72bcb94af0655f53536621e7f59000000002e00cb94af068b649e0c9f228d1420fbc214c5964f186388e21b9ab7871c7d3df31c6f86fc1ffbba54228ed059230a8bae24c0da1f261a1ab72b0468702eb0748a2e2bd1473204ef9333cffe263655f535366e6adf385510243b441d783b4cc0e5439a555b45639e70468016b150a3549451b6551054f931d356a6f9de567db4ac58621e7f59fbece159534c735c04bc0a5d60dc1e621963e26668b2126886d7f068a213076988a57369022df66f924c5c723d6e907cd470f77f4e73e0734e6a4ec14e4e4e4e4e4e4e4e4e4e4ed97373734e4e4e4e4e4e79c14e4e734e4e4e6a734e4e4e4e4e4e4e4914a4e9d019588837fc3e3612a1c9b0964d21146544f961	\N
3	1	2	t	\\x03000000000000000f0000004d656d6f72792072756e73206f75740c0000002f742f746f7069632d332f3300e9e7088e010000000000000000000008000000637564615f6f6f6d0100000000000000000000000000000000020200000000c655098e0100000600000068656c7065720e0000002f742f746f7069632d332f332f321c000000526564756365207468652062617463682073697a6520746f2031362e010000000000001c00010d000000736d616c6c65725f62617463686666263f0000803f000000000000000002014c96d3b272f04696050000006f74686572000000000000000007000000000000000000000000010300b60a8f134e74c678c9f3992a0007127cbd6961279808000000637564615f6f6f6da7137f57000000000f000000000000000413000000000d00f931d356c9f3992a5083a237b60a8f134102b928fbece15958caa2659c9749620e9418661f4e961ea067ab05adabfc2a5083a237000000001f00a067ab05b60a8f131ef7c8166388e21b951b731e6f86fc1fc0da1f264102b928c9f3992aadabfc2a2bd1473204ef93338b92b5358b21803a9a555b45169fcd458016b150f931d356a7137f57fbece1599241235f9c97496258caa26586d7f068a213076988a57369abfe126d68e5796e4e74c6786683f679d470f77f53d1535381535353e153535353535353535353815353535376535376c1765338219e317820bcc31600b4f45d0ffc37370e2ff29be8046d	\N
4	1	2	f	\\x0400000000000000180000004d7920636c61737369666965722068656164206661696c730c0000002f742f746f7069632d342f3400e9e7088e01000000000000000000000c0000006d61746d756c5f73686170650000000000000000000000000000000000000201005573b47641f7fa050000006f7468657200000000000000000f000000000000000100000000010400e52391747d0da73777f0b1680468702e00dbb190ab168cca080c0000006d61746d756c5f73686170654cc0e543000000007f00000000000000a20000000000080018ddc107bf9ef224570c627a599d48673b1b24413c99dd4d91cb3a63bf9ef224000000002d00a796b00218ddc10744051e196388e21bf7e2a41c9abaf31f6f86fc1f8ed05923c0da1f267d626627b7827b280468702e2bd1473204ef93338b92b535cffe263699e94336c211db367d0da737402b49398565dd3a8010813b591a5a403b1b24414cc0e5439a555b458016b15099f09d569241235f1210026391cb3a63599d4867b8a90f6877f0b16886d7f06888a573690d4cb769a4440c6fe3de0371e5239174c4b5fb74570c627aeac69a7d3f7ef97dd470f77f6c50505050505050505050c16c5050505074c15050506c50505050506c74505050d16c50505050c1745050506c49141a48040f6cfa3abd136023c5e0b9e89137598d7940f7	\N
5	1	2	t	\\x050000000000000019000000486f7720646f65732070696e5f6d656d6f727920776f726b3f0c0000002f742f746f7069632d352f3500e9e7088e0100000000000000000000040000006e6f6e650000000000000000000000000000000000020200000000c655098e0100000600000068656c7065720e0000002f742f746f7069632d352f352f321c0000004974207573657320706167652d6c6f636b656420627566666572732e010000000000001c0000cdcccc3e0000403f000000000000000001014bcff09c55d226d6050000006f7468657200000000000000003f000000000000001b00000000010600b49b3f52d9a5227f2c54af39ac86083fb60a8f13b627bd7d000000000a00b60a8f1344cb082a2c54af39ac86083fb49b3f52c703d76102c44563e7840976b627bd7dd9a5227fc17dc1c1c17d7d7dc1c1b8cc21f245d9fe52d2e53b0b5ff2bd2f324df4e3becde2ec	\N
6	1	2	t	\\x060000000000000018000000c39c6ec3af636f64652c20616e64206e6f206d6f64756c651a00000068747470733a2f2f6d6972726f722e6578616d706c652f712f3600e9e7088e01000028000000000000000e0000006d697373696e675f6d6f64756c650000000000000000000000000000000000010200000000c655098e0100000600000068656c7065721a00000068747470733a2f2f6d6972726f722e6578616d706c652f612f361700000052756e2070697020696e7374616c6c2065696e6f70732e010000000000001700010f000000696e7374616c6c5f7061636b6167650000203f0000803f00000000000000000201503e9a02149de184050000006f7468657200000000000000000f0000000000000002000000000104004f7af713bf9ef224e8aa02379241235f00339fd8a0babe65330e0000006d697373696e675f6d6f64756c651d533f17000000000f000000080000000000000000000400e8aa02379241235fd5774a426fa05e4d000000000f004f7af7131d533f1764e875186388e21bbf9ef224a9812e2be8aa0237d5774a42e419764b6fa05e4da575465a9241235fb10e016d4e74c678b627bd7dc1597b59c159d3597b8559dd597b59444e3c2e1248d3c1094580e23461b1a801f9aade48ad7370	\N
3	2	2	t	\\x03000000000000000c0000004d656d6f727920616761696e0c0000002f742f746f7069632d332f33008a6c97340100000a0000000000000008000000637564615f6f6f6d010000000000000000000000000000000002020000000067da973401000007000000736f6d656f6e650e0000002f742f746f7069632d332f332f32160000005265706c79203120746f207175657374696f6e20332e01000000000000160000cdcccc3e0000803f0000000000000000020110b62fe167cf0f2b050000006f74686572000000000000000003000000000000000000000000010200b60a8f139ec6931b0007127cbd6961279808000000637564615f6f6f6da7137f57000000000f000000000000000413000000000d00f931d356c9f3992a5083a237b60a8f134102b928fbece15958caa2659c9749620e9418661f4e961ea067ab05adabfc2a5083a237000000002800a067ab05fdec090f58f1980fb60a8f131ef7c8169ec6931b6388e21b03e0681e951b731e6f86fc1fa5293820c0da1f264102b928c9f3992aadabfc2a749f942c2bd1473204ef93338b92b535fa8522388b21803a5510243baf359f409a555b45169fcd458016b150f931d356a7137f57fbece1599241235f9c97496258caa26586d7f06888a57369abfe126d99ba24782680f179f074947e0510017fd470f77f6b6b6bda6bc16b6b6b6b6b6b6b8c6b6b6b6b6b6b6b6b6b6b6b6b6b6b826b6b6b6b6b6b6b6b6b6b6b38219e317820bcc31600b4f45d0ffc37a421bb888b06d48d	\N
2	2	2	t	\\x02000000000000000c0000004d656d6f727920616761696e0c0000002f742f746f7069632d322f3200adfe96340100000a0000000000000008000000637564615f6f6f6d01000000000000000000000000000000000202000000008a6c973401000007000000736f6d656f6e650e0000002f742f746f7069632d322f322f32160000005265706c79203120746f207175657374696f6e20322e01000000000000160000cdcccc3e0000803f0000000000000000020110b62fe167cf0f2b050000006f74686572000000000000000003000000000000000000000000010200b60a8f139ec6931b0007127cbd6961279808000000637564615f6f6f6da7137f57000000000f000000000000000413000000000d00f931d356c9f3992a5083a237b60a8f134102b928fbece15958caa2659c9749620e9418661f4e961ea067ab05adabfc2a5083a237000000002800a067ab05fdec090f58f1980fb60a8f131ef7c8169ec6931b6388e21b03e0681e951b731e6f86fc1fa5293820c0da1f264102b928c9f3992aadabfc2a749f942c14a35d2f2bd1473204ef93338b92b535fa8522388b21803a5510243baf359f409a555b45169fcd458016b150f931d356a7137f57fbece1599241235f9c97496258caa26586d7f06888a57369abfe126d99ba24782680f1790510017fd470f77f6b6b6bda6bc16b6b6b6b6b6b6b8c6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b826b6b6b6b6b6b6b6b6b6b38219e317820bcc31600b4f45d0ffc37fedc21344cf71ffa	\N
1	2	2	t	\\x01000000000000000c0000004d656d6f727920616761696e0c0000002f742f746f7069632d312f3100d09096340100000a0000000000000008000000637564615f6f6f6d0100000000000000000000000000000000020200000000adfe963401000007000000736f6d656f6e650e0000002f742f746f7069632d312f312f32160000005265706c79203120746f207175657374696f6e20312e01000000000000160000cdcccc3e0000003f0000000000000000020110b62fe167cf0f2b050000006f74686572000000000000000003000000000000000000000000010200b60a8f139ec6931b0007127cbd6961279808000000637564615f6f6f6da7137f57000000000f000000000000000413000000000d00f931d356c9f3992a5083a237b60a8f134102b928fbece15958caa2659c9749620e9418661f4e961ea067ab05adabfc2a5083a237000000002700a067ab05fdec090f58f1980fb60a8f131ef7c8169ec6931b6388e21b03e0681e951b731e6f86fc1fa5293820c0da1f264102b928c9f3992aadabfc2a749f942c2bd1473204ef93338b92b535fa8522388b21803a5510243baf359f409a555b45169fcd458016b150f931d356a7137f57fbece1599241235f9c97496258caa26586d7f06888a57369abfe126d99ba24782680f1790510017fd470f77f6b6b82da6bc16b6b6b6b6b6b6b8c6b6b6b6b6b6b6b6b6b6b6b6b6b6b826b6b6b6b6b6b6b6b6b6b38219e317820bcc31600b4f45d0ffc3737dac3f7fd879187	\N
1	3	2	t	\\x01000000000000000c0000004c6162656c7320616761696e2c000000687474703a2f2f3132372e302e302e313a34353837332f61636d652f747261696e65722f6973737565732f31a024bc06680100000000000000000000130000007461726765745f6f75745f6f665f72616e676501000000000000000000000000000000000301000000c02fdc0668010000000000002a000000687474703a2f2f3132372e302e302e313a34353837332f61636d652f747261696e65722f70756c6c2f325600000046697865642062792070756c6c20726571756573742023322028687474703a2f2f3132372e302e302e313a34353837332f61636d652f747261696e65722f70756c6c2f32293a204d656e6420746865206c6f6164657203000000000000560004090000000f00051a0000002a00009a99993e0000803f2a000000687474703a2f2f3132372e302e302e313a34353837332f61636d652f747261696e65722f70756c6c2f320000000003013ce469813525a251050000006f746865720000000000000000030000000000000000000000000102006e6adf389ec6931b001264c2cc54f71eab130000007461726765745f6f75745f6f665f72616e676500000000000000007f00000000000000360000000000070055f535362df9ac702df9ac70b65510540a8bae24fbba54220468702e0272337ab963f7cf59120000006465766963655f736964655f6173736572744cc0e543000000003f000000000000000000000000000600f931d3566388e21b1a1ab72bcb94af0655f53536621e7f59000000002a00cb94af0658f1980f9f228d14c5964f189ec6931b6388e21b9ab7871c6f86fc1ffbba54228ed059230a8bae24c0da1f261a1ab72b0468702eb0748a2e14a35d2f2bd1473204ef9333cffe263655f535366e6adf384cc0e5439a555b45639e70468016b150a3549451b6551054f931d3567db4ac58621e7f59534c735c04bc0a5da7062f6160dc1e621963e26686d7f068a213076988a57369022df66f924c5c723d6e907cd470f77f517b7b51c16d515151515151515151515151516dc15151515151517b515151516d516d515151515151514914a4e9d019588837fc3e3612a1c9b02cbb6c85af48a1ce	\N
3	3	2	t	\\x0300000000000000100000004c6162656c73206f6e6365206d6f72652c000000687474703a2f2f3132372e302e302e313a34353837332f61636d652f747261696e65722f6973737565732f336098e206680100000000000000000000130000007461726765745f6f75745f6f665f72616e676501010000000000000001000000000000000301000000c02fdc0668010000000000002a000000687474703a2f2f3132372e302e302e313a34353837332f61636d652f747261696e65722f70756c6c2f325600000046697865642062792070756c6c20726571756573742023322028687474703a2f2f3132372e302e302e313a34353837332f61636d652f747261696e65722f70756c6c2f32293a204d656e6420746865206c6f6164657203000000000000560004090000000f00051a0000002a00009a99993e0000803f2a000000687474703a2f2f3132372e302e302e313a34353837332f61636d652f747261696e65722f70756c6c2f32000000000301d56f11174eb4d1e0050000006f746865720000000000000000070000000000000000000000000103006e6adf386f9a1432639e7046001264c2cc54f71eab130000007461726765745f6f75745f6f665f72616e676500000000000000007f00000000000000360000000000070055f535362df9ac702df9ac70b65510540a8bae24fbba54220468702e0272337ab963f7cf59120000006465766963655f736964655f6173736572744cc0e543000000003f000000000000000000000000000600f931d3566388e21b1a1ab72bcb94af0655f53536621e7f59000000003300727ec800cb94af06a9f99c0858f1980faf4f67119f228d1470fd4f17c5964f1815848618a400c4196388e21b9ab7871c03e0681e6f86fc1fc440d920fbba54228ed059230a8bae24c0da1f261a1ab72b0468702eb0748a2e6f9a14322bd1473204ef9333cffe263655f535366e6adf385510243b4cc0e5439a555b45639e70468016b150a3549451b6551054f931d3560acb18587db4ac58621e7f59534c735c04bc0a5d60dc1e621963e26686d7f068a213076988a57369022df66f924c5c723d6e907cf074947ed470f77f6464643f6488646464647d6464643f64646464646464c16464647dc1956464d7646464886464646464647d64646464646464644914a4e9d019588837fc3e3612a1c9b0fd8457d35cc47548	1
\.
COPY public.topics (id, source_id, digest, is_crawled, category_id, views, created_at, title, slug, url, tags, issue_state, closed_at, closed_by, change_url, change_title) FROM stdin;
1	1	-7526279248669997606	f	0	0	2024-03-04 10:00:00+00	Linear layer after flatten	topic-1		[]	0	\N			
2	1	-944572043493664552	f	0	0	2024-03-04 10:00:00+00	Assert in the loss	topic-2		[]	0	\N			
3	1	6513473669447587783	f	0	0	2024-03-04 10:00:00+00	Memory runs out	topic-3		[]	0	\N			
4	1	1724766037185096033	f	0	0	2024-03-04 10:00:00+00	My classifier head fails	topic-4		[]	0	\N			
5	1	4046940539355810802	f	0	0	2024-03-04 10:00:00+00	How does pin_memory work?	topic-5		[]	0	\N			
6	1	-915086304712204309	f	2	40	2024-03-04 10:00:00+00	Ünïcode, and no module	topic-6	https://mirror.example/q/6	["install"]	0	\N			
3	2	9020133498991646845	t	1	10	2012-01-01 04:00:00+00	Memory again	topic-3		[]	0	\N			
2	2	6440829067147409484	t	1	10	2012-01-01 02:00:00+00	Memory again	topic-2		[]	0	\N			
1	2	2847384976417179938	t	1	10	2012-01-01 00:00:00+00	Memory again	topic-1		[]	0	\N			
3	3	3279016306629549766	t	0	0	2019-01-01 00:49:00+00	Labels once more		http://127.0.0.1:45873/acme/trainer/issues/3	[]	5	2019-01-01 01:03:00+00	maintainer		
1	3	213329873581918314	t	0	0	2019-01-01 00:07:00+00	Labels again		http://127.0.0.1:45873/acme/trainer/issues/1	[]	3	2019-01-01 00:42:00+00	maintainer	http://127.0.0.1:45873/acme/trainer/pull/2	Mend the loader
\.
SELECT pg_catalog.setval('public.jobs_number_seq', 3, true);
SELECT pg_catalog.setval('public.sources_id_seq', 3, true);
ALTER TABLE ONLY public.analysers
    ADD CONSTRAINT analysers_pkey PRIMARY KEY (version);
ALTER TABLE ONLY public.changes
    ADD CONSTRAINT changes_pkey PRIMARY KEY (number);
ALTER TABLE ONLY public.crawl_fixes
    ADD CONSTRAINT crawl_fixes_pkey PRIMARY KEY (topic_id, source_id, url);
ALTER TABLE ONLY public.crawl_parts
    ADD CONSTRAINT crawl_parts_pkey PRIMARY KEY (topic_id, source_id, id);
ALTER TABLE ONLY public.crawl_topics
    ADD CONSTRAINT crawl_topics_pkey PRIMARY KEY (topic_id, source_id);
ALTER TABLE ONLY public.crawl_walks
    ADD CONSTRAINT crawl_walks_pkey PRIMARY KEY (source_id, path);
ALTER TABLE ONLY public.crawls
    ADD CONSTRAINT crawls_pkey PRIMARY KEY (source_id);
ALTER TABLE ONLY public.error_tallies
    ADD CONSTRAINT error_tallies_pkey PRIMARY KEY (day, error_key);
ALTER TABLE ONLY public.failure_counts
    ADD CONSTRAINT failure_counts_pkey PRIMARY KEY (day, key);
ALTER TABLE ONLY public.failure_labels
    ADD CONSTRAINT failure_labels_pkey PRIMARY KEY (name, value);
ALTER TABLE ONLY public.failure_labels_refused
    ADD CONSTRAINT failure_labels_refused_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.failure_receipts
    ADD CONSTRAINT failure_receipts_pkey PRIMARY KEY (hash);
ALTER TABLE ONLY public.host_tallies
    ADD CONSTRAINT host_tallies_pkey PRIMARY KEY (day, host, kind, action);
ALTER TABLE ONLY public.job_labels
    ADD CONSTRAINT job_labels_pkey PRIMARY KEY (job, name);
ALTER TABLE ONLY public.job_records
    ADD CONSTRAINT job_records_id_key UNIQUE (id);
ALTER TABLE ONLY public.job_records
    ADD CONSTRAINT job_records_job_id_key UNIQUE (job_id);
ALTER TABLE ONLY public.job_records
    ADD CONSTRAINT job_records_pkey PRIMARY KEY (job);
ALTER TABLE ONLY public.jobs
    ADD CONSTRAINT jobs_pkey PRIMARY KEY (number);
ALTER TABLE ONLY public.notes
    ADD CONSTRAINT notes_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.posts
    ADD CONSTRAINT posts_pkey PRIMARY KEY (topic_id, source_id, number);
ALTER TABLE ONLY public.schema_migrations
    ADD CONSTRAINT schema_migrations_pkey PRIMARY KEY (version);
ALTER TABLE ONLY public.sources
    ADD CONSTRAINT sources_name_key UNIQUE (name);
ALTER TABLE ONLY public.sources
    ADD CONSTRAINT sources_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.threads
    ADD CONSTRAINT threads_pkey PRIMARY KEY (topic_id, source_id, analyser_version);
ALTER TABLE ONLY public.topics
    ADD CONSTRAINT topics_pkey PRIMARY KEY (id, source_id);
CREATE INDEX crawl_queue ON public.crawl_topics USING btree (source_id, priority, failed_at NULLS FIRST, topic_id DESC) WHERE (priority IS NOT NULL);
CREATE INDEX error_tallies_emptied ON public.error_tallies USING btree (day) WHERE (jobs = 0);
CREATE INDEX failure_receipts_by_day ON public.failure_receipts USING brin (day);
CREATE INDEX host_tallies_emptied ON public.host_tallies USING btree (day) WHERE (jobs = 0);
CREATE INDEX job_labels_by_value ON public.job_labels USING btree (name, value, at, job);
CREATE INDEX jobs_by_action ON public.jobs USING btree (action, at, number);
CREATE INDEX jobs_by_error_key ON public.jobs USING btree (error_key, at, number);
CREATE INDEX jobs_by_fingerprint ON public.jobs USING btree (fingerprint, at, number);
CREATE INDEX jobs_by_host ON public.jobs USING btree (host, at, number) WHERE (host IS NOT NULL);
CREATE INDEX jobs_by_kind ON public.jobs USING btree (kind, at, number);
CREATE INDEX jobs_by_outcome ON public.jobs USING btree (outcome, at, number);
CREATE INDEX jobs_by_time ON public.jobs USING btree (at, number);
CREATE INDEX posts_by_id ON public.posts USING btree (id);
CREATE INDEX threads_duplicates ON public.threads USING btree (duplicate_of, source_id) WHERE (duplicate_of IS NOT NULL);
CREATE INDEX threads_resolved ON public.threads USING btree (analyser_version, source_id) WHERE is_resolved;
CREATE TRIGGER tally AFTER INSERT OR DELETE OR UPDATE ON public.jobs FOR EACH ROW EXECUTE FUNCTION public.tally_job();
ALTER TABLE ONLY public.crawl_fixes
    ADD CONSTRAINT crawl_fixes_source_id_fkey FOREIGN KEY (source_id) REFERENCES public.crawls(source_id) ON DELETE CASCADE;
ALTER TABLE ONLY public.crawl_parts
    ADD CONSTRAINT crawl_parts_topic_id_source_id_fkey FOREIGN KEY (topic_id, source_id) REFERENCES public.crawl_topics(topic_id, source_id) ON DELETE CASCADE;
ALTER TABLE ONLY public.crawl_topics
    ADD CONSTRAINT crawl_topics_source_id_fkey FOREIGN KEY (source_id) REFERENCES public.crawls(source_id) ON DELETE CASCADE;
ALTER TABLE ONLY public.crawl_walks
    ADD CONSTRAINT crawl_walks_source_id_fkey FOREIGN KEY (source_id) REFERENCES public.crawls(source_id) ON DELETE CASCADE;
ALTER TABLE ONLY public.crawls
    ADD CONSTRAINT crawls_source_id_fkey FOREIGN KEY (source_id) REFERENCES public.sources(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.job_labels
    ADD CONSTRAINT job_labels_job_fkey FOREIGN KEY (job) REFERENCES public.jobs(number) ON DELETE CASCADE;
ALTER TABLE ONLY public.job_records
    ADD CONSTRAINT job_records_job_fkey FOREIGN KEY (job) REFERENCES public.jobs(number) ON DELETE CASCADE;
ALTER TABLE ONLY public.posts
    ADD CONSTRAINT posts_topic_id_source_id_fkey FOREIGN KEY (topic_id, source_id) REFERENCES public.topics(id, source_id) ON DELETE CASCADE;
ALTER TABLE ONLY public.threads
    ADD CONSTRAINT threads_topic_id_source_id_fkey FOREIGN KEY (topic_id, source_id) REFERENCES public.topics(id, source_id) ON DELETE CASCADE;
ALTER TABLE ONLY public.topics
    ADD CONSTRAINT topics_source_id_fkey FOREIGN KEY (source_id) REFERENCES public.sources(id) ON DELETE CASCADE;
