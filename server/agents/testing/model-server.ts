import { createServer, type IncomingHttpHeaders, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import type { AgentName } from '../run-agent';

export interface ModelServerRequest {
  agent: AgentName;
  /** Every message's text, joined. */
  prompt: string;
  messages: { role: string; content: string }[];
  /** Whether an earlier reply is being sent back with its problems. */
  isRepair: boolean;
  url: string;
  headers: IncomingHttpHeaders;
  body: Record<string, unknown>;
}

/** A string is sent as the model's text, an object as its JSON. A function writes the HTTP reply. */
export type ScriptedReply = string | object | ((response: ServerResponse) => void);
export type Script = (request: ModelServerRequest) => ScriptedReply | Promise<ScriptedReply>;

export interface ModelServer {
  /** The value for WARDLAB_MODEL_URL. */
  url: string;
  requests: ModelServerRequest[];
  script: Script;
  close(): Promise<void>;
}

/** Gives the replies in order, and the last one from then on. */
export function inTurn(...replies: ScriptedReply[]): Script {
  let turn = 0;
  return () => replies[Math.min(turn++, replies.length - 1)];
}

export function httpReply(status: number, body = '', headers = {}): ScriptedReply {
  return (response: ServerResponse) => response.writeHead(status, headers).end(body);
}

export function completion(content: string, finishReason = 'stop'): ScriptedReply {
  const body = {
    id: 'scripted',
    object: 'chat.completion',
    choices: [{ index: 0, message: { role: 'assistant', content }, finish_reason: finishReason }],
    usage: { prompt_tokens: 100, completion_tokens: 20, total_tokens: 120 },
  };
  return httpReply(200, JSON.stringify(body), { 'content-type': 'application/json' });
}

/**
 * An OpenAI-compatible server on loopback. Each agent expects this reply:
 *
 * - plan-questions: `{ title, questions: [{ about, question, suggestions }] }`
 * - plan-sections: a string for each of the plan's sections
 * - literature: `{ query, reason }`
 * - cohort: `{ explanation, study: { entry, index, criteria: [{ label, action, expression }],
 *   variables: [{ name, label, expression }], columns, outcomes: [{ name, label, expression }] } }`
 * - analysis: `{ explanation, analysis: { outcome, predictors, effort } }`
 * - passage: `{ text }`
 * - recipe: `{ explanation, variables: [{ name, type, from: { [label]: rule } }] }`
 */
export async function startModelServer(script: Script, { port = 0 } = {}): Promise<ModelServer> {
  const server = createServer(async (incoming, response) => {
    const { method, url = '', headers } = incoming;
    if (method !== 'POST' || url !== '/v1/chat/completions') {
      response.writeHead(404).end();
      return;
    }
    const body = JSON.parse(await text(incoming));
    const messages: ModelServerRequest['messages'] = body.messages;
    const request = {
      agent: headers['x-wardlab-agent'] as AgentName,
      prompt: messages.map((message) => message.content).join('\n\n'),
      messages,
      isRepair: messages.some((message) => message.role === 'assistant'),
      url,
      headers,
      body,
    };
    handle.requests.push(request);
    send(await handle.script(request), response);
  });
  await new Promise<void>((resolve) => server.listen(port, '127.0.0.1', resolve));

  const handle: ModelServer = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    requests: [],
    script,
    close() {
      server.closeAllConnections();
      return new Promise((resolve) => server.close(() => resolve()));
    },
  };
  return handle;
}

function send(reply: ScriptedReply, response: ServerResponse): void {
  if (typeof reply === 'function') reply(response);
  else send(completion(typeof reply === 'string' ? reply : JSON.stringify(reply)), response);
}
