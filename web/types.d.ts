/* For the type check alone: the parts of the service's replies that the page reads (openapi.yaml
 * has the whole), and the types that its modules share. */

declare const Chart: typeof import("chart.js").Chart;

type Child = Node | string | null | undefined | false | Child[];
type Query = Record<string, string | number | boolean | null | undefined>;

/** One showing of a view. `signal` aborts when the reader goes elsewhere. */
interface Visit {
  parts: string[];
  query: Record<string, string>;
  signal: AbortSignal;
  /** Names the entry of the browser's history. Back and Forward give the same name again. */
  entry: string;
}
/** `onShown` runs once the content is in the document. */
interface Page {
  title: string;
  content: Child;
  onShown?: () => void;
}
type View = (visit: Visit) => Promise<Page>;
interface Site {
  /** By path, with "*" for each of a visit's `parts`. */
  views: Record<string, View>;
  problemPage: (error: unknown, wayBack: string) => Page;
}

type Value = string | number | boolean | null | undefined;
/** `value` goes into the CSV, and onto the screen unless there is a `cell`. */
interface Column<Row> {
  name: string;
  value?: (row: Row) => Value;
  cell?: (row: Row) => Child;
  unit?: string;
  className?: string;
  isCsvOnly?: boolean;
}
/** `colour` is the name of a variable in theme.css. */
interface Series<Row> {
  name: string;
  colour: string;
  value: (row: Row) => number | null;
}

/** What the reader has put together. The paste is one of `files`, and their names differ. */
interface Job {
  files: File[];
  skipped: SkippedFile[];
  exitCode: string;
  description: string;
}
interface Sample {
  id: string;
  name: string;
  log: string;
  files?: File[];
}
/** `scan` gives each line to `take`, in order, until that returns false. Only an excerpt is not whole. */
interface Log {
  name: string | null;
  host?: string | null;
  isWhole: boolean;
  scan: (take: (number: number, line: string) => boolean) => Promise<void>;
}
interface Place {
  log: Log;
  line: number;
}
/** A diagnosis, of the reader's own job or of a kept one, and the means to ask for it in other ways. */
interface JobReport {
  diagnosis: Diagnosis;
  logs: Log[];
  ask: (options: Query) => Promise<Diagnosis>;
  markdown: () => Promise<string>;
  noteStart: () => Promise<NoteStart>;
}

type Action = "fix_code" | "fix_environment" | "check_node" | "retry" | "unknown";
type Outcome = "failed" | "stopped" | "succeeded" | "unknown";
type ProcessState = "culprit" | "failed" | "waited" | "stopped" | "finished" | "unknown";
type Fact = string | number | boolean | string[] | number[];

interface Frame {
  file: string | null;
  line: number | null;
  function: string | null;
}
interface PastedError {
  type: string | null;
  message: string;
  input_line: number | null;
  input_file: string | null;
}
interface Cause extends PastedError {
  process: Record<string, string | number> | null;
  frame: Frame | null;
  raised_at: Frame | null;
}
interface ListedError extends PastedError {
  kind: string;
  role: "cause" | "wrapper" | "symptom" | "warning";
  count: number;
  fate: "fatal" | "survived" | "earlier_run";
  ranks: string | null;
  test: string | null;
}
interface Culprit {
  rank: number | null;
  host: string | null;
  gpu: number | null;
  other_ranks: number[];
  evidence: string[];
}
interface ProcessGroup {
  host: string | null;
  state: ProcessState;
  ranks: string | null;
}
interface SkippedFile {
  name: string;
  reason: string;
}
interface Excerpt {
  file: string | null;
  host?: string | null;
  lines: { number: number; text: string }[];
}
interface Diagnosis {
  outcome: Outcome;
  culprit: Culprit | null;
  processes: ProcessGroup[];
  skipped_files: SkippedFile[];
  excerpt?: Excerpt[];
  action_from: "catalogue" | "note";
  error_key: string | null;
  notes: AppliedNote[];
  job: JobLink | null;
  job_error: string | null;
  kind: string;
  family: string;
  title: string;
  confidence: "high" | "medium" | "low";
  cause_in_paste: boolean;
  action: Action;
  fingerprint: string | null;
  error: Cause | null;
  errors: ListedError[];
  errors_omitted: number;
  facts: Record<string, Fact>;
  advice: string[];
  threads: Thread[];
  unresolved_matches: number;
  took_ms: number;
}

interface JobLink {
  id: string;
  url: string;
}
interface JobOrigin {
  job_id: string | null;
  at: string;
  labels: Record<string, string>;
  reports: number;
}
interface KeptJob extends Diagnosis, JobOrigin {
  job: JobLink;
  excerpt: Excerpt[];
}
interface ListedJob extends JobOrigin, Pick<Diagnosis, "title" | "action" | "outcome"> {
  id: string;
  message: string | null;
  culprit: Pick<Culprit, "rank" | "host" | "gpu"> | null;
}
interface ErrorRow {
  error_key: string;
  kind: string;
  message: string;
  jobs: number;
  first_seen: string;
  last_seen: string;
  has_note: boolean;
  has_precedent: boolean;
  last_job: string;
  trend: number[];
}
interface HostRow {
  host: string;
  jobs: number;
  check_node: number;
  last_seen: string;
  kinds: string[];
}

interface AppliedNote {
  id: string;
  title: string;
  text: string;
  blocks: Block[];
  url: string | null;
  action: Action | null;
}
interface Note extends AppliedNote {
  traceback: string | null;
  phrase: string | null;
  kind: string | null;
  error_key: string | null;
  updated_at: string;
}
/** What a note's form begins with. `message` is that of the kept job `job`. */
type NoteStart = Partial<Note & { job: string; message: string }>;

type Resolved = "accepted" | "confirmed" | "fixed" | "answered";
interface Answer {
  url: string | null;
  post_number: number;
  author: string | null;
  thread_id: number;
  change: { url: string | null; version: string | null } | null;
  blocks: Block[];
  fixes: string[];
}
interface Thread {
  source: string;
  id: number;
  title: string;
  url: string | null;
  created_at: string | null;
  kind: string;
  duplicate_of: number | null;
  resolution: Resolved | "unresolved";
  answer: Answer | null;
  match?: "same_error" | "same_kind" | "related";
  reasons?: string[];
}
interface Block {
  type: "text" | "code" | "quote" | "link";
  text: string;
  spans?: { text: string; url?: string }[];
}
interface Post {
  post_number: number;
  author: string | null;
  created_at: string | null;
  blocks: Block[];
}
interface WholeThread extends Thread {
  posts: Post[];
  errors: { type: string | null; message: string; kind: string }[];
  similar: Thread[];
}

interface Kind {
  kind: string;
  family: string;
  title: string;
  action: Action;
  cuda: boolean;
  symptom: boolean;
  examples: string[];
  advice: string[];
}
interface CountedKind extends Kind {
  thread_count: number;
  resolved_count: number;
}

interface Figures extends Record<Resolved, number> {
  threads: number;
  timed_threads: number;
  resolution_rate: number | null;
  median_hours_to_answer: number | null;
  p90_hours_to_answer: number | null;
}
/** Of the first four, a row has those that were asked for. */
interface StatsRow extends Figures {
  time: string | null;
  kind: string;
  family: string;
  source: string;
}
interface FixCount {
  fix: string;
  title: string;
  count: number;
  examples: Pick<Thread, "source" | "id" | "title">[];
}
interface FixStats {
  resolved: number;
  with_fix: number;
  kinds: { fixes: FixCount[] }[];
}
interface FailureRow {
  time: string;
  kind: string;
  fingerprint: string | null;
  count: number;
  without_precedent: number;
  [label: `label.${string}`]: string | null;
}

interface Source {
  name: string;
  url: string;
  type: "discourse" | "github";
  stale: boolean;
  waiting_until: string | null;
  state: "imported" | "crawling" | "paused" | "syncing" | "idle" | "failing";
  threads: number;
  resolved: number;
  queued: number;
  eta_seconds: number | null;
  last_sync_at: string | null;
  last_error: string | null;
}

/** What each GET route without arguments in its path replies. */
interface Replies {
  jobs: { jobs: ListedJob[]; next: string | null };
  kinds: { kinds: CountedKind[] };
  notes: { notes: Note[]; next: string | null };
  readyz: { index: { threads: number; complete: boolean; examples: boolean }; database: boolean };
  search: { threads: Thread[]; total: number; next: string | null };
  sources: { sources: Source[] };
  stats: { rows: StatsRow[] };
  "stats/errors": { rows: ErrorRow[]; truncated: boolean; trend_since: string };
  "stats/hosts": { rows: HostRow[]; truncated: boolean };
  "stats/labels": { rows: { name: string }[] };
  "stats/failures": { rows: FailureRow[]; truncated: boolean };
  "stats/fixes": FixStats;
  threads: { threads: Thread[]; total: number; next: string | null };
}
