import { listen, request } from '../bridge.ts';
import { applies, keyOf, watchActions } from './action.ts';
import { ACTIONS, MENUS } from './menus.ts';

/** The menus need only be right by the time a hand can reach them. */
const LAG_MS = 200;

export function keepNativeMenus(): void {
  let [sent, timer] = ['', 0];
  const send = (): void => {
    timer = 0;
    const menus = Object.entries(MENUS).map(([title, sections]) => ({
      title,
      sections: sections.map((actions) =>
        actions.map((action) => {
          const { id, name } = action;
          return { id, name, key: keyOf(action), enabled: applies(action), checked: action.isOn?.() ?? null };
        }),
      ),
    }));
    if (sent !== (sent = JSON.stringify(menus))) void request('setMenus', menus);
  };
  watchActions(() => (timer ||= window.setTimeout(send, LAG_MS)));
  send();

  listen('action', ({ id }) => {
    const action = ACTIONS.find((each) => each.id === id);
    if (action && applies(action) && !document.querySelector('dialog[open]')) void action.run();
  });
}
