import { ChevronDown, ChevronRight, Ellipsis, Lock, Spline } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import { useShallow } from 'zustand/shallow';
import { labelOf } from '#app/annotation/contents.ts';
import { nameFor } from '#app/annotation/label-edits.ts';
import type { Origin, Track } from '#app/annotation/track.ts';
import { TAUGHT_ENGINE } from '#app/teaching/propose.ts';
import { TEACH_ACTIONS } from '../actions/teach-actions.ts';
import { TRACK_MENU } from '../actions/track-actions.ts';
import { IconButton } from '../controls/buttons.tsx';
import { showActionMenu } from '../controls/PopupMenu.tsx';
import { Swatch } from '../controls/Swatch.tsx';
import { toggleLayout } from '../editing/tracks.ts';
import { activateLane, useWorkspace } from '../editing/workspace.ts';
import { askToRename } from '../labels/RenameDialog.tsx';
import { useLanes } from './lanes-state.ts';
import { layoutOf, ROW_HEIGHT, topOfRow } from './layout.ts';

/** The names beside the lanes. Only those in view exist, because a track can have thousands of labels. */
export function TrackHeadings({ height }: { height: number }): ReactNode {
  const contents = useWorkspace((state) => state.contents);
  const [top, bottom] = useLanes(useShallow((lanes) => [lanes.scrollTop, lanes.scrollTop + lanes.height]));
  return (
    <div className="headings" style={{ height }}>
      {layoutOf(contents).flatMap((layout) => {
        const first = Math.max(0, Math.floor((top - layout.rowsTop) / ROW_HEIGHT) - 2);
        const end = Math.max(0, Math.ceil((bottom - layout.rowsTop) / ROW_HEIGHT) + 2);
        const { track, lanes } = layout;
        return [
          <Heading key={track.id} track={track} top={layout.top} height={layout.bottom - layout.top} />,
          ...(lanes?.slice(first, end) ?? []).map((text, index) => (
            <LaneName key={`${track.id} ${text}`} track={track} text={text} top={topOfRow(layout, first + index)} />
          )),
        ];
      })}
    </div>
  );
}

function describe(origin: Origin): string {
  if (origin.by === 'analyser' && origin.engine === TAUGHT_ENGINE) return 'Proposed by a taught model';
  if (origin.by === 'analyser') return `Found by the ${origin.engine} engine`;
  if (origin.by === 'file') return `Imported from ${origin.file}`;
  return origin.annotator ? `Made by ${origin.annotator}` : 'Made by hand';
}

const Heading = memo(function Heading({ track, top, height }: { track: Track; top: number; height: number }) {
  const isActive = useWorkspace(({ trackId }) => trackId === track.id);
  const activate = (): void => activateLane(track.id, '');
  const showMenu = (event: React.MouseEvent): void => {
    activate();
    showActionMenu(event, [[TEACH_ACTIONS.teach], ...TRACK_MENU]);
  };
  const hasLanes = track.layout === 'lanes';
  return (
    <div className="heading" data-active={isActive} style={{ top, height }} onContextMenu={showMenu}>
      {track.curve ? (
        <Spline size={13} className="curve-mark" />
      ) : (
        <IconButton
          icon={hasLanes ? ChevronDown : ChevronRight}
          name={hasLanes ? `Pack ${track.name}` : `Give each label of ${track.name} a lane`}
          onClick={() => toggleLayout(track)}
        />
      )}
      <button className="track-name" title={describe(track.origin)} onClick={activate}>
        {track.name}
      </button>
      {track.locked && <Lock size={12} role="img" aria-label="Locked" />}
      <IconButton icon={Ellipsis} name={`Menu of ${track.name}`} onClick={showMenu} />
    </div>
  );
});

const LaneName = memo(function LaneName({ track, text, top }: { track: Track; text: string; top: number }) {
  const [label, name, isActive] = useWorkspace(
    useShallow(({ contents, trackId, label }) => {
      const isActive = trackId === track.id && label === text;
      return [labelOf(contents, track.id, text), nameFor(contents, track.id, text), isActive] as const;
    }),
  );
  return (
    <button
      className="lane-name"
      tabIndex={-1}
      data-active={isActive}
      style={{ top }}
      title={`${text}. Double-click to rename.`}
      onClick={() => activateLane(track.id, text)}
      onDoubleClick={() => askToRename(track, text)}
    >
      <Swatch label={label} />
      <span className="clipped">
        {text || <i>no label</i>} {name !== text && <span className="muted">{name}</span>}
      </span>
      {label?.key && <kbd>{label.key}</kbd>}
    </button>
  );
});
