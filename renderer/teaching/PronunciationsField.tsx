import type { ReactNode } from 'react';
import { usePreferences } from '../shell/preferences.ts';

export function PronunciationsField(): ReactNode {
  const text = usePreferences((preferences) => preferences.pronunciations);
  return (
    <label className="pronunciations">
      <span>
        Your own pronunciations <span className="muted">in ARPAbet, one to a line</span>
      </span>
      <textarea
        rows={3}
        spellCheck={false}
        placeholder="zed Z EH D"
        value={text}
        onChange={({ target }) => usePreferences.setState({ pronunciations: target.value })}
      />
    </label>
  );
}
