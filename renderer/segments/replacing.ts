import { replaceLabels } from '#app/annotation/label-edits.ts';
import { replacer, type Search } from '#app/annotation/search.ts';
import { request } from '../bridge.ts';
import { edit, refuseIfUnsaved, useSaving } from '../editing/saving.ts';
import { useWorkspace } from '../editing/workspace.ts';
import { notify } from '../shell/notices.ts';
import type { Filter } from './search-state.ts';

function report(count: number): void {
  notify(
    count === 0
      ? 'Nothing matches that a lock or a closed vocabulary allows to change.'
      : `Changed ${count} ${count > 1 ? 'segments' : 'segment'}.`,
    'news',
  );
}

export async function replaceInProject(search: Search, replacement: string, how: 'replace' | 'rename'): Promise<void> {
  refuseIfUnsaved();
  report(await request('replaceInProject', search, replacement, how));
  useSaving.setState(({ revision }) => ({ revision: revision + 1 }));
}

export function replaceAll(filter: Filter): void {
  const replacement = filter.replacement ?? '';
  if (filter.scope === 'project') return void replaceInProject(filter, replacement, 'replace');
  const [replace, { trackId }] = [replacer(filter, replacement), useWorkspace.getState()];
  const changed = edit(`Replace “${filter.text}” with “${replacement}”`, (contents) =>
    replaceLabels(contents, (text, track) =>
      filter.scope === 'recording' || track.id === trackId ? replace(text) : text,
    ),
  );
  if (changed) report(changed.length);
}
