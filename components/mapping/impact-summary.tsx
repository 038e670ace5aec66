import type { Impact } from '@/lib/mapping/impact';
import { Notice, type Tone } from '../ui/notice';

export function SentenceList({ sentences }: { sentences: string[] }) {
  return (
    // Focusable, so that a long list can be scrolled by keyboard.
    <ul tabIndex={0} className="max-h-64 list-disc space-y-0.5 overflow-y-auto pl-5">
      {sentences.map((sentence, place) => (
        <li key={place}>{sentence}</li>
      ))}
    </ul>
  );
}

function Group({ tone, title, sentences }: { tone: Tone; title: string; sentences: string[] }) {
  if (sentences.length === 0) return null;
  return (
    <Notice tone={tone}>
      <p className="font-semibold">{title}</p>
      <SentenceList sentences={sentences} />
    </Notice>
  );
}

/** What a change to a mapping would do, for the admin to read before saving it. */
export function ImpactSummary({ impact }: { impact: Impact }) {
  const { changes, problems, endedApprovals, outdatedProtocols, staleResults } = impact;
  const broken = impact.brokenStudies.map(({ title, problem }) => `${title}. ${problem}`);
  const affected = [...endedApprovals, ...outdatedProtocols, ...broken, ...staleResults];
  if (changes.length + problems.length === 0) {
    return <Notice tone="neutral">This changes nothing.</Notice>;
  }
  return (
    <div className="space-y-3">
      <Group tone="bad" title="It cannot be saved yet" sentences={problems} />
      {changes.length > 0 && <SentenceList sentences={changes} />}
      <Group tone="caution" title="Check before saving" sentences={impact.warnings} />
      <Group tone="caution" title="These need a reason" sentences={impact.needsReason} />
      <Group tone="caution" title="These studies lose their approval" sentences={endedApprovals} />
      <Group
        tone="caution"
        title="These protocols must be sent for review again"
        sentences={outdatedProtocols}
      />
      <Group tone="caution" title="These studies stop until they are mended" sentences={broken} />
      <Group tone="info" title="These studies’ results go out of date" sentences={staleResults} />
      {problems.length + affected.length === 0 && (
        <Notice tone="good">No study, approval or result is affected.</Notice>
      )}
    </div>
  );
}
