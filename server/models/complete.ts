import { setTimeout as sleep } from 'node:timers/promises';
import { generateText } from 'ai';
import { Refusal } from '@/lib/refusal';
import { retryDelayMs } from '../bounded-fetch';
import { db } from '../db/client';
import { CANCELLED, failureOf, timedOut, type Failure } from './failure';
import { connect, requireModel, type ModelSettings } from './provider';

const MAX_ATTEMPTS = 3;
const TEMPERATURE = 0.2;

export type Message = { role: 'user' | 'assistant'; content: string };

export interface ModelRequest {
  /** Null for a request about datasets. */
  studyId: string | null;
  userId: string;
  agent: string;
  system: string;
  messages: Message[];
  /** The reply's shape, for servers that can enforce one. The prompt must describe it too. */
  jsonSchema: object;
  signal?: AbortSignal;
}

export interface ModelReply {
  text: string;
  /** The model ran out of room before it had finished. */
  cutOff: boolean;
  inputTokens?: number;
  outputTokens?: number;
}

/** Models that have rejected structured output and then answered without it. */
const plainModels = new Set<string>();

export function nothingChanged({ studyId }: Pick<ModelRequest, 'studyId'>): string {
  return studyId === null ? 'Nothing has changed.' : 'Nothing in the study has changed.';
}

/** The only way to a language model. Each attempt is in the ledger before it is sent. */
export async function complete(request: ModelRequest): Promise<ModelReply> {
  const model = requireModel();
  const identity = `${model.url} ${model.name}`;
  const { signal } = request;
  let plain = plainModels.has(identity);
  let rejectedAsAsked = false;

  for (let attempt = 1; ; attempt += 1) {
    signal?.throwIfAborted();
    const outcome = await sendRecorded(model, request, plain);
    if ('text' in outcome) {
      if (rejectedAsAsked) plainModels.add(identity);
      return outcome;
    }

    signal?.throwIfAborted();
    const simplify = !plain && outcome.tryPlain;
    if (attempt === MAX_ATTEMPTS || !(simplify || outcome.passing)) {
      throw new Refusal(`${outcome.reason} ${nothingChanged(request)}`, 'unavailable');
    }
    if (simplify) {
      plain = true;
      rejectedAsAsked = !outcome.passing;
    }
    if (outcome.passing) {
      await sleep(retryDelayMs(attempt, outcome.retryAfter), undefined, { signal });
    }
  }
}

async function sendRecorded(
  model: ModelSettings,
  request: ModelRequest,
  plain: boolean,
): Promise<ModelReply | Failure> {
  const { studyId, userId, agent } = request;
  const system = storable(request.system);
  const messages = request.messages.map(({ role, content }) => ({
    role,
    content: storable(content),
  }));
  const { id } = await db.modelCall.create({
    data: {
      studyId,
      userId,
      agent,
      model: model.name,
      messages: [{ role: 'system', content: system }, ...messages],
    },
    select: { id: true },
  });

  const outcome = await send(model, { ...request, system, messages }, plain);
  await db.modelCall.update({
    where: { id },
    data:
      'text' in outcome
        ? {
            reply: outcome.text,
            inputTokens: outcome.inputTokens,
            outputTokens: outcome.outputTokens,
          }
        : { failure: outcome.reason },
    select: { id: true },
  });
  return outcome;
}

async function send(
  model: ModelSettings,
  { agent, system, messages, jsonSchema, signal }: ModelRequest,
  plain: boolean,
): Promise<ModelReply | Failure> {
  const timeout = AbortSignal.timeout(Math.ceil(model.timeoutMs));
  try {
    const { text, finishReason, usage } = await generateText({
      model: connect(model, plain ? null : jsonSchema),
      system,
      messages,
      temperature: plain ? undefined : TEMPERATURE,
      headers: { 'x-wardlab-agent': agent },
      abortSignal: signal ? AbortSignal.any([signal, timeout]) : timeout,
      // The SDK's own retries would not reach the ledger.
      maxRetries: 0,
      experimental_telemetry: { isEnabled: false },
    });
    return {
      text: storable(withoutKey(text, model.apiKey)),
      cutOff: finishReason === 'length',
      inputTokens: usage.inputTokens,
      outputTokens: usage.outputTokens,
    };
  } catch (error) {
    if (signal?.aborted) return CANCELLED;
    return timeout.aborted ? timedOut(model.timeoutMs) : failureOf(error);
  }
}

/** Some gateways report a bad key as an ordinary reply. A short key is a placeholder, like "none". */
function withoutKey(text: string, apiKey: string | undefined): string {
  return apiKey && apiKey.length >= 12 ? text.replaceAll(apiKey, '[key]') : text;
}

/** PostgreSQL stores neither a NUL nor half of a surrogate pair. */
function storable(text: string): string {
  return text.replace(/[\0\p{Surrogate}]/gu, '');
}
