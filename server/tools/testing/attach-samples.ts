export default function attachSamples() {
  // It has no host, so that no test of permissions connects to anything.
  const login = { host: '', port: 5432, database: 'ward', user: 'reader', tls: 'disable' };
  return {
    ...{ login: { ...login, password: '' }, schemaName: 'ward', tableNames: undefined },
    ...{ newVersion: false, timeZone: 'UTC', listChange: 'add', idLines: 'A1' },
  };
}
