// For scripts/check-mcp: node mcp-client.mjs URL KEY
import assert from "node:assert/strict";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { Client as Client1 } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport as Transport1 } from "@modelcontextprotocol/sdk/client/streamableHttp.js";

const [url, key] = process.argv.slice(2);
const me = { name: "check-mcp", version: "1" };
const log = "RuntimeError: mat1 and mat2 shapes cannot be multiplied (8x300 and 200x10)";

async function check(name, client, Transport, revision) {
  const transport = new Transport(new URL(url), { requestInit: { headers: { Authorization: `Bearer ${key}` } } });
  const complaints = [];
  client.onerror = (error) => complaints.push(error);
  await client.connect(transport);
  assert.equal(transport.protocolVersion, revision);
  assert.equal(client.getServerVersion().name, "precedent");
  const { tools } = await client.listTools();
  assert.deepEqual(tools.map((tool) => tool.name), ["diagnose", "search_threads", "get_thread"]);

  const call = (tool, values) => client.callTool({ name: tool, arguments: values });
  const { content, structuredContent: verdict } = await call("diagnose", { log, exit_code: 1 });
  assert.equal(verdict.kind, "matmul_shape");
  assert.ok(content[0].text.includes(verdict.title));
  const { source, id } = verdict.threads[0];
  assert.match((await call("get_thread", { source, id })).content[0].text, /the answer:\n> /);
  assert.match((await call("search_threads", { query: "out of memory" })).content[0].text, /id \d+/);
  assert.ok((await call("diagnose", { log: "" })).isError);
  await assert.rejects(call("no_such_tool", {}), { code: -32602 });
  assert.deepEqual(complaints, []);
  await client.close();
  console.log(`${name}: ${revision}`);
}

await check("sdk 1", new Client1(me), Transport1, "2025-11-25");
await check("client 2", new Client(me), StreamableHTTPClientTransport, "2025-11-25");
await check("client 2, negotiating", new Client(me, { versionNegotiation: { mode: "auto" } }),
  StreamableHTTPClientTransport, "2026-07-28");
await assert.rejects(new Client1(me).connect(new Transport1(new URL(url))), "a client with no key got in");
