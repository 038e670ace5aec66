import { describe, expect, it } from 'vitest';
import { schemaDifference } from '../../scripts/setup/schema-difference.mjs';
import { db } from './client';
import { migrate } from './migrate';
import { poolFor } from './pool';
import { secret } from './secrets';

const pool = poolFor('app');

describe('migrations', () => {
  it('give exactly the Prisma schema', async () => {
    expect(await schemaDifference(pool)).toBeNull();
  });

  it('can be applied again, by several callers at once', async () => {
    await Promise.all([migrate(), migrate(), migrate()]);
    expect(await db.user.count()).toBe(0);
  });

  it('refuse a store written by a newer version', async () => {
    await pool.query(`INSERT INTO wardlab_migrations.applied (name) VALUES ('9999_future')`);
    await expect(migrate()).rejects.toThrow('newer Wardlab');
    await pool.query(`DELETE FROM wardlab_migrations.applied WHERE name = '9999_future'`);
  });
});

describe('connections', () => {
  it('each get their own answers when large queries overlap', async () => {
    const asked = Array.from({ length: 600 }, (_, number) => number);
    const answered = await Promise.all(
      asked.map(async (number) => {
        const padding = 'x'.repeat(number % 7 === 0 ? 200_000 : 1);
        const { rows } = await pool.query('SELECT $1::int AS number, length($2::text)', [
          number,
          padding,
        ]);
        return rows[0].number;
      }),
    );
    expect(answered).toEqual(asked);
  });

  it('roll back the transaction of a client that vanishes', async () => {
    const client = await pool.connect();
    await client.query('BEGIN');
    await client.query(`INSERT INTO "Secret" VALUES ('abandoned', 'x')`);
    client.release(true);
    expect(await db.secret.count({ where: { name: 'abandoned' } })).toBe(0);
  });
});

it('makes each secret once, however many ask', async () => {
  const values = await Promise.all([secret('one'), secret('one'), secret('two')]);
  expect(values[0]).toBe(values[1]);
  expect(values[0]).not.toBe(values[2]);
});

it('keeps the order of keys in stored JSON', async () => {
  const input = { zebra: 1, a: 2, middle: 3 };
  const { id } = await db.job.create({ data: { kind: 'test', input, userId: 'nobody' } });
  const stored = await db.job.findUniqueOrThrow({ where: { id } });
  expect(Object.keys(stored.input)).toEqual(['zebra', 'a', 'middle']);
});
