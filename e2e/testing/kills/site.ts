// A running Wardlab with an admin signed in, its processes, and a way into its database.
import { realpathSync } from 'node:fs';
import path from 'node:path';
import { expect } from '@playwright/test';
import pg from 'pg';
import { Installation } from '../installation';
import { startCluster } from './cluster';
import { childrenOf, hostsOf } from './processes';

const ADMIN = { name: 'Admin', email: 'admin@example.org', password: 'a long enough password' };

export class Site {
  private cookie = '';

  private constructor(
    readonly database: string,
    readonly wardlab: Installation,
    /** Null on the embedded database. */
    readonly cluster,
  ) {}

  static async create(database: 'embedded' | 'server') {
    const cluster = database === 'server' ? await startCluster() : null;
    const wardlab = await Installation.create();
    Object.assign(wardlab.env, {
      DATABASE_URL: cluster?.url,
      WARDLAB_DEMO: 'off',
      WARDLAB_TAKEOVER_SECONDS: '4',
    });
    return new Site(database, wardlab, cluster);
  }

  /** Starts it together with another on the same folder, which shares its hosts and then stops. */
  async startWithRival() {
    const rival = await Installation.create();
    Object.assign(rival.env, this.wardlab.env, { PORT: String(rival.port) });
    try {
      await Promise.all([this.wardlab.start(), rival.start()]);
      expect((await fetch(`${rival.url}/api/health`)).status).toBe(200);
      await expect.poll(() => this.databases('app', 'vault')).toHaveLength(2);
    } finally {
      await rival.remove();
    }
  }

  async signUp() {
    await this.call('createFirstAccount', ADMIN);
    const response = await this.post('auth/sign-in/email', ADMIN);
    const cookies = response.headers.getSetCookie().map((line) => line.split(';')[0]);
    this.cookie = cookies.join('; ');
  }

  async remove() {
    await this.wardlab.remove();
    await this.cluster?.remove();
  }

  folder(...parts) {
    return path.join(realpathSync(this.wardlab.env.WARDLAB_HOME), ...parts);
  }

  get app() {
    return this.wardlab.pid ? [this.wardlab.pid] : [];
  }

  workers() {
    return childrenOf(this.wardlab.pid, / worker$/);
  }

  databases(...stores) {
    return this.cluster?.pids() ?? hostsOf(stores.map((store) => this.folder(store)));
  }

  async everything() {
    return [
      this.app,
      ...(await Promise.all([this.workers(), this.databases('app', 'vault')])),
    ].flat();
  }

  /** It answers, and has its worker. */
  isWell() {
    return eventually(async () => {
      expect((await this.request('health')).status).toBe(200);
      expect(await this.workers()).toHaveLength(1);
    });
  }

  request(route, init = {}) {
    const { url } = this.wardlab;
    const headers = { origin: url, cookie: this.cookie, 'content-type': 'application/json' };
    return fetch(`${url}/api/${route}`, { headers, ...init });
  }

  private post(route, body) {
    return this.request(route, { method: 'POST', body: JSON.stringify(body) });
  }

  /** A tool that the app refuses throws an error with its `status`. */
  async call(tool, input?) {
    const response = await this.post(`trpc/${tool}`, input);
    const { result, error } = await response.json();
    if (error) throw Object.assign(new Error(error.message), { status: response.status });
    return result.data;
  }

  /** It starts no host, so it shows whether Wardlab has brought its database back by itself. */
  async connect(store) {
    const embedded = () => ({ host: this.folder(store), port: 5432, user: 'postgres' });
    const client = new pg.Client(this.cluster?.url ?? embedded());
    client.on('error', () => {});
    await client.connect();
    return client;
  }

  async query(store, text, values = []) {
    const client = await this.connect(store);
    const { rows } = await client.query(text, values).finally(() => client.end());
    return rows;
  }

  async job(id) {
    const [job] = await this.query('app', 'SELECT * FROM "Job" WHERE id = $1', [id]);
    return job;
  }

  async finished(id) {
    await eventually(async () => expect((await this.job(id)).status).not.toMatch(/queued|running/));
    expect(await this.job(id)).toMatchObject({ status: 'done' });
  }
}

export function eventually(check) {
  return expect(check).toPass({ timeout: 90_000, intervals: [100] });
}
