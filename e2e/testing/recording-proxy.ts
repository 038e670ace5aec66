import { once } from 'node:events';
import http from 'node:http';
import type { AddressInfo } from 'node:net';

/** Stands between the browser and the app, so that no response can go unseen. */
export async function startRecordingProxy(appPort: number) {
  const exchanges: { url: string; parts: Buffer[] }[] = [];
  const server = http.createServer((request, response) => {
    const { method, url = '' } = request;
    const headers = { ...request.headers, 'accept-encoding': 'identity' };
    const target = { host: '127.0.0.1', port: appPort, path: url, method, headers, agent: false };
    const onward = http.request(target, (reply) => {
      const parts = [Buffer.from(JSON.stringify(reply.headers))];
      exchanges.push({ url, parts });
      reply.on('data', (chunk) => parts.push(chunk));
      reply.pipe(response.writeHead(reply.statusCode!, reply.headers));
    });
    onward.on('error', () => response.destroy());
    response.on('close', () => onward.destroy());
    request.pipe(onward);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    responses: () => exchanges.map(({ url, parts }) => `${url}\n${Buffer.concat(parts)}`),
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}
