import { defineConfig } from 'prisma/config';

// `prisma generate` never runs the native schema engine, but would try to download it.
process.env.PRISMA_SCHEMA_ENGINE_BINARY ??= process.execPath;

export default defineConfig({ schema: 'prisma/schema.prisma' });
