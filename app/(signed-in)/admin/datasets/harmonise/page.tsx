export { HarmonisePage as default } from '@/components/harmonise/harmonise-page';
