export { LiteratureStep as default } from '@/components/literature/literature-step';
