import { strFromU8, strToU8, unzipSync, zipSync, type Zippable } from 'fflate';
import { BUNDLE_FILES, versionsSchema } from '@/lib/documents/export/rerun';
import { refuseNewerFormat } from '@/lib/format-version';
import { isRefusal, Refusal } from '@/lib/refusal';
import { studyResultsSchema } from '@/lib/study/results';
import { readStudyFile } from '@/lib/study/study-file';

export type Files = Record<string, string | Buffer>;

export const MAX_BUNDLE_BYTES = 20_000_000;

export function toZip(files: Files): Buffer {
  const entries: Zippable = {};
  for (const [name, content] of Object.entries(files)) {
    // Pictures are already compressed.
    entries[name] = typeof content === 'string' ? strToU8(content) : [content, { level: 0 }];
  }
  return Buffer.from(zipSync(entries));
}

function unpacked(zip: Buffer) {
  const wanted = [BUNDLE_FILES.study, BUNDLE_FILES.results, BUNDLE_FILES.versions];
  const files = unzipSync(zip, {
    filter: ({ name, originalSize }) => wanted.includes(name) && originalSize <= MAX_BUNDLE_BYTES,
  });
  const [study = '', results = '', versions = ''] = wanted.map((name) => strFromU8(files[name]!));
  refuseNewerFormat(JSON.parse(versions), 'that bundle');
  return {
    study,
    results: studyResultsSchema.parse(JSON.parse(results)),
    versions: versionsSchema.parse(JSON.parse(versions)),
  };
}

export function readBundle(zip: Buffer) {
  let parts: ReturnType<typeof unpacked>;
  try {
    parts = unpacked(zip);
  } catch (error) {
    if (isRefusal(error)) throw error;
    throw new Refusal(
      'That is not a rerun bundle that this Wardlab can read. Unzip it, and run its study.yaml.',
    );
  }
  const { study, ...first } = parts;
  return { spec: readStudyFile(study), first };
}
