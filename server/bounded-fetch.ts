const BODILESS_STATUSES = [204, 205, 304];
const MAX_RETRY_DELAY_MS = 10_000;

export class ReplyTooLarge extends Error {
  override readonly name = 'ReplyTooLarge';
}

/**
 * `fetch` for outside services. It follows no redirect, so a key or a prompt goes only to the address
 * that the admin set, and it reads the whole reply, up to `maxBytes`, before it returns.
 */
export async function boundedFetch(
  url: string | URL | Request,
  init: RequestInit | undefined,
  maxBytes: number,
): Promise<Response> {
  const response = await fetch(url, { ...init, redirect: 'manual', cache: 'no-store' });
  const { status, headers, body } = response;
  if (!body || BODILESS_STATUSES.includes(status)) return response;

  let bytes = 0;
  const limiter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      bytes += chunk.byteLength;
      if (bytes > maxBytes) throw new ReplyTooLarge();
      controller.enqueue(chunk);
    },
  });
  const content = await new Response(body.pipeThrough(limiter)).arrayBuffer();
  return new Response(content, { status, headers });
}

/** How long to wait after a failed attempt, counted from 1: what the service asks, within reason. */
export function retryDelayMs(attempt: number, retryAfter: string | null | undefined): number {
  const asked = /^\d+$/.test(retryAfter ?? '') ? Number(retryAfter) * 1000 : null;
  return Math.min(asked ?? 500 * 2 ** (attempt - 1), MAX_RETRY_DELAY_MS);
}

/** An error and everything that caused it, outermost first. */
export function causesOf(error: unknown): (Error & { code?: unknown })[] {
  const causes: Error[] = [];
  for (let next = error; next instanceof Error && !causes.includes(next); next = next.cause) {
    causes.push(next);
  }
  return causes;
}

/** The service closed the connection, as it may do with one that has been idle. */
export function wasDropped(error: unknown): boolean {
  return causesOf(error).some(({ code }) => code === 'UND_ERR_SOCKET' || code === 'ECONNRESET');
}
