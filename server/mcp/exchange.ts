import type { Actor } from '@/lib/people/roles';
import { shorten } from '@/lib/present/shorten';
import { Refusal } from '@/lib/refusal';
import { recordClientCall } from '../audit/client-calls';
import { publicFailure, type FailureKind } from '../log';

const MAX_REQUEST_RECORDED = 200_000;

/** Who the client is, as things stand now. It refuses once they may no longer act. */
export type Identify = () => Promise<Actor>;

export interface Asked {
  tool: string;
  request: unknown;
  studyId: string | undefined;
  signal: AbortSignal;
}

export interface Answer<Result> {
  result: Result;
  /** What the ledger keeps of it. */
  text: string;
  /** The study that it is about, if the request could not name it. */
  studyId?: string;
}

export interface Failed {
  kind: FailureKind;
  message: string;
}

function failureOf({ tool, signal }: Asked, error: unknown): Failed {
  return publicFailure(`MCP ${tool}`, signal.aborted ? new Refusal('Cancelled.') : error);
}

/** PostgreSQL stores no NUL, and a refusal may quote one that a client sent. */
function storable(text: string): string {
  return text.replaceAll('\0', '\uFFFD');
}

function recordOf(request: unknown): string {
  try {
    return shorten(JSON.stringify(request), MAX_REQUEST_RECORDED);
  } catch {
    return JSON.stringify('Nested too deeply to record.');
  }
}

/**
 * The one way by which anything reaches a client. Its token is checked before the work and again
 * after it, and the answer is in the ledger before it is sent.
 */
export async function exchange<Result>(
  identify: Identify,
  asked: Asked,
  work: (actor: Actor) => Promise<Answer<Result>>,
): Promise<Answer<Result> | Failed> {
  try {
    const actor = await identify();
    const outcome = await work(actor).catch((error) => failureOf(asked, error));
    const stillWelcome = await identify().then(
      () => outcome,
      (error) => failureOf(asked, error),
    );
    const refused = 'kind' in stillWelcome;
    const studyId = ('result' in outcome && outcome.studyId) || asked.studyId;
    await recordClientCall(actor, {
      studyId: studyId && storable(studyId),
      tool: asked.tool,
      request: recordOf(asked.request),
      reply: storable(refused ? stillWelcome.message : stillWelcome.text),
      refused,
    });
    return stillWelcome;
  } catch (error) {
    return failureOf(asked, error);
  }
}
