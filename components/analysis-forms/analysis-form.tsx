'use client';

import { withSettings } from '@/lib/study/forms/edit';
import type { Analysis } from '@/lib/study/spec';
import { AuditForm } from '../audits/audit-form';
import { AccuracyForm } from './accuracy-form';
import { AssociationForm } from './association-form';
import { ChecklistForm } from './checklist-form';
import { DescribeForm } from './describe-form';
import { EffectForm } from './effect-form';
import { IncidenceForm, SurvivalForm } from './over-time-forms';
import { PredictionForm } from './prediction-form';
import { SurveillanceForm } from './surveillance-form';

interface AnalysisFormProps {
  name: string;
  analysis: Analysis;
  onChange(analysis: Analysis): void;
}

export function AnalysisForm({ name, analysis, onChange }: AnalysisFormProps) {
  const propsFor = <Kind extends Analysis>(current: Kind) => ({
    name,
    analysis: current,
    change: (parts: Partial<Kind>) => onChange(withSettings(current, parts)),
  });
  switch (analysis.kind) {
    case 'describe':
      return <DescribeForm {...propsFor(analysis)} />;
    case 'prediction':
      return <PredictionForm {...propsFor(analysis)} />;
    case 'checklist':
      return <ChecklistForm {...propsFor(analysis)} />;
    case 'association':
      return <AssociationForm {...propsFor(analysis)} />;
    case 'effect':
      return <EffectForm {...propsFor(analysis)} />;
    case 'survival':
      return <SurvivalForm {...propsFor(analysis)} />;
    case 'incidence':
      return <IncidenceForm {...propsFor(analysis)} />;
    case 'audit':
      return <AuditForm {...propsFor(analysis)} />;
    case 'accuracy':
      return <AccuracyForm {...propsFor(analysis)} />;
    case 'surveillance':
      return <SurveillanceForm {...propsFor(analysis)} />;
  }
}
