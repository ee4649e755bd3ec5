import { Copy } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useApi } from '#renderer/state/api.ts';
import { useCommands } from '#renderer/state/commands.ts';
import type { SessionProps } from '#renderer/state/feature.ts';
import { copyText } from '#renderer/state/toasts.ts';
import { Button, Inline, Loaded, Section, TextBlock } from '#renderer/ui/index.ts';
import type { Rescue } from '#shared/compaction/types.ts';

function Forms({ rescue: { prompt, claudeMd, memory } }: { rescue: Rescue }): ReactNode {
  const [copied, setCopied] = useState<string | null>(null);
  const forms = [
    { name: 'Text for the session', text: prompt, use: 'Paste this into the running session.' },
    {
      name: 'CLAUDE.md line',
      text: claudeMd,
      use: 'Add this to CLAUDE.md, which is loaded again after every compaction.',
    },
    {
      name: 'Memory file',
      text: memory.content,
      use: `Save this as ${memory.fileName} in the project’s memory folder, then copy its index line.`,
    },
    {
      name: 'Index line',
      text: memory.indexLine,
      use: 'Add this to MEMORY.md, the only memory file that loads by itself.',
    },
  ].map((form) => ({
    ...form,
    copy(): Promise<void> {
      setCopied(form.name);
      return copyText(form.text, `the rule: ${form.name}`);
    },
  }));
  useCommands(
    forms.map(({ name, copy }) => ({
      id: `compaction.rescue ${name}`,
      title: `Copy the rule: ${name}`,
      group: 'Compaction',
      run: copy,
    })),
  );
  const shown = forms.find(({ name }) => name === copied);
  return (
    <>
      <Inline>
        {forms.map(({ name, copy }) => (
          <Button key={name} icon={Copy} onClick={copy}>
            {name}
          </Button>
        ))}
      </Inline>
      {shown && (
        <>
          <p className="muted small">{shown.use}</p>
          <TextBlock text={shown.text} />
        </>
      )}
    </>
  );
}

export function RescuePanel({ session, instruction }: SessionProps & { instruction: string }): ReactNode {
  const rescue = useApi('compaction.rescue', { session, instruction }, { keepPrevious: false });
  return (
    <Section title="Rescue" hint="Copies the rule in your own words">
      <Loaded query={rescue}>{(data) => <Forms rescue={data} />}</Loaded>
    </Section>
  );
}
