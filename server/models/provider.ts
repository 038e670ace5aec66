import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import type { LanguageModel } from 'ai';
import { Refusal } from '@/lib/refusal';
import { boundedFetch } from '../bounded-fetch';
import { settings } from '../settings';

export const MAX_REPLY_BYTES = 2 ** 20;

export type ModelSettings = NonNullable<ReturnType<typeof settings>['model']>;

/** The language model that the admin has set, or null if there is none. */
export function modelName(): string | null {
  return settings().model?.name ?? null;
}

export function requireModel(): ModelSettings {
  const { model } = settings();
  if (model) return model;
  throw new Refusal(
    'No language model is set up. Carry on with the forms, or ask an admin to set WARDLAB_MODEL_URL and WARDLAB_MODEL.',
    'unavailable',
  );
}

/**
 * A client that, given a JSON schema, asks the server to hold the reply to it. The SDK's own object
 * mode is not used, because it rejects the prose and fences that small models put around JSON.
 */
export function connect(model: ModelSettings, jsonSchema: object | null): LanguageModel {
  const format = { type: 'json_schema', json_schema: { name: 'proposal', schema: jsonSchema } };
  const provider = createOpenAICompatible({
    name: 'wardlab',
    baseURL: model.url,
    apiKey: model.apiKey,
    fetch: (url, init) => boundedFetch(url, init, MAX_REPLY_BYTES),
    transformRequestBody: (body) => (jsonSchema ? { ...body, response_format: format } : body),
  });
  return provider.chatModel(model.name);
}
