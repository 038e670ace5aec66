export { Home as default } from '@/components/shell/home';
