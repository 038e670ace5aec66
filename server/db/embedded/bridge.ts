import type { Socket } from 'node:net';
import type { PGlite } from '@electric-sql/pglite';

const SYNC_MESSAGE = Uint8Array.of(83, 0, 0, 0, 4);
const LENGTH_BYTES = 4;

interface Message {
  type: string;
  bytes: Buffer;
}

/** Splits a client's bytes into PostgreSQL protocol messages. */
async function* readMessages(socket: Socket): AsyncGenerator<Message> {
  let chunks: Buffer[] = [];
  let received = 0;
  // The start-up message alone has no type byte.
  let typeBytes = 0;
  let needed = LENGTH_BYTES;

  for await (const chunk of socket as AsyncIterable<Buffer>) {
    chunks.push(chunk);
    received += chunk.length;
    if (received < needed) continue;

    let buffer = Buffer.concat(chunks);
    for (;;) {
      needed = typeBytes + LENGTH_BYTES;
      if (buffer.length >= needed) needed = typeBytes + buffer.readUInt32BE(typeBytes);
      if (buffer.length < needed) break;
      const type = typeBytes ? buffer.toString('latin1', 0, 1) : 'startup';
      yield { type, bytes: buffer.subarray(0, needed) };
      buffer = buffer.subarray(needed);
      typeBytes = 1;
    }
    chunks = [buffer];
    received = buffer.length;
  }
}

/**
 * Lets many connections share PGlite's one session. A connection keeps its turn until it is back
 * outside a transaction, since interleaved messages would hand one client another's result.
 */
export function createBridge(database: PGlite) {
  let lastTurn = Promise.resolve();

  function takeTurn(): Promise<() => void> {
    return new Promise((begin) => {
      lastTurn = lastTurn.then(() => new Promise<void>((end) => begin(end)));
    });
  }

  async function inTurn(work: () => Promise<void>): Promise<void> {
    const endTurn = await takeTurn();
    await work().finally(endTurn);
  }

  async function serve(socket: Socket): Promise<void> {
    let endTurn: (() => void) | undefined;
    try {
      for await (const { type, bytes } of readMessages(socket)) {
        if (type === 'X') break;
        endTurn ??= await takeTurn();
        await database.execProtocolRawStream(bytes, {
          onRawData: (reply) => socket.write(Buffer.from(reply)),
        });
        if (['startup', 'Q', 'S'].includes(type) && !database.isInTransaction()) {
          endTurn();
          endTurn = undefined;
        }
      }
    } catch {
      // A client that vanishes is routine; its unfinished work is rolled back below.
    } finally {
      socket.destroy();
      if (endTurn) {
        await database.execProtocolRaw(SYNC_MESSAGE);
        await database.exec('ROLLBACK');
        endTurn();
      }
    }
  }

  return { serve, inTurn };
}
