// A driver's or a server's own words can hold a value or a credential, so none is passed on. These
// name no host or user either, since a clinician may be the one who reads them.
import { isRefusal, Refusal, type RefusalKind } from '@/lib/refusal';

const ASK = 'An admin can check the connection on the dataset’s page.';

const NO_ANSWER =
  'The database did not answer in time. Check the host, the port and any firewall between them.';
const UNTRUSTED =
  'The database’s certificate is not signed by a trusted authority. Give the certificate of the authority that signed it.';
const LOST = 'The connection to the attached database was lost. Try again.';
const BUSY =
  'The attached tables are being changed, and could not be read. Try again when that has finished.';
const RESHAPED = `A table or column is no longer in the attached database as it was. ${ASK}`;

export const CHANGED = 'The attached tables changed while they were being read. Try again.';

/** By SQLSTATE or Node's code, or else by the driver's own text where it gives no code. */
const FAULTS: [pattern: RegExp, message: string, kind?: RefusalKind][] = [
  [/^(ENOTFOUND|EAI_AGAIN)$/, 'No host of that name was found. Check the database’s host name.'],
  [
    /^ECONNREFUSED$/,
    'Nothing is listening at the database’s host and port. Check both, and that it is running.',
  ],
  [/^(ETIMEDOUT|EHOSTUNREACH|ENETUNREACH|timeout expired)$/, NO_ANSWER],
  [/^(28P01$|SASL: )/, 'The database refused the user name or the password. Check both.'],
  [
    /^28000$/,
    'The database does not let this user connect from here. Check the user name and the TLS mode, or ask its administrator to allow this machine.',
  ],
  [/^3D000$/, 'The server has no database of that name. Check its spelling and letter case.'],
  [/^(53300|57P03)$/, 'The database is not taking more connections at present. Try again shortly.'],
  [
    /^The server does not support SSL/,
    'The database does not offer TLS. Ask its administrator to turn it on, or connect without encryption if the network is trusted.',
  ],
  [
    /^ERR_TLS_CERT_ALTNAME_INVALID$/,
    'The database’s certificate is for another host name. Connect by the name that it gives.',
  ],
  [
    /^CERT_(HAS_EXPIRED|NOT_YET_VALID)$/,
    'The database’s certificate is out of date. Ask its administrator to renew it.',
  ],
  [/^[A-Z_]*(SELF_SIGNED|UNABLE_TO_(VERIFY|GET_ISSUER)|CERT_SIGNATURE)[A-Z_]*$/, UNTRUSTED],
  [
    /^(ERR_O?SSL|There was an error establishing an SSL)/,
    'TLS could not be set up. Check that this is a PostgreSQL port.',
  ],
  [
    /^42501$/,
    'The database does not let this user read that. Ask its administrator for CONNECT on the database, USAGE on the schema and SELECT on its tables.',
  ],
  [
    /^25006$/,
    'An attached view tried to write to its database, which Wardlab does not allow. Attach a schema without it.',
  ],
  [/^(42P01|42703|3F000|55000)$/, RESHAPED, 'conflict'],
  [
    /^57014$/,
    'The attached database took too long over one query, and it was stopped. Narrow the study, or ask an admin for an index on the patient and code columns, or for a higher WARDLAB_ATTACH_TIMEOUT_SECONDS.',
    'limit',
  ],
  [/^(55P03|40001|40P01)$/, BUSY, 'conflict'],
  [
    /^53...$/,
    'The attached database ran out of memory or disk. Narrow the study, or tell its administrator.',
    'limit',
  ],
  [
    /^(ECONNRESET$|EPIPE$|08...$|57P0.$|25P03$|Connection terminated|Query read timeout|Client has encountered)/,
    LOST,
  ],
];

export type Stage = 'connecting' | 'reading';

export function plainFault(error: unknown, stage: Stage): Error {
  if (isRefusal(error)) return error;
  const { code, message = '' } = (error ?? {}) as { code?: string; message?: string };
  const [, words, kind = 'unavailable'] = FAULTS.find(([test]) => test.test(code ?? message)) ?? [];
  if (stage === 'connecting' && (words === undefined || words === LOST)) {
    return new Refusal(
      'What answered at that host and port did not behave as PostgreSQL. Check the port and the TLS mode.',
      'unavailable',
    );
  }
  if (words) return new Refusal(words, kind);
  const state = /^[\dA-Z]{5}$/.test(code ?? '') ? ` (SQLSTATE ${code})` : '';
  return new Refusal(
    `The attached database could not answer${state}. If it happens again, its administrator can find the cause in its log.`,
    'unavailable',
  );
}
