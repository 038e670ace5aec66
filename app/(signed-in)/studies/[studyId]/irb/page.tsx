export { IrbStep as default } from '@/components/irb/irb-step';
