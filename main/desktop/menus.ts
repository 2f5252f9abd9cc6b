import { Menu, type MenuItemConstructorOptions as Item } from 'electron';
import type { MenuEntry, MenuPlan } from '#app/api.ts';

const IS_MAC = process.platform === 'darwin';
const LINE: Item = { type: 'separator' };

export interface MenuHost {
  readonly recent: readonly string[];
  run(actionId: string): void;
  open(projectPath: string): void;
}

let shape = '';

/** The window plans the menus from its actions. The system's own entries are added here. */
export function setMenus(plans: readonly MenuPlan[], host: MenuHost): void {
  const entries = plans.flatMap(({ sections }) => sections.flat());
  // Building the menus again would close one that is open, so where it is possible they are only brought up to date.
  if (shape !== (shape = JSON.stringify([host.recent, entries.map(({ id, key }) => [id, key])]))) {
    const menus = plans.map((plan) => ({ label: plan.title, submenu: itemsOf(plan, host) }));
    Menu.setApplicationMenu(Menu.buildFromTemplate(IS_MAC ? [{ role: 'appMenu' }, ...menus] : menus));
  }
  const items = Menu.getApplicationMenu()!.items.flatMap(({ submenu }) => submenu?.items ?? []);
  const byId = new Map(items.map((item) => [item.id, item]));
  for (const { id, enabled, checked } of entries) Object.assign(byId.get(id)!, { enabled, checked: checked ?? false });
}

function itemsOf({ title, sections }: MenuPlan, host: MenuHost): Item[] {
  const own = sections.map((entries) => entries.map((entry) => itemOf(entry, host)));
  if (title === 'File') {
    const submenu = host.recent.map((path) => ({ label: path.replaceAll('&', '&&'), click: () => host.open(path) }));
    own[0].splice(2, 0, { label: 'Open recent', enabled: submenu.length > 0, submenu });
    if (!IS_MAC) own.push([{ role: 'quit' }]);
  }
  // On macOS, text fields get these keys only through the menu.
  if (title === 'Edit' && IS_MAC)
    own.push([{ role: 'cut' }, { role: 'copy' }, { role: 'paste' }, { role: 'selectAll', visible: false }]);
  if (title === 'View') own.push([{ role: 'togglefullscreen' }]);
  return own.flatMap((items, index) => (index > 0 ? [LINE, ...items] : items));
}

function itemOf({ id, name, key, checked }: MenuEntry, host: MenuHost): Item {
  // The page handles the keys, and the menus only show them. macOS cannot show a key without taking it from text fields.
  const isShown = key !== null && /^[ -~]+$/.test(key) && (!IS_MAC || /^Ctrl\+(Shift\+)?[B-Y\d]$/.test(key));
  return {
    id,
    label: name,
    type: checked === null ? 'normal' : 'checkbox',
    ...(isShown && { accelerator: key.replace('Ctrl', 'CommandOrControl'), registerAccelerator: false }),
    click: () => host.run(id),
  };
}
