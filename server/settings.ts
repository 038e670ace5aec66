import path from 'node:path';
import { z } from 'zod';
import { baseUrlOf, isVendorAddress, MIN_CONTEXT_TOKENS, PROVIDERS } from '@/lib/models/providers';
import { Refusal } from '@/lib/refusal';

const webAddress = z.url({ protocol: /^https?$/, error: 'must be an http or https address' });

const environmentSchema = z.object({
  DATABASE_URL: z
    .string()
    .regex(/^postgres(ql)?:\/\//, 'must start with postgresql://')
    .optional(),
  PORT: z.coerce.number().int().min(1).max(65535).default(3000),
  WARDLAB_HOME: z.string().default('.wardlab'),
  WARDLAB_HOST: z.string().default('127.0.0.1'),
  WARDLAB_URL: webAddress.optional(),
  WARDLAB_DEMO: z.enum(['on', 'off']).default('on'),
  WARDLAB_LOG_FORMAT: z.enum(['text', 'json']).default('text'),
  WARDLAB_SESSION_HOURS: z.coerce.number().min(0.25).max(720).default(12),
  WARDLAB_PASSWORD_SIGN_IN: z.enum(['on', 'off']).default('on'),
  WARDLAB_OIDC_ISSUER: webAddress.optional(),
  WARDLAB_OIDC_CLIENT_ID: z.string().optional(),
  WARDLAB_OIDC_CLIENT_SECRET: z.string().optional(),
  WARDLAB_OIDC_TRUST_EMAIL: z.enum(['yes', 'no']).default('no'),
  WARDLAB_SECRET_KEY: z.string().min(32, 'must be at least 32 random characters').optional(),
  WARDLAB_ATTACH_TIMEOUT_SECONDS: z.coerce.number().positive().max(86_400).default(300),
  WARDLAB_TAKEOVER_SECONDS: z.coerce.number().min(2).max(3600).default(30),
  WARDLAB_CACHE_MB: z.coerce.number().min(0).max(1_000_000).default(768),
  WARDLAB_PUBMED_URL: webAddress.default('https://eutils.ncbi.nlm.nih.gov/entrez/eutils/'),
  WARDLAB_PUBMED_API_KEY: z.string().optional(),
  WARDLAB_PUBMED_EMAIL: z.email().optional(),
  WARDLAB_MODEL_URL: webAddress.optional(),
  WARDLAB_MODEL: z.string().optional(),
  WARDLAB_MODEL_PROVIDER: z.enum(PROVIDERS).default('compatible'),
  WARDLAB_MODEL_CONTEXT_TOKENS: z.coerce.number().int().min(MIN_CONTEXT_TOKENS).optional(),
  WARDLAB_MODEL_ON_PREMISES: z.enum(['yes', 'no']).default('no'),
  WARDLAB_MODEL_API_KEY: z.string().optional(),
  WARDLAB_MODEL_TIMEOUT_SECONDS: z.coerce.number().positive().default(120),
});

function readEnvironment() {
  const filled = Object.entries(process.env).filter(([, value]) => value);
  const parsed = environmentSchema.safeParse(Object.fromEntries(filled));
  if (parsed.success) return parsed.data;
  const faults = parsed.error.issues.map((issue) => `${issue.path.join('.')}: ${issue.message}`);
  throw new Refusal(`Correct these settings and start again. ${faults.join('; ')}.`);
}

function modelSettings(environment: z.output<typeof environmentSchema>) {
  const {
    WARDLAB_MODEL_URL: url,
    WARDLAB_MODEL: name,
    WARDLAB_MODEL_PROVIDER: provider,
  } = environment;
  if (!url && !name) return null;
  if (!url || !name) {
    throw new Refusal('Set both WARDLAB_MODEL_URL and WARDLAB_MODEL, or neither.');
  }
  return {
    provider,
    url: baseUrlOf(provider, url),
    name,
    contextTokens: environment.WARDLAB_MODEL_CONTEXT_TOKENS ?? null,
    onPremises: environment.WARDLAB_MODEL_ON_PREMISES === 'yes' && !isVendorAddress(url),
    apiKey: environment.WARDLAB_MODEL_API_KEY,
    timeoutMs: environment.WARDLAB_MODEL_TIMEOUT_SECONDS * 1000,
  };
}

function openIdSettings(environment: z.output<typeof environmentSchema>) {
  const {
    WARDLAB_OIDC_ISSUER: issuer,
    WARDLAB_OIDC_CLIENT_ID: clientId,
    WARDLAB_OIDC_CLIENT_SECRET: clientSecret,
  } = environment;
  if (issuer && clientId && clientSecret) {
    const trustsEmail = environment.WARDLAB_OIDC_TRUST_EMAIL === 'yes';
    return { issuer, clientId, clientSecret, trustsEmail };
  }
  if (issuer || clientId || clientSecret || environment.WARDLAB_PASSWORD_SIGN_IN === 'off') {
    throw new Refusal(
      'Single sign-on needs WARDLAB_OIDC_ISSUER, WARDLAB_OIDC_CLIENT_ID and WARDLAB_OIDC_CLIENT_SECRET. Set all three, or none and leave passwords on.',
    );
  }
  return null;
}

/** Every setting, from the environment. docs/operations.md describes them. */
export function settings() {
  const environment = readEnvironment();
  return {
    home: path.resolve(/* turbopackIgnore: true */ environment.WARDLAB_HOME),
    databaseUrl: environment.DATABASE_URL,
    host: environment.WARDLAB_HOST,
    port: environment.PORT,
    publicUrl: environment.WARDLAB_URL,
    demoAllowed: environment.WARDLAB_DEMO === 'on',
    sessionSeconds: Math.round(environment.WARDLAB_SESSION_HOURS * 3600),
    passwordsAllowed: environment.WARDLAB_PASSWORD_SIGN_IN === 'on',
    openId: openIdSettings(environment),
    secretKey: environment.WARDLAB_SECRET_KEY,
    attachTimeoutMs: Math.ceil(environment.WARDLAB_ATTACH_TIMEOUT_SECONDS * 1000),
    takeoverMs: environment.WARDLAB_TAKEOVER_SECONDS * 1000,
    cacheBytes: environment.WARDLAB_CACHE_MB * 2 ** 20,
    pubmed: {
      url: environment.WARDLAB_PUBMED_URL,
      apiKey: environment.WARDLAB_PUBMED_API_KEY,
      email: environment.WARDLAB_PUBMED_EMAIL,
    },
    model: modelSettings(environment),
  };
}
