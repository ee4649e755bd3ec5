import { CircleCheck, NotebookText } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { SessionProps } from '#renderer/state/feature.ts';
import { Badge, Button, type Column, Empty, Inline, Notice, Scroll, Section, Table } from '#renderer/ui/index.ts';
import { LocateProject } from '#renderer/views/files/LocateProject.tsx';
import { formatDate, plural } from '#shared/format.ts';
import { FOLDER_LABELS, PROBLEM_LABELS } from '#shared/memory/labels.ts';
import type { MemoryOverview, NoteSummary } from '#shared/memory/types.ts';
import { ProblemCard } from './ProblemCard.tsx';
import { openNote, openTab } from './places.ts';
import { RetirementNotice } from './RetirementNotice.tsx';

const PROBLEMS_SHOWN = 3;

function NoteState({ note, overview }: { note: NoteSummary; overview: MemoryOverview }): ReactNode {
  if (note.state !== 'present') return <Badge>{note.state === 'retired' ? 'Retired' : 'Not on disk'}</Badge>;
  const problem = overview.problems.find(({ note: path }) => path === note.path);
  return (
    problem && (
      <Badge tone={problem.severity === 'warning' ? 'warning' : 'neutral'}>{PROBLEM_LABELS[problem.kind]}</Badge>
    )
  );
}

function Health({ overview }: { overview: MemoryOverview }): ReactNode {
  const [all, setAll] = useState(false);
  const { problems, checkouts } = overview;
  const shown = all ? problems : problems.slice(0, PROBLEMS_SHOWN);
  const unavailable = checkouts.find(({ current, available }) => current && !available);
  return (
    <Section title="Health" hint={problems.length > 0 && plural(problems.length, 'problem')}>
      {unavailable && (
        <Notice action={<LocateProject folder={unavailable.path} />}>
          {unavailable.path} is not on this machine, so the notes were not checked against it.
        </Notice>
      )}
      {problems.length === 0 && !unavailable && (
        <Inline className="muted">
          <CircleCheck size={14} />
          No note disagrees with the repository or its instruction files.
        </Inline>
      )}
      {shown.map((problem) => (
        <ProblemCard key={problem.id} problem={problem} overview={overview}>
          {problem.note !== null && <Button onClick={() => openNote(problem.note ?? '')}>Open the note</Button>}
        </ProblemCard>
      ))}
      {shown.length < problems.length && (
        <Inline>
          <Button onClick={() => setAll(true)}>Show {plural(problems.length - shown.length, 'more problem')}</Button>
        </Inline>
      )}
    </Section>
  );
}

export function NoteList({ session, overview }: SessionProps & { overview: MemoryOverview }): ReactNode {
  const [selected, setSelected] = useState<string | null>(null);
  const folders = overview.folders.filter(({ notes }) => notes.length > 0);
  if (folders.length === 0 && overview.problems.length === 0) {
    return (
      <Empty
        icon={NotebookText}
        title="This repository has no memory"
        actions={<Button onClick={() => openTab('loaded')}>See what was loaded</Button>}
      >
        Claude Code keeps notes between sessions{overview.folders[0] && ` in ${overview.folders[0].path}`}. None is on
        disk, in the archive or in a transcript.
      </Empty>
    );
  }
  // The index, then the notes that need a look, then the rest.
  const rank = ({ isIndex, path }: NoteSummary): number =>
    isIndex ? 0 : overview.problems.some(({ note }) => note === path) ? 1 : 2;
  const columns: Column<NoteSummary>[] = [
    {
      title: 'Note',
      width: '2fr',
      cell: ({ name }) => <span className="truncate">{name}</span>,
      sortBy: ({ name }) => name,
    },
    {
      title: 'Type',
      width: '80px',
      cell: ({ isIndex, type }) => (isIndex ? 'index' : type),
      sortBy: ({ type }) => type ?? '',
    },
    {
      title: 'Description',
      width: '3fr',
      cell: ({ description }) => <span className="truncate muted">{description}</span>,
    },
    { title: 'State', width: '116px', cell: (note) => <NoteState note={note} overview={overview} /> },
    {
      title: 'Modified',
      width: '92px',
      numeric: true,
      cell: ({ modified }) => formatDate(modified),
      sortBy: ({ modified }) => modified ?? 0,
    },
  ];
  return (
    <Scroll label="Notes">
      {folders.map(({ path, kind, notes }) => (
        <Section key={path} title={FOLDER_LABELS[kind]} hint={plural(notes.length, 'file')}>
          <Table
            label={FOLDER_LABELS[kind]}
            columns={columns}
            items={notes.toSorted((a, b) => rank(a) - rank(b))}
            maxRows={overview.problems.length > 0 ? 6 : 16}
            itemKey={(note) => note.path}
            selected={selected}
            onSelect={(note, by) => (by === 'pointer' ? openNote(note.path) : setSelected(note.path))}
            onOpen={(note) => openNote(note.path)}
          />
          <span className="muted small truncate" title={path}>
            {path}
          </span>
        </Section>
      ))}
      <Health overview={overview} />
      {overview.retirements.length > 0 && (
        <Section title="Retired">
          {overview.retirements.map((retirement) => (
            <RetirementNotice key={retirement.id} session={session} retirement={retirement} />
          ))}
        </Section>
      )}
    </Scroll>
  );
}
