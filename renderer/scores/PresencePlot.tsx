import { Eye, Mic } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { nameFor } from '#app/annotation/label-edits.ts';
import { formatTime } from '#app/annotation/timecode.ts';
import { useWorkspace } from '../editing/workspace.ts';
import { paintOf } from '../labels/palette.ts';
import { plotted } from './following.ts';
import { useScores } from './scores-state.ts';
import { sidesOf } from './sides.ts';

const FIRST_SHOWN = 20;
const MEASURES = [
  { measure: 'heard', role: 'voices', title: 'Speaking', Icon: Mic },
  { measure: 'seen', role: 'faces', title: 'On screen', Icon: Eye },
] as const;

/** Speaking time and screen time for each person, on one scale. */
export function PresencePlot(): ReactNode {
  const presence = useScores((state) => state.presence);
  const [shown, setShown] = useState(FIRST_SHOWN);
  if (presence.length === 0) return null;
  // The presence follows every edit, so this need not.
  const { contents } = useWorkspace.getState();
  const columns = MEASURES.flatMap((each) => {
    const track = plotted(contents, sidesOf(), each.role);
    return track ? { ...each, track } : [];
  });
  const labels = contents.labels.filter(({ trackId }) => columns.some(({ track }) => track.id === trackId));
  const labelOf = new Map(labels.reverse().map((label) => [nameFor(contents, label.trackId, label.text), label]));
  const longest = presence.reduce((most, { heard, seen }) => Math.max(most, heard, seen), 1);
  return (
    <section>
      <table className="presence" aria-label="Time per person">
        <thead>
          <tr>
            <th scope="col">
              <h2>Person</h2>
            </th>
            {columns.map(({ title, track, Icon }) => (
              <th key={title} scope="col" title={`From the track “${track.name}”`}>
                <Icon size={12} /> {title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {presence.slice(0, shown).map((person) => (
            <tr key={person.name}>
              <th scope="row" className="clipped" title={person.name}>
                {person.name || 'unlabelled'}
              </th>
              {columns.map(({ measure }) => (
                <td key={measure}>
                  <div>
                    <span>{formatTime(person[measure], 0)}</span>
                    <i
                      style={{
                        scale: `${person[measure] / longest} 1`,
                        background: paintOf(labelOf.get(person.name)).fill,
                      }}
                    />
                  </div>
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {presence.length > shown && (
        <button type="button" className="plain" onClick={() => setShown(2 * shown)}>
          Show more of the {presence.length}
        </button>
      )}
    </section>
  );
}
