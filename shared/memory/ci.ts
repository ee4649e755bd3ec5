import { join } from 'pathe';
import { isMap, isScalar, isSeq, LineCounter, parseDocument, type Scalar, type YAMLMap } from 'yaml';
import { enterFolder, invocations } from '#shared/transcript/shell.ts';
import { asWritten, withKnownPaths } from './script-paths.ts';
import type { Tree } from './tree.ts';
import { type ReachedCall, reachedCalls } from './wrappers.ts';

const WORKFLOW_FOLDERS = ['.github/workflows', '.forgejo/workflows', '.circleci', '.buildkite'];
const PIPELINE_FILES = [
  '.gitlab-ci.yml',
  '.travis.yml',
  'azure-pipelines.yml',
  'bitbucket-pipelines.yml',
  '.drone.yml',
];
const ENTRY_SCRIPTS = ['.ci/run'];
const COMMAND_KEYS = new Set(['run', 'script', 'before_script', 'install', 'command', 'commands', 'bash']);

interface Step {
  script: string;
  line: number;
  folder: string | null;
}

function workingFolder(map: YAMLMap, inherited: string | null): string | null {
  const named =
    map.get('working-directory') ?? map.get('workingDirectory') ?? map.getIn(['defaults', 'run', 'working-directory']);
  return typeof named === 'string' ? enterFolder('.', named) : inherited;
}

function pipelineSteps(text: string): Step[] {
  const lineCounter = new LineCounter();
  const steps: Step[] = [];
  const add = ({ value, range, type }: Scalar, folder: string | null): void => {
    const line = lineCounter.linePos(range?.[0] ?? 0).line + (type?.startsWith('BLOCK') ? 1 : 0);
    if (typeof value === 'string')
      steps.push({ script: value.replace(/\$\{\{.*?\}\}/g, '$$EXPRESSION'), line, folder });
  };
  const visit = (node: unknown, folder: string | null, isCommand: boolean): void => {
    if (isScalar(node) && isCommand) add(node, folder);
    else if (isSeq(node)) for (const item of node.items) visit(item, folder, isCommand);
    else if (isMap(node)) {
      const inner = workingFolder(node, folder);
      for (const { key, value } of node.items) visit(value, inner, COMMAND_KEYS.has(String(key)));
    }
  };
  visit(parseDocument(text, { lineCounter, logLevel: 'silent' }).contents, '.', false);
  return steps;
}

/** Every package manager call that CI makes; each `via` starts at the pipeline's own line. */
export function ciCalls(tree: Tree): ReachedCall[] {
  const workflows = WORKFLOW_FOLDERS.flatMap((folder) =>
    tree.list(folder).flatMap((name) => (/\.ya?ml$/.test(name) ? join(folder, name) : [])),
  );
  return [...workflows, ...PIPELINE_FILES, ...ENTRY_SCRIPTS].flatMap((file) => {
    const text = tree.read(file);
    if (text === null) return [];
    const steps = ENTRY_SCRIPTS.includes(file) ? [{ script: text, line: 1, folder: '.' }] : pipelineSteps(text);
    return steps.flatMap(({ script, line, folder }) =>
      invocations(withKnownPaths(script, file), folder).flatMap((command) => {
        const entry = { path: join(tree.path, file), line: line + command.line - 1, text: asWritten(command) };
        return reachedCalls(tree, command).map((call) => ({ ...call, via: [entry, ...call.via] }));
      }),
    );
  });
}
