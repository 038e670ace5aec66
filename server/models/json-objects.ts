// Each false start costs a pass over the reply.
const MAX_STARTS = 50;

/**
 * The JSON objects in a model's reply, in order. Reasoning, prose and fences around them are passed
 * over, and two common slips are mended: a line break inside a string, and a trailing comma.
 */
export function jsonObjectsIn(reply: string): unknown[] {
  const text = withoutReasoning(reply);
  const opening = /\{\s*"/g;
  const objects: unknown[] = [];
  for (let starts = 0; starts < MAX_STARTS; starts += 1) {
    const match = opening.exec(text);
    if (!match) break;
    const found = objectAt(text, match.index);
    if (!found) continue;
    opening.lastIndex = found.end;
    try {
      objects.push(JSON.parse(found.json));
    } catch {
      // Balanced braces, but not JSON: look further on.
    }
  }
  return objects;
}

/** Some servers put the opening tag in the prompt, so that only the closing one comes back. */
function withoutReasoning(reply: string): string {
  const answer = reply.split('</think>').at(-1) ?? '';
  return answer.trimStart().startsWith('<think>') ? '' : answer;
}

const ESCAPES: Record<string, string> = { '\n': '\\n', '\r': '\\r', '\t': '\\t' };

function objectAt(text: string, start: number): { json: string; end: number } | null {
  const json: string[] = [];
  let depth = 0;
  let inString = false;
  for (let at = start; at < text.length; at += 1) {
    const character = text.charAt(at);
    if (inString && character === '\\') {
      at += 1;
      json.push(character + text.charAt(at));
    } else if (inString) {
      inString = character !== '"';
      json.push(ESCAPES[character] ?? character);
    } else if (!character.trim()) {
      if (json.at(-1) !== ',') json.push(' ');
    } else {
      const closes = character === '}' || character === ']';
      if (closes && json.at(-1) === ',') json.pop();
      json.push(character);
      inString = character === '"';
      if (character === '{') depth += 1;
      if (character === '}') depth -= 1;
      if (depth === 0) return { json: json.join(''), end: at + 1 };
    }
  }
  return null;
}
