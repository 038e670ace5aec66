import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect } from '@playwright/test';

/** A zombie is left out: it has ended, though a container may never reap it. */
async function runningProcesses() {
  const { stdout } = await promisify(execFile)('ps', ['-Aww', '-o', 'pid=,ppid=,stat=,args=']);
  return [...stdout.matchAll(/^\s*(\d+)\s+(\d+)\s+([^Z\s]\S*)\s+(.*)$/gm)].map(
    ([, pid, parent, , command]) => ({ pid: Number(pid), parent: Number(parent), command }),
  );
}

async function pidsWhere(test) {
  return (await runningProcesses()).filter(test).map(({ pid }) => pid);
}

export function childrenOf(parent, command = /./) {
  return pidsWhere((each) => each.parent === parent && command.test(each.command));
}

/** A host outlives whoever started it, so it is known by the test's own folder in its arguments. */
export function hostsOf(folders) {
  return pidsWhere(
    ({ command }) =>
      command.includes('database-host') && folders.some((each) => command.includes(`"${each}"`)),
  );
}

export function haveEnded(pids) {
  const left = () => pidsWhere(({ pid }) => pids.includes(pid));
  return expect.poll(left, { intervals: [50] }).toEqual([]);
}

export async function kill(pids) {
  expect(pids, 'Something to kill').not.toEqual([]);
  for (const pid of pids) {
    try {
      process.kill(pid, 'SIGKILL');
    } catch (error) {
      if (error.code !== 'ESRCH') throw error;
    }
  }
  await haveEnded(pids);
}
