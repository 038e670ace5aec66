'use client';

import { MessageSquare } from 'lucide-react';
import { useState } from 'react';
import { api, client, refresh } from '../api/client';
import { useAction } from '../api/use-action';
import { Button } from '../ui/button';
import { TextArea, withFields } from '../ui/field';
import { Failure } from '../ui/notice';
import { When } from '../ui/when';
import type { Submission } from './versions';

interface CommentsProps {
  submission: Submission;
  section: { id: string; heading: string };
}

function CommentForm({ submission, section, onClose }: CommentsProps & { onClose(): void }) {
  const post = useAction(async (text: string) => {
    await client.commentOnProtocol.mutate({
      submissionId: submission.id,
      sectionId: section.id,
      text,
    });
    await refresh(api.getSubmission);
    onClose();
  });
  return (
    <form className="space-y-2" onSubmit={withFields((field) => post.mutate(field('text')))}>
      <TextArea
        aria-label={`Your comment on ${section.heading}`}
        name="text"
        maxLength={5000}
        className="min-h-20"
        required
        autoFocus
      />
      <Failure error={post.error} />
      <div className="flex gap-2">
        <Button type="submit" look="primary" busy={post.isPending}>
          Post comment
        </Button>
        <Button onClick={onClose}>Cancel</Button>
      </div>
    </form>
  );
}

/** The conversation about one section of a submitted protocol. */
export function Comments({ submission, section }: CommentsProps) {
  const [writing, setWriting] = useState(false);
  const comments = submission.comments.filter(({ sectionId }) => sectionId === section.id);
  const verb = comments.length > 0 ? 'Reply' : 'Comment';
  return (
    <div className="space-y-2 empty:hidden">
      {comments.map(({ id, authorName, createdAt, text }) => (
        <div key={id} className="rounded-r-lg border-l-2 border-accent bg-tint px-3 py-2">
          <p className="text-xs text-muted">
            <span className="font-semibold text-ink">{authorName}</span> · <When at={createdAt} />
          </p>
          <p className="whitespace-pre-line">{text}</p>
        </div>
      ))}
      {writing && (
        <CommentForm submission={submission} section={section} onClose={() => setWriting(false)} />
      )}
      {submission.canComment && !writing && (
        <Button
          look="quiet"
          icon={MessageSquare}
          aria-label={`${verb} on ${section.heading}`}
          className="-ml-3.5"
          onClick={() => setWriting(true)}
        >
          {verb}
        </Button>
      )}
    </div>
  );
}
