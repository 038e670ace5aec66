export { ReportStep as default } from '@/components/report/report-step';
