import { STANDARD_TEMPLATE, templateProblems } from '@/lib/documents/institution/template';
import { templateSchema, withEverySection } from '@/lib/documents/institution/template';
import type { Template } from '@/lib/documents/institution/template';
import type { Actor } from '@/lib/people/roles';
import { Refusal } from '@/lib/refusal';
import { recordEvent } from '../audit/audit-log';
import { db } from '../db/client';
import { isDuplicate } from '../db/errors';
import { toVersionedJson } from '../db/json';

/** Revision 0 is the standard template, which no admin has saved. */
export async function currentTemplate() {
  const saved = await db.protocolTemplate.findFirst({ orderBy: { revision: 'desc' } });
  if (!saved) return { revision: 0, template: STANDARD_TEMPLATE, saved: null };
  const { revision, template, authorName, createdAt } = saved;
  return {
    revision,
    template: withEverySection(templateSchema.parse(template)),
    saved: { authorName, createdAt },
  };
}

/** `base` is the revision that the admin began from. A submitted protocol keeps the form it had. */
export async function saveTemplate(admin: Actor, given: Template, base: number): Promise<void> {
  const problems = templateProblems(given);
  if (problems.length > 0) throw new Refusal(problems.join('\n'));
  const changed = new Refusal(
    'Another admin has just changed the template. Your changes are still on this page: load theirs, or save yours over them.',
    'conflict',
  );
  if (base !== (await currentTemplate()).revision) throw changed;
  const { logo } = given.letterhead;
  // Loaded only when needed, since most commands never draw.
  const sound = logo && (await (await import('../export/logo')).soundLogo(logo));
  const template = toVersionedJson({ ...given, letterhead: { ...given.letterhead, logo: sound } });
  const revision = base + 1;
  try {
    await db.$transaction(async (transaction) => {
      await transaction.protocolTemplate.create({
        data: { revision, template, authorName: admin.name },
      });
      await recordEvent(
        transaction,
        admin,
        'Changed the protocol template',
        `Revision ${revision}`,
      );
    });
  } catch (error) {
    throw isDuplicate(error) ? changed : error;
  }
}
