export { VibeMlStep as default } from '@/components/vibe-ml/vibe-ml-step';
