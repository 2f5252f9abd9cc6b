import { ArrowLeft, Check, SlidersHorizontal, Split, UserRoundPlus } from 'lucide-react';
import { useDeferredValue, useEffect, useMemo, useState, type ReactNode } from 'react';
import { trackOf, vocabularyOf } from '#app/annotation/contents.ts';
import { nameFor } from '#app/annotation/label-edits.ts';
import { markChecked, relabel } from '#app/annotation/segment-edits.ts';
import type { Label, Track } from '#app/annotation/track.ts';
import { freshLabel } from '#app/review/people-edits.ts';
import { USUAL_FINENESS } from '#app/review/regrouping.ts';
import { IconButton } from '../controls/buttons.tsx';
import { pick } from '../controls/Picker.tsx';
import { Swatch } from '../controls/Swatch.tsx';
import { edit } from '../editing/saving.ts';
import { select, useWorkspace } from '../editing/workspace.ts';
import { accept } from '../review/answering.ts';
import { MovesPreview } from '../review/Proposals.tsx';
import { useReview } from '../review/review-state.ts';
import { Tiles } from '../review/Tiles.tsx';
import { notify } from '../shell/notices.ts';
import { inLaneOrder } from '../timeline/layout.ts';

export function Gallery({ label }: { label: Label }): ReactNode {
  const [reviewer, contents] = [
    useReview((review) => review.reviewer),
    useWorkspace((workspace) => workspace.contents),
  ];
  const picked = useWorkspace((workspace) => workspace.selection).filter(
    (each) => each.trackId === label.trackId && each.label === label.text,
  );
  const segments = useMemo(() => reviewer?.gallery(contents, label) ?? [], [reviewer, contents, label]);
  const [isRegrouping, setRegrouping] = useState(false);
  useEffect(() => document.querySelector<HTMLElement>('.tiles')?.focus(), []);
  const track = trackOf(contents, label.trackId)!;
  const [name, canLearn] = [nameFor(contents, label.trackId, label.text), reviewer?.knows(track) ?? false];
  if (isRegrouping) return <Regrouping track={track} close={() => setRegrouping(false)} />;

  const moveTo = (text: string): void => {
    if (edit(`Move to “${text}”`, (now) => relabel(now, picked, text))) select([]);
  };
  const choose = async (): Promise<void> => {
    const others = inLaneOrder(vocabularyOf(contents, track.id)).filter(({ id }) => id !== label.id);
    const options = others.map((each) => ({
      value: each.text,
      text: each.text,
      label: each,
      key: each.key,
      detail: nameFor(contents, track.id, each.text).replace(each.text, ''),
    }));
    const text = await pick({ title: `Move ${picked.length} to`, options });
    if (text !== null) moveTo(text);
  };
  const split = (): void => {
    const proposal = reviewer?.split(contents, label);
    if (proposal) accept(proposal);
    else notify('Its unchecked segments are too few or too alike to split.');
  };

  return (
    <>
      <div className="panel-bar">
        <IconButton
          icon={ArrowLeft}
          name="Back to the people"
          onClick={() => useReview.setState({ galleryOf: null })}
        />
        <Swatch label={label} />
        <h2 className="spring clipped">
          &nbsp;{label.text} <span className="muted">{name !== label.text && name}</span>
        </h2>
        <button className="tool" disabled={!canLearn} title="Part its unchecked segments in two" onClick={split}>
          <Split size={14} /> Split
        </button>
        <button
          className="tool"
          disabled={!canLearn}
          title={`Cluster the unchecked part of ${track.name} afresh`}
          onClick={() => setRegrouping(true)}
        >
          <SlidersHorizontal size={14} /> Regroup
        </button>
      </div>
      <div className="panel-bar">
        <span className="muted spring clipped">
          {picked.length > 0 ? `${picked.length} picked` : `${segments.length}, least typical first`}
        </span>
        <button className="plain" disabled={picked.length === 0} onClick={() => void choose()}>
          Move to…
        </button>
        <button
          className="plain"
          disabled={picked.length === 0}
          onClick={() => moveTo(freshLabel(contents, track.role))}
        >
          <UserRoundPlus size={14} /> New
        </button>
        <button
          className="plain"
          disabled={picked.length === 0}
          title="Mark as checked"
          onClick={() => edit('Mark checked', () => markChecked(picked, true))}
        >
          <Check size={14} /> Right
        </button>
      </div>
      <div className="scroller">
        <Tiles name={`Gallery of ${label.text}`} segments={segments} />
        {reviewer && segments.length === 0 && <p className="empty">This label has no segments.</p>}
      </div>
    </>
  );
}

function Regrouping({ track, close }: { track: Track; close: () => void }): ReactNode {
  const [reviewer, contents] = [
    useReview((review) => review.reviewer),
    useWorkspace((workspace) => workspace.contents),
  ];
  const [fineness, setFineness] = useState(USUAL_FINENESS);
  const shown = useDeferredValue(fineness);
  const proposal = useMemo(() => reviewer?.regroup(contents, track, shown) ?? null, [reviewer, contents, track, shown]);
  const apply = (): void => {
    accept(proposal!);
    close();
  };
  return (
    <>
      <div className="panel-bar">
        <IconButton icon={ArrowLeft} name="Back to the gallery" onClick={close} />
        <span className="muted">Fewer</span>
        <input
          className="spring"
          type="range"
          autoFocus
          min={0}
          max={1}
          step={0.05}
          aria-label={`How finely to group ${track.name}`}
          value={fineness}
          onChange={({ target }) => setFineness(target.valueAsNumber)}
        />
        <span className="muted">More&nbsp;</span>
        <button className="primary" disabled={!proposal} onClick={apply}>
          Apply
        </button>
      </div>
      <p className="panel-bar" role="status">
        {proposal?.summary ?? 'Nothing would change.'}
      </p>
      {proposal && <MovesPreview proposal={proposal} />}
    </>
  );
}
