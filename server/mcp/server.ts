import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import * as mcp from '@modelcontextprotocol/sdk/types.js';
import { z } from 'zod';
import { describeFaults } from '@/lib/schema-faults';
import { version } from '../../package.json';
import { publicFailure } from '../log';
import { exchange, type Failed, type Identify } from './exchange';
import { INSTRUCTIONS } from './instructions';
import { callAs } from './offered';
import { readResource, RESOURCE_TEMPLATES, RESOURCES, studyIdIn } from './resources';
import type { Contents } from './resources';
import { listTools, MCP_TOOLS } from './tool-list';

/** The specification's code, which the SDK does not name. */
const RESOURCE_NOT_FOUND = -32002;

function protocolError({ kind, message }: Failed): mcp.McpError {
  if (kind === 'notFound') return new mcp.McpError(RESOURCE_NOT_FOUND, message);
  const code = kind === 'fault' ? mcp.ErrorCode.InternalError : mcp.ErrorCode.InvalidRequest;
  return new mcp.McpError(code, message);
}

/** Given its own schema, the SDK reports a client's faulty parameters as the server's fault. */
function anyRequest<Method extends string>(method: Method) {
  return z.object({ method: z.literal(method), params: z.unknown().optional() });
}

function paramsOf<Schema extends z.ZodType>(schema: Schema, params: unknown): z.output<Schema> {
  const parsed = schema.safeParse(params);
  if (parsed.success) return parsed.data;
  const message = `Correct the parameters. ${describeFaults(parsed.error)}.`;
  throw new mcp.McpError(mcp.ErrorCode.InvalidParams, message);
}

function studyIdOf({ studyId }: Record<string, unknown>): string | undefined {
  return typeof studyId === 'string' ? studyId : undefined;
}

async function callTool(
  identify: Identify,
  { name, arguments: request = {} }: mcp.CallToolRequest['params'],
  signal: AbortSignal,
): Promise<mcp.CallToolResult> {
  const tool = MCP_TOOLS.get(name);
  if (!tool) {
    throw new mcp.McpError(
      mcp.ErrorCode.InvalidParams,
      'There is no such tool. Approving, granting and administering are done in the browser.',
    );
  }
  const asked = { tool: name, request, studyId: studyIdOf(request), signal };
  const outcome = await exchange(identify, asked, async (actor) => {
    const result = await tool.invoke(request, { call: callAs({ actor, signal }), signal });
    if (typeof result === 'string') return { result: undefined, text: result };
    return { result, text: JSON.stringify(result), studyId: studyIdOf(result) };
  });
  // A refusal is a result and not a protocol error, so that the model sees it and can put it right.
  if ('kind' in outcome)
    return { isError: true, content: [{ type: 'text', text: outcome.message }] };
  return { content: [{ type: 'text', text: outcome.text }], structuredContent: outcome.result };
}

async function read(identify: Identify, uri: string, signal: AbortSignal) {
  const asked = { tool: 'resources/read', request: { uri }, studyId: studyIdIn(uri), signal };
  const outcome = await exchange<Contents>(identify, asked, async (actor) => {
    const result = await readResource(uri, { actor, signal });
    if ('text' in result) return { result, text: result.text };
    return { result, text: `A file of ${Buffer.byteLength(result.blob, 'base64')} bytes.` };
  });
  if ('kind' in outcome) throw protocolError(outcome);
  return { contents: [outcome.result] };
}

/**
 * The SDK's low-level server. Its high-level one would check input by itself, in other words than
 * Wardlab's, and would send a client the message of any error, which may quote a row.
 */
export function createMcpServer(identify: Identify, gone?: AbortSignal): Server {
  const server = new Server(
    { name: 'wardlab', title: 'Wardlab', version },
    { capabilities: { tools: {}, resources: {} }, instructions: INSTRUCTIONS },
  );
  const orGone = (signal: AbortSignal) => (gone ? AbortSignal.any([signal, gone]) : signal);
  const listing =
    <List>(list: () => List) =>
    () =>
      identify().then(list, (error) => {
        throw protocolError(publicFailure('An MCP listing', error));
      });

  server.setRequestHandler(
    mcp.ListToolsRequestSchema,
    listing(() => ({ tools: listTools() })),
  );
  server.setRequestHandler(
    mcp.ListResourcesRequestSchema,
    listing(() => ({ resources: RESOURCES })),
  );
  server.setRequestHandler(
    mcp.ListResourceTemplatesRequestSchema,
    listing(() => ({ resourceTemplates: RESOURCE_TEMPLATES })),
  );
  server.setRequestHandler(anyRequest('tools/call'), ({ params }, { signal }) =>
    callTool(identify, paramsOf(mcp.CallToolRequestParamsSchema, params), orGone(signal)),
  );
  server.setRequestHandler(anyRequest('resources/read'), ({ params }, { signal }) =>
    read(identify, paramsOf(mcp.ReadResourceRequestParamsSchema, params).uri, orGone(signal)),
  );
  return server;
}
