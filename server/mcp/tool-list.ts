import type { Tool } from '@modelcontextprotocol/sdk/types.js';
import type { McpTool } from './define';
import { inputSchemaOf } from './json-schema';
import { cohortTools } from './tools/cohort';
import { datasetTools } from './tools/datasets';
import { documentTools } from './tools/documents';
import { literatureTools } from './tools/literature';
import { questionTools } from './tools/questions';
import { runTools } from './tools/runs';
import { studyTools } from './tools/studies';

/** These names and their arguments are a public contract. docs/clinician/mcp.md lists them. */
export const MCP_TOOLS = new Map<string, McpTool>(
  Object.entries({
    ...datasetTools,
    ...studyTools,
    ...literatureTools,
    ...cohortTools,
    ...questionTools,
    ...documentTools,
    ...runTools,
  }),
);

export function listTools(): Tool[] {
  return [...MCP_TOOLS].map(([name, { title, description, input, effect, reachesOutside }]) => ({
    name,
    title,
    description,
    inputSchema: inputSchemaOf(input),
    annotations: {
      readOnlyHint: effect === 'reads',
      ...(effect !== 'reads' && { destructiveHint: effect === 'replaces' }),
      openWorldHint: reachesOutside ?? false,
    },
  }));
}
