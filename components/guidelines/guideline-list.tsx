'use client';

import { keepPreviousData, useQuery } from '@tanstack/react-query';
import Link from 'next/link';
import { useState } from 'react';
import { FORMAT_NAMES, pathOfGuideline } from '@/lib/guidelines/guideline';
import { formatCount } from '@/lib/present/format';
import { api } from '../api/client';
import { ButtonLink } from '../ui/button';
import { Card, Empty } from '../ui/card';
import { TextField } from '../ui/field';
import { LinkRow } from '../ui/link-row';
import { Loaded } from '../ui/loaded';
import { Page } from '../ui/page-frame';
import { When } from '../ui/when';
import { AddGuideline } from './add-guideline';

function Hits({ query }: { query: string }) {
  const hits = useQuery({
    ...api.searchGuidelines.queryOptions({ query }),
    placeholderData: keepPreviousData,
  });
  return (
    <Card title="Matching lines" hint="Those with most of your words come first.">
      <Loaded query={hits}>
        {(found) => (
          <ul className="space-y-3">
            {found.map(({ guidelineId, title, number, text }) => (
              <li key={`${guidelineId} ${number}`} className="wrap-anywhere">
                <Link
                  href={pathOfGuideline(guidelineId, { from: number, to: number })}
                  prefetch={false}
                  className="text-[13px] link"
                >
                  {title}, line {number}
                </Link>
                <p>{text}</p>
              </li>
            ))}
            {found.length === 0 && <li className="text-muted">No line has any of those words.</li>}
          </ul>
        )}
      </Loaded>
    </Card>
  );
}

export function GuidelineList() {
  const [search, setSearch] = useState('');
  const query = search.trim();
  const listed = useQuery(api.listGuidelines.queryOptions());
  return (
    <Page
      title="Guidelines"
      lead="Keep a guideline or local policy here, then turn its definitions into skills that cite its lines."
      action={<ButtonLink href="/skills">All skills</ButtonLink>}
    >
      <div className="grid items-start gap-5 lg:grid-cols-2">
        <AddGuideline />
        <div className="min-w-0 space-y-3">
          <Loaded query={listed}>
            {(guidelines) =>
              guidelines.length === 0 ? (
                <Empty title="No guideline has been added yet">
                  <p>
                    Add one that defines something, such as who is on a sepsis pathway. You then
                    write that definition as a skill, try it on invented patients and publish it,
                    and any study can use it.
                  </p>
                </Empty>
              ) : (
                <>
                  <TextField
                    label="Search every guideline"
                    type="search"
                    maxLength={200}
                    value={search}
                    onChange={({ target }) => setSearch(target.value)}
                  />
                  {query.length >= 2 ? (
                    <Hits query={query} />
                  ) : (
                    guidelines.map(({ id, title, format, lineCount, ownerName, createdAt }) => (
                      <LinkRow key={id} href={pathOfGuideline(id)} title={title}>
                        <span>
                          {FORMAT_NAMES[format]}, {formatCount(lineCount)} lines
                        </span>
                        <span>{ownerName}</span>
                        <When at={createdAt} />
                      </LinkRow>
                    ))
                  )}
                </>
              )
            }
          </Loaded>
        </div>
      </div>
    </Page>
  );
}
