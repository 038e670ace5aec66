const BODILESS_STATUSES = [204, 205, 304];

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

/** The wait that a Retry-After header asks for. RFC 9110 allows seconds or a date. */
export function retryAfterMs(header: string | null | undefined): number | undefined {
  if (!header) return undefined;
  if (/^\d+(\.\d+)?$/.test(header)) return Number(header) * 1000;
  return header.endsWith('GMT') ? Math.max(Date.parse(header) - Date.now(), 0) || 0 : undefined;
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
