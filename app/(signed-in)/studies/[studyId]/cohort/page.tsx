export { CohortStep as default } from '@/components/cohort/cohort-step';
