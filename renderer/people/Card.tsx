import { AudioLines, ChevronDown, Merge, Play, ScanFace, Shirt } from 'lucide-react';
import type { ReactNode } from 'react';
import { formatTime } from '#app/annotation/timecode.ts';
import type { Label } from '#app/annotation/track.ts';
import type { Character } from '#app/review/cast.ts';
import { IconButton } from '../controls/buttons.tsx';
import { showActionMenu } from '../controls/PopupMenu.tsx';
import { useWorkspace } from '../editing/workspace.ts';
import { paintOf } from '../labels/palette.ts';
import { settleSuggestion } from '../review/answering.ts';
import { Blank, LabelGlimpse, Thumbnail } from '../review/Glimpse.tsx';
import { playSnippet } from '../review/playing.ts';
import { useReview, type Suggestion } from '../review/review-state.ts';
import { askForName, askToMerge, give, labelMenu, merge, openGallery } from './casting.ts';
import { dragSource, dropTarget } from './dragging.ts';

const VOICE_SAMPLES = 3;

interface Props {
  readonly character: Character;
  readonly heard: number;
  readonly seen: number;
  readonly suggestion: Suggestion | undefined;
}

export function Card({ character, heard, seen, suggestion }: Props): ReactNode {
  const { name, key, voices, faces, costumes, labels } = character;
  const [reviewer, contents] = [
    useReview((review) => review.reviewer),
    useWorkspace((workspace) => workspace.contents),
  ];
  const samples = voices
    .flatMap((voice) => reviewer?.examples(contents, voice, VOICE_SAMPLES) ?? [])
    .slice(0, VOICE_SAMPLES);
  const portrait = faces[0] ?? costumes[0];
  const times = [
    voices.length > 0 && `heard ${formatTime(heard, 0)}`,
    faces.length > 0 && `seen ${formatTime(seen, 0)}`,
  ];
  return (
    <article
      className="card"
      aria-label={name}
      style={{ borderLeftColor: paintOf(labels[0]).fill }}
      {...dragSource({ character })}
      {...dropTarget(
        ({ character: from, label }) =>
          from.key !== key && (() => (label ? give(label, character) : merge(from, character))),
      )}
    >
      {portrait ? <LabelGlimpse label={portrait} /> : <Blank icon={AudioLines} />}
      <header>
        <button className="name clipped" title="Name this person" onClick={() => void askForName(character)}>
          {name}
        </button>
        <span className="muted spring clipped">{times.filter(Boolean).join(' · ')}</span>
        {samples.map((sample, index) => (
          <IconButton
            key={sample.id}
            icon={Play}
            name={`Play voice sample ${index + 1} of ${name}`}
            onClick={() => playSnippet(sample)}
          />
        ))}
        <IconButton icon={Merge} name={`Merge ${name} into someone else…`} onClick={() => void askToMerge(character)} />
      </header>
      <div className="chips">
        {voices.map((label) => (
          <Chip key={label.id} label={label} character={character} kind="Voice">
            <AudioLines size={13} />
          </Chip>
        ))}
        {faces.map((label) => (
          <Chip key={label.id} label={label} character={character} kind="Face">
            <ScanFace size={13} />
          </Chip>
        ))}
        {costumes.map((label) => (
          <Chip key={label.id} label={label} character={character} kind="Outfit">
            {reviewer ? <LabelGlimpse label={label} /> : <Shirt size={13} />}
          </Chip>
        ))}
      </div>
      {suggestion && (
        <p className="suggestion">
          {suggestion.example.view && (
            <Thumbnail recordingId={suggestion.example.recordingId} view={suggestion.example.view} />
          )}
          <span className="spring clipped">
            Is this <b>{suggestion.name}</b>, from {suggestion.example.recordingId}?
          </span>
          <button className="plain" onClick={() => settleSuggestion(suggestion, true)}>
            Yes
          </button>
          <button className="tool" onClick={() => settleSuggestion(suggestion, false)}>
            No
          </button>
        </p>
      )}
    </article>
  );
}

function Chip({
  label,
  character,
  kind,
  children,
}: {
  label: Label;
  character: Character;
  kind: string;
  children: ReactNode;
}): ReactNode {
  const showMenu = (event: React.MouseEvent): void => showActionMenu(event, labelMenu(label, character));
  return (
    <span className="chip" onContextMenu={showMenu} {...dragSource({ character, label })}>
      <button
        title={`${kind} ${label.text}. Click for its gallery, or drag it to another card.`}
        aria-label={`${kind} ${label.text}`}
        onClick={() => openGallery(label)}
      >
        {children}
        {kind !== 'Outfit' && <span className="clipped">{label.text === character.name ? kind : label.text}</span>}
      </button>
      <button aria-label={`Menu of ${kind.toLowerCase()} ${label.text}`} onClick={showMenu}>
        <ChevronDown size={12} />
      </button>
    </span>
  );
}
