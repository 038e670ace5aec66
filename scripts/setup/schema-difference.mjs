import { readFileSync } from 'node:fs';
import path from 'node:path';
import { PrismaPg } from '@prisma/adapter-pg';
import { bindMigrationAwareSqlAdapterFactory } from '@prisma/driver-adapter-utils';
import * as bindings from '@prisma/schema-engine-wasm/schema_engine_bg';
import { root } from './root.mjs';

const CHAR_TYPE = 18;
const TEXT_TYPE = 25;

async function loadEngine() {
  const file = path.join(root, 'node_modules/@prisma/schema-engine-wasm/schema_engine_bg.wasm');
  const { instance } = await WebAssembly.instantiate(readFileSync(file), {
    './schema_engine_bg.js': bindings,
  });
  bindings.__wbg_set_wasm(instance.exports);
  instance.exports.__wbindgen_start();
}

/** The WebAssembly engine cannot read "char" columns, nor the constraints that it ignores anyway. */
function readableByEngine(pool) {
  const readable = Object.create(pool);
  readable.query = async (query, ...rest) => {
    const result = await pool.query(query, ...rest);
    for (const field of result.fields) {
      if (field.dataTypeID === CHAR_TYPE) field.dataTypeID = TEXT_TYPE;
    }
    if (query.text.includes('contype NOT IN')) result.rows = [];
    return result;
  };
  return readable;
}

/** The SQL that would bring a database in line with prisma/schema.prisma, or null if it is. */
export async function schemaDifference(pool) {
  await loadEngine();
  const content = readFileSync(path.join(root, 'prisma/schema.prisma'), 'utf8');
  const files = [{ path: 'schema.prisma', content }];
  const engine = await bindings.SchemaEngine.new(
    { datamodels: [['schema.prisma', content]] },
    () => {},
    bindMigrationAwareSqlAdapterFactory(new PrismaPg(readableByEngine(pool))),
  );
  const { stdout, exitCode } = await engine.diff({
    from: { tag: 'schemaDatasource', files, configDir: '.' },
    to: { tag: 'schemaDatamodel', files },
    script: true,
    exitCode: true,
    filters: { externalTables: [], externalEnums: [] },
  });
  return exitCode === 0 ? null : stdout;
}
