'use client';

import { useQuery } from '@tanstack/react-query';
import Link from 'next/link';
import { useParams, usePathname } from 'next/navigation';
import { useEffect, type ReactNode } from 'react';
import { LAYOUT_NAMES } from '@/lib/dataset/profile';
import { sentenceCase } from '@/lib/present/format';
import { api } from '../api/client';
import { placeAt } from '../shell/places';
import { LoadedPage } from '../ui/loaded';
import { Badge, Notice } from '../ui/notice';
import { Page } from '../ui/page-frame';
import { CatalogueContext, type Catalogue } from './context';

const TABS = { Overview: '', Dictionary: '/dictionary' };
const ADMIN_TABS = {
  ...TABS,
  Quality: '/quality',
  Mapping: '/mapping',
  Versions: '/versions',
  'Opt-outs': '/opt-outs',
};

function Tabs({ home, manages }: Catalogue) {
  const pathname = usePathname();
  return (
    <nav aria-label="Dataset" className="flex flex-wrap gap-x-1 border-b border-line">
      {Object.entries(manages ? ADMIN_TABS : TABS).map(([name, path]) => (
        <Link
          key={name}
          href={home + path}
          aria-current={pathname === home + path ? 'page' : undefined}
          className="-mb-px border-b-2 border-transparent px-3 py-2 font-medium text-muted hover:text-ink aria-[current]:border-accent aria-[current]:text-accent-deep"
        >
          {name}
        </Link>
      ))}
    </nav>
  );
}

function Frame({ children, ...catalogue }: Catalogue & { children: ReactNode }) {
  const { dataset } = catalogue;
  const lead = (
    <span className="flex flex-wrap items-center gap-1.5">
      <span className="mr-1">
        {sentenceCase(LAYOUT_NAMES[dataset.layout])}, version {dataset.version}
      </span>
      {dataset.synthetic && <Badge tone="caution">Synthetic</Badge>}
      {dataset.openReason === null ? <Badge tone="info">Protected</Badge> : <Badge>Open</Badge>}
    </span>
  );
  const pathname = usePathname();
  const tab = Object.entries(ADMIN_TABS).find(([, path]) => pathname === catalogue.home + path);
  return (
    <CatalogueContext value={catalogue}>
      <Page title={dataset.name} titleWith={`${tab?.[0]} · ${placeAt(pathname)?.name}`} lead={lead}>
        <Tabs {...catalogue} />
        {dataset.purged && (
          <Notice tone="caution">
            This dataset’s rows were deleted, so nothing more can be worked out from them. Its
            dictionary, and the results that were already released, are kept.
          </Notice>
        )}
        {dataset.retired && !dataset.purged && (
          <Notice tone="neutral">This dataset is retired, and takes no new studies.</Notice>
        )}
        {children}
      </Page>
    </CatalogueContext>
  );
}

export function AdminDatasetLayout({ children }: { children: ReactNode }) {
  const { datasetId } = useParams<{ datasetId: string }>();
  const entry = useQuery(api.getDataset.queryOptions({ datasetId }));
  // Any tab may change the dataset, and the layout outlives them all.
  const pathname = usePathname();
  const { refetch } = entry;
  useEffect(() => void refetch({ cancelRefetch: false }), [pathname, refetch]);
  return (
    <LoadedPage query={entry} back={{ name: 'Datasets', href: '/admin/datasets' }}>
      {(dataset) => (
        <Frame dataset={dataset} manages home={`/admin/datasets/${datasetId}`}>
          {children}
        </Frame>
      )}
    </LoadedPage>
  );
}

export function GrantedDatasetLayout({ children }: { children: ReactNode }) {
  const { datasetId } = useParams<{ datasetId: string }>();
  const entry = useQuery(api.getGrantedDataset.queryOptions({ datasetId }));
  return (
    <LoadedPage query={entry} back={{ name: 'Explore data', href: '/datasets' }}>
      {(dataset) => (
        <Frame dataset={dataset} manages={false} home={`/datasets/${datasetId}`}>
          {children}
        </Frame>
      )}
    </LoadedPage>
  );
}
