import { execFile, spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { createServer, type AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { promisify } from 'node:util';
import { createScratchDatabase } from '../../server/testing/scratch-database';

const WARDLAB = path.resolve(import.meta.dirname, '../../scripts/wardlab.mjs');

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** A Wardlab with a home of its own, run through its command line. */
export class Installation {
  /** Everything that the app, its worker and its commands have printed. */
  log = '';
  /** The checkout's, unless a test installs another. */
  program = WARDLAB;
  private app: ChildProcess | undefined;
  private database: { url: string; drop(): Promise<void> } | undefined;

  private constructor(
    readonly folder: string,
    readonly port: number,
    readonly env: NodeJS.ProcessEnv,
  ) {}

  static async create(): Promise<Installation> {
    const folder = await mkdtemp(path.join(tmpdir(), 'wardlab-e2e-'));
    const port = await freePort();
    const inherited = Object.entries(process.env).filter(
      ([name]) => !/^(WARDLAB_|DATABASE_URL$)/.test(name),
    );
    return new Installation(folder, port, {
      ...Object.fromEntries(inherited),
      WARDLAB_HOME: path.join(folder, 'home'),
      PORT: String(port),
      WARDLAB_PUBMED_URL: `http://127.0.0.1:${await freePort()}/`,
    });
  }

  get url(): string {
    return this.env.WARDLAB_URL ?? `http://127.0.0.1:${this.port}`;
  }

  /** With no test server, it stays on the embedded database. */
  async preferDatabaseServer(): Promise<void> {
    const server = process.env.WARDLAB_TEST_DATABASE_URL;
    if (!server) return;
    this.database = await createScratchDatabase(server);
    this.env.DATABASE_URL = this.database.url;
  }

  async node(...args: string[]): Promise<string> {
    const { stdout, stderr } = await promisify(execFile)(process.execPath, args, { env: this.env });
    this.log += stdout + stderr;
    return stdout;
  }

  command(...args: string[]): Promise<string> {
    return this.node(this.program, ...args);
  }

  async start(): Promise<void> {
    const app = spawn(process.execPath, [this.program, 'start'], { env: this.env });
    const from = this.log.length;
    this.app = app;
    await new Promise<void>((resolve, reject) => {
      const hear = (chunk: Buffer) => {
        this.log += chunk;
        if (this.log.includes(`ready at ${this.url}`, from)) resolve();
      };
      app.stdout.on('data', hear);
      app.stderr.on('data', hear);
      app.on('exit', () => reject(new Error(`Wardlab did not start:\n${this.log}`)));
    });
  }

  /** The app's process id, while it runs. */
  get pid(): number | undefined {
    return this.app?.exitCode === null && !this.app.signalCode ? this.app.pid : undefined;
  }

  async stop(): Promise<void> {
    if (!this.app || !this.pid) return;
    this.app.kill();
    await once(this.app, 'exit');
    this.app = undefined;
  }

  async remove(): Promise<void> {
    await this.stop();
    await this.database?.drop();
    await rm(this.folder, { recursive: true, force: true, maxRetries: 5 });
  }
}
