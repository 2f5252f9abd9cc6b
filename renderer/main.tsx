import './shell/theme.css';
import { createRoot } from 'react-dom/client';
import { listenToKeys } from './actions/keyboard.ts';
import { keepNativeMenus } from './actions/native-menus.ts';
import { followProject } from './library/opening.ts';
import { startPlayer } from './player/loading.ts';
import { followCorrections } from './review/following.ts';
import { App } from './shell/App.tsx';
import { reportStrayFailures } from './shell/notices.ts';
import { followTheme } from './shell/theme.ts';

reportStrayFailures();
followTheme();
startPlayer();
followCorrections();
listenToKeys();
keepNativeMenus();
await followProject();
createRoot(document.getElementById('root')!).render(<App />);
