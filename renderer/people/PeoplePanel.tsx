import { useDeferredValue, useMemo, type ReactNode } from 'react';
import { timelineOf, type Contents } from '#app/annotation/contents.ts';
import { lengthOf } from '#app/annotation/time.ts';
import type { Label } from '#app/annotation/track.ts';
import { castOf, type Character } from '#app/review/cast.ts';
import { useWorkspace } from '../editing/workspace.ts';
import { suggestionsIn } from '../review/following.ts';
import { useReview } from '../review/review-state.ts';
import { Card } from './Card.tsx';
import { partsOf, takeApart } from './casting.ts';
import { dropTarget, useDragged } from './dragging.ts';
import { Gallery } from './Gallery.tsx';
import './people.css';

const GROUPS: Record<string, (character: Character) => boolean> = {
  'Heard and seen': ({ voices, faces, notPerson }) => !notPerson && voices.length > 0 && faces.length > 0,
  'Voices with no face': ({ voices, faces, notPerson }) => !notPerson && voices.length > 0 && faces.length === 0,
  'Faces with no voice': ({ voices, faces, notPerson }) => !notPerson && voices.length === 0 && faces.length > 0,
  'Outfits with no face': ({ voices, faces, notPerson }) => !notPerson && voices.length + faces.length === 0,
  'Not people': ({ notPerson }) => notPerson,
};

/** How long each label of the cast is heard or seen. */
function timesOf(contents: Contents, cast: readonly Character[]): (labels: readonly Label[]) => number {
  const times = new Map<number, Map<string, number>>();
  for (const trackId of new Set(cast.flatMap(partsOf).map((label) => label.trackId))) {
    const own = new Map<string, number>();
    for (const segment of timelineOf(contents, trackId).segments)
      own.set(segment.label, (own.get(segment.label) ?? 0) + lengthOf(segment));
    times.set(trackId, own);
  }
  return (labels) => labels.reduce((sum, { trackId, text }) => sum + (times.get(trackId)?.get(text) ?? 0), 0);
}

export function PeoplePanel(): ReactNode {
  const galleryOf = useReview((review) => review.galleryOf);
  const label = useWorkspace(({ contents }) => contents.labels.find(({ id }) => id === galleryOf));
  return label ? <Gallery key={label.id} label={label} /> : <Cards />;
}

function Cards(): ReactNode {
  const contents = useWorkspace((workspace) => workspace.contents);
  const cast = castOf(contents).filter((character) => partsOf(character).length > 0);
  const settled = useDeferredValue(contents);
  const timeOf = useMemo(() => timesOf(settled, castOf(settled)), [settled]);
  const suggestions = useReview(({ recognitions }) => recognitions).length > 0 ? suggestionsIn(contents) : [];
  const dragged = useDragged();
  if (cast.length === 0)
    return (
      <div className="empty">
        Everyone who is heard or seen gets a card here. Analyse the recording, or label some voices or faces.
      </div>
    );
  return (
    <>
      <div className="scroller">
        {Object.entries(GROUPS).map(([title, belongs]) => {
          const members = cast.filter(belongs);
          return (
            members.length > 0 && (
              <section key={title} className="cards" aria-label={title}>
                <h3>{title}</h3>
                {members.map((each) => (
                  <Card
                    key={each.key}
                    character={each}
                    heard={timeOf(each.voices)}
                    seen={timeOf(each.faces)}
                    suggestion={suggestions.find(({ labelId }) => each.labels.some(({ id }) => id === labelId))}
                  />
                ))}
              </section>
            )
          );
        })}
      </div>
      <p
        className="panel-foot drop-apart"
        data-armed={Boolean(dragged?.label)}
        {...dropTarget(({ label }) => label && (() => takeApart(label)))}
      >
        {dragged?.label
          ? 'Drop here to separate it'
          : 'Drag a voice, a face or a whole card onto another card to join them.'}
      </p>
    </>
  );
}
