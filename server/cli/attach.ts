import { addressSchema, COULD_WRITE, passwordSchema } from '@/lib/attachment/connection';
import { timeZoneSchema, type Login } from '@/lib/attachment/connection';
import { datasetNameSchema } from '@/lib/dataset/name';
import { LAYOUT_NAMES } from '@/lib/dataset/profile';
import { formatCount } from '@/lib/present/format';
import { Refusal } from '@/lib/refusal';
import { parseOrRefuse } from '@/lib/schema-faults';
import {
  attachSchema,
  describeConnection,
  replacePassword,
  testConnection,
} from '../datasets/attach';
import { latestVersions, profileOf } from '../datasets/catalogue';
import { openReasonSchema } from '../datasets/policy';
import { migrate } from '../db/migrate';
import { releaseCensus } from '../release/census';
import { askPassword, readGiven } from './given';
import { printWarnings, stopSignal, withProgress } from './terminal';

interface AttachOptions {
  port: string;
  ca?: string;
  schema?: string;
  table?: string[];
  name?: string;
  newVersion?: boolean;
  person?: string;
  timeZone: string;
  open?: boolean;
  reason?: string;
  json?: boolean;
}

async function readPassword(): Promise<string> {
  return parseOrRefuse(passwordSchema, await askPassword(), 'the password');
}

async function loginOf(options: AttachOptions): Promise<Login> {
  const ca = options.ca && (await readGiven(options.ca, 'The --ca file', 100_000)).toString();
  const given = { ...options, port: Number(options.port), ca };
  const address = parseOrRefuse(addressSchema, given, 'the connection');
  return { ...address, password: await readPassword() };
}

function openReasonOf({ open, reason, newVersion }: AttachOptions): string | null {
  if (open && newVersion) {
    throw new Refusal('A new version keeps its dataset’s protection. Leave out --open.');
  }
  if (open)
    return parseOrRefuse(openReasonSchema, reason ?? 'Marked open on attaching', '--reason');
  if (reason !== undefined) throw new Refusal('--reason says why data is open. Add --open.');
  return null;
}

async function listSchemas(options: AttachOptions): Promise<void> {
  if (options.name !== undefined) {
    throw new Refusal('Name the schema with --schema. Without --name too, the schemas are listed.');
  }
  const login = await loginOf(options);
  await migrate();
  const server = await testConnection(null, login);
  if (options.json) return console.log(JSON.stringify(server, null, 2));
  console.log(
    `Connected to PostgreSQL ${server.version}. Attach a schema with --schema and --name.`,
  );
  for (const { name, tables } of server.schemas) console.log(`Tables in ${name}: ${tables}`);
  if (server.schemas.length === 0) console.log('This user may read no schema.');
}

export async function attachCommand(options: AttachOptions): Promise<void> {
  if (options.schema === undefined) return listSchemas(options);
  const request = {
    name: parseOrRefuse(datasetNameSchema, options.name ?? '', '--name'),
    newVersion: options.newVersion,
    schema: options.schema,
    tables: options.table,
    personColumn: options.person,
    timeZone: parseOrRefuse(timeZoneSchema, options.timeZone, '--time-zone'),
    openReason: openReasonOf(options),
    login: await loginOf(options),
    admin: null,
  };
  await migrate();
  const version = await withProgress(stopSignal(), (control) => attachSchema(request, control));
  const { name, layout, openReason } = profileOf(version);
  const { patients, tables, ...census } = await releaseCensus(version.id, null);
  const connection = await describeConnection(version.datasetId);
  const warnings = [...(connection?.couldWrite ? [COULD_WRITE] : []), ...census.warnings];

  if (options.json) {
    return console.log(JSON.stringify({ name, layout, patients, tables, warnings }, null, 2));
  }
  const traits = [LAYOUT_NAMES[layout], openReason === null ? 'protected' : 'open'];
  if (options.newVersion) traits.push(`version ${version.number}`);
  console.log(`Attached "${name}" (${traits.join(', ')}).`);
  console.log(`Patients: ${formatCount(patients)}`);
  for (const [table, { rows }] of Object.entries(tables)) {
    console.log(`Rows in ${table}: ${formatCount(rows)}`);
  }
  printWarnings(warnings);
}

export async function datasetIdNamed(name: string): Promise<string> {
  await migrate();
  const [version] = await latestVersions({ name });
  if (!version) throw new Refusal(`There is no dataset called "${name}".`, 'notFound');
  return version.datasetId;
}

export async function passwordCommand(name: string): Promise<void> {
  const datasetId = await datasetIdNamed(name);
  await replacePassword(null, datasetId, await readPassword());
  console.log(`The database accepted the new password, and it is stored for "${name}".`);
}
