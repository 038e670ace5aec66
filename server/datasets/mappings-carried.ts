import { isFlat, type Mapping } from '@/lib/dataset/mapping';
import { carryCorrections } from '@/lib/mapping/carry-over';
import { describeChanges } from '@/lib/mapping/changes';
import { renamedLike } from '@/lib/mapping/flat-names';
import { tableWithOtherIds } from '@/lib/mapping/people';
import { Refusal } from '@/lib/refusal';
import { toJson } from '../db/json';
import { loadVersion } from '../release/dataset';
import { prepareUnlisted } from '../release/mapping';
import type { Contents } from './add-version';
import { latestVersions, mappingOf } from './catalogue';
import { DETECTED, mappingAt } from './mappings-history';

/** Small counts would be judged by rows, and patients who opted out would no longer be found. */
function refuseRowsAsPatients(last: Mapping, next: Mapping, notes: string[]): void {
  const [was, now] = [last, next].map(({ tables }) => tables[0]?.roles.person);
  if (!isFlat(last.layout) || !isFlat(next.layout) || was === undefined || now !== undefined)
    return;
  const causes = notes.filter((note) => note.includes('patient’s id'));
  throw new Refusal(
    [
      `The last version tells patients apart by ${was}, and this one cannot.`,
      ...causes,
      'Name its column of patient ids, and try again.',
    ].join(' '),
  );
}

/** New rows' mapping and census with the corrections of the dataset's current version repeated. */
export async function withCorrections(name: string, contents: Contents) {
  const { mapping: fresh, census } = contents;
  const unchanged = { mapping: fresh, census, history: [] };
  const [last] = await latestVersions({ name });
  if (!last) return unchanged;

  const corrected = mappingOf(last);
  const inNewNames = (mapping: Mapping) => renamedLike(fresh, mapping);
  const precedent = {
    detected: inNewNames((await mappingAt(last, 1)) ?? corrected),
    corrected: inNewNames(corrected),
    // A recipe can define the same name as something else.
    withoutOpenings: contents.recipe !== undefined,
  };
  let { mapping, notes } = carryCorrections(precedent, fresh);
  let prepared = await prepareUnlisted(contents, mapping);
  if ('problems' in prepared) {
    ({ mapping, notes } = carryCorrections(precedent, fresh, prepared.problems[0]));
    prepared = await prepareUnlisted(contents, mapping);
  }
  if ('problems' in prepared) throw new Refusal(prepared.problems.join('\n'));
  refuseRowsAsPatients(corrected, mapping, notes);
  const otherIds = tableWithOtherIds(precedent.corrected, mapping);
  if (otherIds && (await loadVersion(last.id)).stored.optOuts) {
    throw new Refusal(
      `Patients who opted out are found by their id, and this version takes the ids of ${otherIds.name} from another column, which would bring them back. Keep the same column, or empty the list of opt-outs first.`,
    );
  }

  const warned = { ...prepared, warnings: [...prepared.warnings, ...notes] };
  if (describeChanges(fresh, mapping).length === 0) return { ...unchanged, census: warned };
  const note = `Corrections carried over from version ${last.number}`;
  const history = [
    { ...DETECTED, number: 1, mapping: toJson(fresh) },
    { ...DETECTED, number: 2, mapping: toJson(mapping), note },
  ];
  return { mapping, census: warned, history };
}
