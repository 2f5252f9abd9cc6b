import { Check } from 'lucide-react';
import { useId, useMemo, useRef, useState, type ReactNode } from 'react';
import type { Segment } from '#app/annotation/segment.ts';
import { formatTime } from '#app/annotation/timecode.ts';
import { select, useWorkspace } from '../editing/workspace.ts';
import { Glimpse } from './Glimpse.tsx';
import { playSnippet, present, stopPlaying } from './playing.ts';

const PAGE = 120;
/** A pointer that is only passing over plays nothing. */
const DWELL_MS = 350;

/** Segments as small pictures. What is picked here is the timeline's selection, so every editing key works on it. */
export function Tiles({ name, segments }: { name: string; segments: readonly Segment[] }): ReactNode {
  const [id, hover] = [useId(), useRef({ timer: 0, isPlaying: false })];
  const [count, setCount] = useState(PAGE);
  const selection = useWorkspace((workspace) => workspace.selection);
  const picked = useMemo(() => new Set(selection.map((each) => each.id)), [selection]);
  const indexOf = (segment: Segment | undefined): number => segments.findIndex((each) => each.id === segment?.id);
  const current = indexOf(selection.at(-1));

  const pick = (index: number, { shiftKey, ctrlKey, metaKey }: React.MouseEvent | React.KeyboardEvent): void => {
    const [segment, anchor] = [segments[index], indexOf(selection[0])];
    leave(false);
    setCount(Math.max(count, index + 1));
    if (shiftKey && anchor >= 0)
      select(anchor <= index ? segments.slice(anchor, index + 1) : segments.slice(index, anchor + 1).reverse());
    else if (ctrlKey || metaKey)
      select(picked.has(segment.id) ? selection.filter((each) => each.id !== segment.id) : [...selection, segment]);
    else {
      select([segment]);
      present(segment);
    }
  };
  const onKeyDown = (event: React.KeyboardEvent<HTMLElement>): void => {
    const columns = getComputedStyle(event.currentTarget).gridTemplateColumns.split(' ').length;
    const step = { ArrowRight: 1, ArrowLeft: -1, ArrowDown: columns, ArrowUp: -columns }[event.key];
    if (event.key === 'a' && (event.ctrlKey || event.metaKey)) select(segments);
    else if (step && !event.ctrlKey)
      pick(current < 0 ? 0 : Math.max(0, Math.min(segments.length - 1, current + step)), event);
    else return;
    event.preventDefault();
  };
  const enter = (segment: Segment): void => {
    hover.current.timer = window.setTimeout(() => {
      hover.current.isPlaying = true;
      playSnippet(segment);
    }, DWELL_MS);
  };
  function leave(stops: boolean): void {
    clearTimeout(hover.current.timer);
    if (stops && hover.current.isPlaying) stopPlaying();
    hover.current.isPlaying = false;
  }

  return (
    <>
      <div
        className="tiles"
        role="listbox"
        tabIndex={0}
        aria-label={name}
        aria-multiselectable
        aria-activedescendant={current >= 0 && current < count ? `${id}${current}` : undefined}
        onKeyDown={onKeyDown}
      >
        {segments.slice(0, count).map((segment, index) => (
          <div
            key={segment.id}
            id={`${id}${index}`}
            role="option"
            aria-selected={picked.has(segment.id)}
            ref={index === current ? keepInView : undefined}
            onClick={(event) => pick(index, event)}
            onPointerEnter={() => enter(segment)}
            onPointerLeave={() => leave(true)}
          >
            <Glimpse of={segment} />
            <span>
              {segment.checked && <Check size={11} role="img" aria-label="Checked" />}
              {formatTime(segment.begin, 0)}
            </span>
          </div>
        ))}
      </div>
      {segments.length > count && (
        <button className="tool" onClick={() => setCount(count + PAGE)}>
          Show more of the other {segments.length - count}
        </button>
      )}
    </>
  );
}

function keepInView(tile: HTMLElement | null): void {
  tile?.scrollIntoView({ block: 'nearest' });
}
