import { ByteReader, viewOf, withReader } from '../byte-reader';
import { check, checkWidth } from '../refusals';
import type { FormatReader, Row, SourceFile } from '../types';
import { readCaseBytes } from './cases';
import { readDictionary } from './dictionary';
import { variablesOf } from './variables';

export const spssReader: FormatReader = {
  async *readLines(file) {
    const reader = new ByteReader(file);
    try {
      const { dictionary, variables } = await readStart(file, reader);
      yield { rows: [{ cells: variables.map(({ name }) => name), line: 0 }], fraction: 0 };

      const caseBytes = dictionary.slots * 8;
      let rest: Buffer = Buffer.alloc(0);
      let line = 0;
      for await (const chunk of readCaseBytes(reader, dictionary)) {
        const bytes = Buffer.concat([rest, chunk]);
        const view = viewOf(bytes);
        const rows: Row[] = [];
        let start = 0;
        for (; start + caseBytes <= bytes.length; start += caseBytes) {
          rows.push({ cells: variables.map(({ read }) => read(bytes, view, start)), line: ++line });
        }
        rest = bytes.subarray(start);
        yield { rows, fraction: reader.fraction };
      }
      check(rest.length === 0 && line === (dictionary.cases ?? line));
    } finally {
      await reader.close();
    }
  },

  async declaredColumns(file) {
    const { variables } = await withReader(file, (reader) => readStart(file, reader));
    return variables.map((variable) => variable.declared());
  },
};

async function readStart(file: SourceFile, reader: ByteReader) {
  const dictionary = await readDictionary(reader);
  const variables = variablesOf(file, dictionary, reader.littleEndian);
  checkWidth(file, variables.length, dictionary.slots * 8);
  return { dictionary, variables };
}
