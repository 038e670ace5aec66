import { existsSync } from 'node:fs';
import path from 'node:path';
import { run, runPackage, SetUpError } from './run.mjs';

/** The headless shell is Chromium without its windows, and takes less of the processor. */
const PROGRAM_NAMES = [
  'chromium-headless-shell',
  'chromium',
  'chromium-browser',
  'google-chrome',
  'google-chrome-stable',
];
const USUAL_PLACES = [
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  '/Applications/Chromium.app/Contents/MacOS/Chromium',
  'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
];

async function findBrowser() {
  const { chromium } = await import('@playwright/test');
  const folders = (process.env.PATH ?? '').split(path.delimiter);
  const onPath = PROGRAM_NAMES.flatMap((name) => folders.map((folder) => path.join(folder, name)));
  const places = [process.env.WARDLAB_BROWSER, ...onPath, ...USUAL_PLACES];
  return [...places, chromium.executablePath()].find((place) => place && existsSync(place));
}

function installWithPlaywright() {
  return runPackage('@playwright/test', 'playwright', ['install', 'chromium']);
}

async function installSystemPackage() {
  if (process.getuid?.() !== 0) return;
  await run('apt-get', ['update', '-qq']);
  await run('apt-get', ['install', '-y', '-qq', 'chromium'], {
    env: { DEBIAN_FRONTEND: 'noninteractive' },
  });
}

/** The path of a Chrome or Chromium, installed now if there is none. */
export async function provideBrowser() {
  let browser = await findBrowser();
  for (const installer of [installSystemPackage, installWithPlaywright]) {
    if (browser) break;
    await installer().catch((error) => console.error(error.message));
    browser = await findBrowser();
  }
  if (browser) return browser;
  throw new SetUpError(
    'The browser tests need Chrome or Chromium. Install one (on Debian: sudo apt-get install ' +
      'chromium), or set WARDLAB_BROWSER to its path, and run npm test again.',
  );
}
