export { PlanStep as default } from '@/components/plan/plan-step';
