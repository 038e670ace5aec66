// Looks for what goes wrong in an installation. It changes nothing, and calls no model or PubMed.
import { existsSync } from 'node:fs';
import { access, constants, statfs } from 'node:fs/promises';
import os from 'node:os';
import path from 'node:path';
import { formatCount } from '@/lib/present/format';
import { BACKED_UP, verifyAuditLog } from '../audit/audit-log';
import { installationMode, isExposed } from '../auth/installation';
import { db } from '../db/client';
import { inspectDatabase } from '../db/health';
import { knownMigrations } from '../db/migrate';
import { describeFailure } from '../log';
import { settings } from '../settings';

export interface Diagnosis {
  subject: string;
  verdict: 'ok' | 'warning' | 'fault';
  message: string;
}

type Finding = [verdict: Diagnosis['verdict'], message: string];

const GB = 2 ** 30;
const LEAST_MEMORY_GB = 4;
const LEAST_DISK_GB = 5;
const OLDEST_SERVER = 15;
const MOST_CLOCK_SECONDS = 5;
const LONG_WAIT_MS = 10 * 60_000;
const WEEK_MS = 7 * 24 * 3_600_000;

function machine(): Finding {
  const memory = Math.min(os.totalmem(), process.constrainedMemory() || Infinity) / GB;
  const size = `Node ${process.version}, ${os.availableParallelism()} cores, ${memory.toFixed(0)} GB.`;
  if (memory >= LEAST_MEMORY_GB) return ['ok', size];
  return ['warning', `${size} Imports and models need about ${LEAST_MEMORY_GB} GB.`];
}

async function homeFolder(): Promise<Finding> {
  const { home } = settings();
  let nearest = home;
  while (!existsSync(nearest)) nearest = path.dirname(nearest);
  try {
    await access(nearest, constants.W_OK);
  } catch {
    return ['fault', `${nearest} cannot be written. Set WARDLAB_HOME to a folder of your own.`];
  }
  const { bavail, bsize } = await statfs(nearest);
  const room = `${home} has ${((bavail * bsize) / GB).toFixed(1)} GB free.`;
  return bavail * bsize < LEAST_DISK_GB * GB ? ['warning', `${room} Free some.`] : ['ok', room];
}

function address(): Finding {
  const { publicUrl, host, port } = settings();
  if (!isExposed()) return ['ok', `Only this computer can open it, on port ${port}.`];
  if (!publicUrl)
    return ['fault', `It listens on ${host}. Set WARDLAB_URL to the address that people open.`];
  if (publicUrl.startsWith('https:') || new URL(publicUrl).hostname === 'localhost')
    return ['ok', publicUrl];
  return [
    'warning',
    `${publicUrl} is not https, so passwords travel in clear. Put a TLS proxy in front.`,
  ];
}

function server({ version, skew }: Awaited<ReturnType<typeof inspectDatabase>>): Finding {
  if (!settings().databaseUrl) {
    const advice =
      'It is embedded, and runs one transaction at a time. For a team, move to a server.';
    return isExposed() ? ['warning', advice] : ['ok', 'It is embedded.'];
  }
  if (skew > MOST_CLOCK_SECONDS) {
    return ['warning', `Its clock is ${skew.toFixed(0)} s from this computer’s. Synchronise them.`];
  }
  if (version >= OLDEST_SERVER) return ['ok', `PostgreSQL ${version}.`];
  return ['warning', `PostgreSQL ${version} is untried. Use ${OLDEST_SERVER} or later.`];
}

function migrations(applied: string[]): Finding {
  const known = knownMigrations();
  if (applied.some((name) => !known.includes(name))) {
    return ['fault', 'A newer Wardlab has used this database. Upgrade this copy.'];
  }
  if (applied.length === known.length) return ['ok', 'They are up to date.'];
  if (applied.length === 0) return ['ok', 'The database is unused. The first start makes them.'];
  return [
    'warning',
    'They are an earlier version’s. Back up with that version, then start this one.',
  ];
}

async function accounts(): Promise<Finding> {
  if ((await installationMode()) === 'live') {
    const active = await db.user.count({ where: { deactivatedAt: null } });
    return ['ok', `${formatCount(active)} can sign in.`];
  }
  const advice = 'There is none. Run "wardlab create-admin" before you import real data.';
  return [isExposed() ? 'fault' : 'warning', advice];
}

async function jobs(): Promise<Finding> {
  const waiting = await db.job.count({
    where: { status: 'queued', createdAt: { lt: new Date(Date.now() - LONG_WAIT_MS) } },
  });
  if (waiting === 0) return ['ok', 'None has waited long.'];
  return [
    'warning',
    `${waiting} have waited over ten minutes. Check that a worker runs, or add one.`,
  ];
}

async function auditLog(): Promise<Finding> {
  const { events, brokenAt, head } = await verifyAuditLog();
  if (brokenAt !== null) {
    return [
      'fault',
      `It was altered at or just before event ${brokenAt}. Compare it with an earlier export.`,
    ];
  }
  return [
    'ok',
    head ? `Its ${formatCount(events)} events are whole, and end in ${head}.` : 'It is empty.',
  ];
}

async function backups(): Promise<Finding> {
  const last = await db.auditEvent.findFirst({
    where: { action: BACKED_UP },
    orderBy: { id: 'desc' },
  });
  if (last && Date.now() - last.createdAt.getTime() < WEEK_MS) {
    return ['ok', `The last was at ${last.createdAt.toISOString()}.`];
  }
  return [
    'warning',
    '"wardlab backup" has not run in the last week. Run it, unless you use another tool.',
  ];
}

export async function diagnose(): Promise<Diagnosis[]> {
  const found: Diagnosis[] = [];
  async function check(subject: string, look: () => Finding | Promise<Finding>): Promise<boolean> {
    const [verdict, message] = await (async () => look())().catch((error): Finding => [
      'fault',
      describeFailure(error),
    ]);
    found.push({ subject, verdict, message });
    return verdict !== 'fault';
  }

  await check('Machine', machine);
  if (!(await check('Settings', () => settings() && ['ok', 'They can be read.']))) return found;
  await check('Address', address);
  await check('Home folder', homeFolder);
  let applied: string[] = [];
  const isReached = await check('Database', async () => {
    const inspected = await inspectDatabase();
    ({ applied } = inspected);
    return server(inspected);
  });
  if (!isReached || !(await check('Tables', () => migrations(applied)))) return found;
  if (applied.length < knownMigrations().length) return found;
  await check('Accounts', accounts);
  await check('Jobs', jobs);
  await check('Audit log', auditLog);
  await check('Backups', backups);
  return found;
}
