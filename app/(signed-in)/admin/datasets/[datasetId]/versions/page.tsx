export { VersionsPage as default } from '@/components/mapping/versions-page';
