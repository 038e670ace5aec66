import type { Concept, Mapping, Table } from '@/lib/dataset/mapping';
import { libraryScope } from '@/lib/language/check/library';
import { withConcept, type Specimens } from '@/lib/mapping/bind';
import { conceptProblem } from '@/lib/mapping/check-concepts';
import { withoutBlanks } from '@/lib/mapping/parts';
import { standardConcept, type ConceptHeading } from '@/lib/mapping/standard';
import { Button } from '../ui/button';
import { Notice } from '../ui/notice';
import type { Editor } from './use-editor';

export interface BindProps {
  editor: Editor;
  heading: ConceptHeading;
  existing?: Concept;
  onClose(): void;
}

export interface TableBindProps extends BindProps {
  table: Table;
  /** Those that it is bound to now. */
  codes?: string[];
  specimens?: Specimens;
}

interface FooterProps extends BindProps {
  /** Undefined until enough has been chosen. */
  binding: Pick<Concept, 'expression' | 'scales'> | undefined;
  /** Any further change that goes with it. */
  also?(mapping: Mapping): Mapping;
  isDoubted?: boolean;
}

function unitProblem({ name, unit }: Concept): string | undefined {
  const standard = standardConcept(name)?.unit;
  if (standard === undefined || standard === unit) return undefined;
  return `${name} is a standard name, whose unit is ${standard}. Choose it from the list, or use another name.`;
}

/** Checks the concept, and puts it in the draft. */
export function BindFooter({ editor, heading, existing, binding, ...props }: FooterProps) {
  const { name, kind, unit } = heading;
  const label = heading.label.trim() || name.replaceAll('_', ' ');
  const concept = binding && name ? withoutBlanks({ name, label, kind, unit, ...binding }) : null;
  const next = concept && withConcept(editor.mapping, concept, existing?.name);
  const problem =
    next && (conceptProblem(concept, libraryScope(next)) ?? (!existing && unitProblem(concept)));

  function bind() {
    editor.edit(() => props.also?.(next!) ?? next!);
    props.onClose();
  }

  return (
    <>
      {problem && <Notice tone="bad">{problem}</Notice>}
      <div className="float-right mb-0 flex gap-2">
        <Button onClick={props.onClose}>Cancel</Button>
        <Button look="primary" disabled={!next || Boolean(problem)} onClick={bind}>
          {props.isDoubted ? 'Bind anyway' : 'Bind'}
        </Button>
      </div>
    </>
  );
}
