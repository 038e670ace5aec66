// npm runs this before it packs Wardlab or installs it from git, so that the package comes built.
import { install } from './setup/install.mjs';
import { writeNotices } from './setup/notices.mjs';
import { exitOnSetUpError, SetUpError } from './setup/run.mjs';

/** npm would report success, and leave only a link to a clone that it has deleted. */
function refuseGlobalLinkToClone() {
  const { npm_config_global, npm_config_install_links, _PACOTE_NO_PREPARE_ } = process.env;
  const isFromGit = _PACOTE_NO_PREPARE_ !== undefined;
  if (isFromGit && npm_config_global === 'true' && npm_config_install_links !== 'true') {
    throw new SetUpError('To install Wardlab globally from git, add --install-links.');
  }
}

await exitOnSetUpError(async () => {
  refuseGlobalLinkToClone();
  await install();
  const { buildPrograms, buildWebApp } = await import('./setup/build.mjs');
  await buildPrograms();
  await buildWebApp();
  writeNotices();
});
