import { PrismaPg } from '@prisma/adapter-pg';
import { PrismaClient } from './generated/client';
import { poolFor } from './pool';
import { checkingFormats } from './stored-formats';

let client: object | undefined;

function connect() {
  return new PrismaClient({
    adapter: new PrismaPg(poolFor('app')),
    // The embedded database runs one transaction at a time, so a short one may have to queue.
    transactionOptions: { maxWait: 30_000, timeout: 30_000 },
  }).$extends(checkingFormats);
}

/** The app store. It connects on first use, so that building the app needs no database. */
export const db = new Proxy({} as PrismaClient, {
  get(_target, property) {
    client ??= connect();
    const member: unknown = Reflect.get(client, property);
    return typeof member === 'function' ? member.bind(client) : member;
  },
});
