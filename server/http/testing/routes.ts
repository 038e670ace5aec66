// The app's own route files behind its own guard, with no port and no build.
import { trustedOrigins } from '../../auth/installation';
import { objectionTo } from '../guard';

const files = import.meta.glob('../../../app/**/route.{ts,tsx,js}', { eager: true });

/** Each route's handlers, by its path in Next's notation. */
export const routes = Object.fromEntries(
  Object.entries(files).map(([file, handlers]) => [
    file.replace(/^[./]+app|\/route\.\w+$/g, ''),
    handlers,
  ]),
);

function patternOf(route) {
  const named = route.replace(/\[\.{3}(\w+)]/, '(?<$1>.+)').replace(/\[(\w+)]/g, '(?<$1>[^/]+)');
  return new RegExp(`^${named}$`);
}

export async function send(method, path, headers, body?) {
  const url = new URL(path, trustedOrigins()[0]);
  const incoming = { method, url: path, headers: { ...headers, host: url.host } };
  const objection = objectionTo(incoming, trustedOrigins());
  if (objection) return new Response(objection.message, objection);

  const route = Object.keys(routes).find((each) => patternOf(each).test(url.pathname));
  const params = Promise.resolve(patternOf(route).exec(url.pathname).groups);
  return routes[route][method](new Request(url, { method, headers, body }), { params });
}

export const JSON_TYPES = {
  'content-type': 'application/json',
  accept: 'application/json, text/event-stream',
};

export function sendJson(path, headers, value) {
  return send('POST', path, { ...JSON_TYPES, ...headers }, JSON.stringify(value));
}

export function sendToMcp(headers, method, params) {
  return sendJson('/api/mcp', headers, { jsonrpc: '2.0', id: 1, method, params });
}
