import { DriverAdapterError } from '@prisma/driver-adapter-utils';
import { expect, it } from 'vitest';
import { CONNECTION_LOST, isDatabaseOutage } from './outage';

const failure = (fields) => Object.assign(new Error('It failed'), fields);
const ofServer = (originalCode) => new DriverAdapterError({ kind: 'postgres', originalCode });
const ofQuery = (driverAdapterError) => failure({ code: 'P2039', meta: { driverAdapterError } });

it.each([
  ['a connection that closed in a query', true, new Error(CONNECTION_LOST)],
  ['one that closed in a commit', true, new DriverAdapterError({ kind: 'ConnectionClosed' })],
  ['a server that is still recovering', true, ofQuery(ofServer('57P03'))],
  ['a socket that is gone', true, failure({ code: 'ENOENT', syscall: 'connect' })],
  ['a session not read', true, failure({ name: 'APIError', cause: failure({ code: 'P1017' }) })],
  ['a file that is gone', false, failure({ code: 'ENOENT', syscall: 'open' })],
  ['a query that is wrong', false, ofQuery(ofServer('42601'))],
  ['a website that is down', false, failure({ cause: failure({ code: 'ECONNREFUSED' }) })],
])('takes %s for an outage: %s', (_, expected, error) => {
  expect(isDatabaseOutage(error)).toBe(expected);
});
