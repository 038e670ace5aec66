import { decodeIdList, describeCounts, OPT_OUT_LIMITS } from '@/lib/attachment/opt-outs';
import { SUBTRACTION_WARNING } from '@/lib/attachment/opt-outs';
import { Refusal } from '@/lib/refusal';
import { changeOptOutList, countOptOuts, describeOptOuts } from '../datasets/opt-outs';
import { datasetIdNamed } from './attach';
import { readGiven } from './given';
import { printWarnings } from './terminal';

interface OptOutOptions {
  remove?: boolean;
  json?: boolean;
}

async function changeFrom(file: string, datasetId: string, { remove }: OptOutOptions) {
  // UTF-16 takes two bytes for each character.
  const bytes = await readGiven(file, 'The file of ids', 2 * OPT_OUT_LIMITS.characters);
  return changeOptOutList(null, datasetId, remove ? 'remove' : 'add', decodeIdList(bytes));
}

export async function optOutCommand(
  name: string,
  file: string | undefined,
  options: OptOutOptions,
) {
  if (options.remove && file === undefined) {
    throw new Refusal('--remove needs a file of the ids to take off the list.');
  }
  const datasetId = await datasetIdNamed(name);
  const change = file === undefined ? null : await changeFrom(file, datasetId, options);
  const { applies, hasExactResults, versionsWithoutIds } = await describeOptOuts(datasetId);
  const { report, fault } = applies ? await countOptOuts(datasetId, null) : { report: null };

  const warnings: string[] = [];
  if (change && hasExactResults) warnings.push(SUBTRACTION_WARNING);
  if (fault) warnings.push(`The list applies, but its matches could not be counted. ${fault}`);
  if (applies && versionsWithoutIds.length > 0) {
    warnings.push(
      `These versions have no patient column, so they cannot be read while there is a list: ${versionsWithoutIds.join(', ')}.`,
    );
  }
  if (options.json) {
    return console.log(JSON.stringify({ ...change, applies, ...report, warnings }, null, 2));
  }
  if (change) console.log(`Ids given to ${options.remove ? 'take off' : 'add'}: ${change.given}`);
  if (!applies) console.log(`No opt-outs apply to "${name}".`);
  if (report) {
    const { listed, matched } = describeCounts(report);
    console.log(`Ids on the list: ${listed}\nPatients left out: ${matched}`);
  }
  printWarnings(warnings);
}
